"""Adds finished games to a club's board, or builds the board again from them."""

from dataclasses import asdict

from games.models import ClubGame, Entry, Game, Member
from games.selectors.clubs.board import Board
from games.selectors.clubs.history import never_moved, results_of
from games.services.clubs.circle import Circle
from games.voice.clubs.news import ClubNews

_GAMES_A_BATCH = 200


def count_finished(circle: Circle) -> list[int]:
    """Returns their ids. A game counts in the season in which it ends."""
    club = circle.club
    finished = club.dealt_games.filter(result_number=None, due_at__isnull=False)
    games = list(finished.order_by("game__finished_at", "pk"))
    if games:
        for game in games:
            club.result_count += 1
            game.result_number, game.season, game.due_at = club.result_count, club.season, None
        board = Board.load(club.board)
        _count(board, games)
        club.board = board.stored
        ClubGame.objects.bulk_update(games, ["result_number", "season", "due_at", "movement"])
        _sit_out_absentees(circle, games)
    return [game.pk for game in games]


def close_season(circle: Circle, just_ended: list[int]) -> None:
    """Those who were in a game that has `just_ended` read of this in its last mail."""
    club, board = circle.club, Board.load(circle.club.board)
    board.close_season()
    seated = Entry.objects.filter(club_game__in=just_ended, seat__isnull=False, gave_up_seat=False)
    hear_anyway = set(seated.values_list("member", flat=True))
    for member in circle.members:
        if member.pk not in hear_anyway:
            circle.tell(member, ClubNews.club_season_over(season=club.season))
    club.board, club.season, club.season_dealt = board.stored, board.season, 0


def recount(circle: Circle) -> None:
    club, board = circle.club, Board()
    games = list(club.dealt_games.exclude(result_number=None).order_by("result_number"))
    for first in range(0, len(games), _GAMES_A_BATCH):
        _count(board, games[first : first + _GAMES_A_BATCH])
    ClubGame.objects.bulk_update(games, ["movement"], _GAMES_A_BATCH)
    while board.season < club.season:
        board.close_season()
    club.board = board.stored


def _count(board: Board, games: list[ClubGame]) -> None:
    results = results_of([game.pk for game in games])
    for game in games:
        while board.season < (game.season or 0):
            board.close_season()
        game.movement = [asdict(step) for step in board.count(results[game.pk])]


def _sit_out_absentees(circle: Circle, games: list[ClubGame]) -> None:
    """Unless they have said since that they are in."""
    playing = {each.pk: each for each in circle.members if each.status == Member.Status.IN}
    entries = Entry.objects.filter(club_game__in=games, member__in=playing, seat__isnull=False)
    for entry in entries.select_related("seat__game"):
        member, seat = playing[entry.member_id], entry.seat
        if seat is None or member.status != Member.Status.IN:
            continue
        has_kept_quiet = member.in_since <= seat.game.created_at
        if entry.gave_up_seat:
            if has_kept_quiet:
                circle.set_status(member, Member.Status.OUT)
                circle.tell(member, ClubNews.club_out_for_leaving())
        elif seat.kept_since and member.in_since <= seat.kept_since:
            circle.set_status(member, Member.Status.OUT)
        elif has_kept_quiet and seat.game.end_reason == Game.EndReason.TIME and never_moved(seat):
            # A time limit can end a game before any stand-in is called.
            circle.set_status(member, Member.Status.OUT)
            circle.tell(member, ClubNews.club_out_for_silence())
