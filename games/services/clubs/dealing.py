"""What follows by itself from any change to a club: counting, a season's end and the next deal."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from games.engine.rules import Passing, Rules
from games.engine.scoring import Ending
from games.models import Club, ClubGame, Entry, Game, Member, Seat
from games.selectors.clubs.history import recent_tables
from games.selectors.summaries import PATIENCE
from games.services import lobby
from games.services.clubs import counting
from games.services.clubs.circle import Circle
from games.services.clubs.seating import draw_tables, table_sizes
from games.services.computers import computer_name
from games.services.locking import locked_table
from games.services.table import secure_random
from games.voice import titles
from games.voice.clubs.news import ClubNews
from games.voice.reader import reading_as

# A deal that nobody could have expected waits this long for members to say whether they are in.
TIME_TO_ANSWER = timedelta(days=1)
# How often a club looks whether the games that it waits for have stalled.
_RECHECK = timedelta(hours=6)
_DEALS_REMEMBERED = 12


def carry_on(circle: Circle) -> None:
    club = circle.club
    just_ended = counting.count_finished(circle)
    uncounted = club.dealt_games.filter(result_number=None)
    if uncounted.exclude(_has_stalled(circle.now)).exists():
        club.deal_at, club.due_at = None, circle.now + _RECHECK
        return
    seated = set(
        Seat.objects.filter(game__in=uncounted.values("pk")).values_list("user", flat=True)
    )
    free = [m for m in circle.members if m.status == Member.Status.IN and m.user_id not in seated]
    can_deal = len(free) >= club.fewest_people
    if club.season_dealt >= club.season_length and (can_deal or not seated):
        counting.close_season(circle, just_ended)
    if not can_deal:
        club.deal_at = None
    elif not club.deal_at:
        club.deal_at = circle.now
        if not just_ended and len(free) < len(circle.members):
            _give_notice(circle, seated)
    if club.deal_at and club.deal_at <= circle.now:
        _deal(circle, free)
        club.deal_at, club.due_at = None, circle.now + _RECHECK
    else:
        club.due_at = club.deal_at


def _has_stalled(now: datetime) -> Q:
    """A table that has stood still for a week holds up nobody but its own players."""
    long_ago = now - PATIENCE
    awaited = Seat.objects.filter(game=OuterRef("pk"), awaited_round__isnull=False)
    has_no_clock = Exists(awaited.filter(deadline=None, awaited_since__lte=long_ago))
    is_paused = Q(game__status=Game.Status.PAUSED, game__paused_at__lte=long_ago)
    return is_paused | Q(has_no_clock, game__status=Game.Status.PLAYING)


def _give_notice(circle: Circle, seated: set[int]) -> None:
    """A quiet club is waking, and those who sit out may want to be dealt in too."""
    others = [
        m for m in circle.members if m.status == Member.Status.OUT and m.user_id not in seated
    ]
    if others:
        circle.club.deal_at = circle.now + TIME_TO_ANSWER
    for member in others:
        circle.tell(member, ClubNews.club_wakes())


def _deal(circle: Circle, free: list[Member]) -> None:
    club = circle.club
    sizes = table_sizes(len(free), club.seat_count, club.fewest_people)
    in_line = sorted(free, key=lambda member: (member.rested_in, member.pk), reverse=True)
    playing, resting = {m.pk: m for m in in_line[: sum(sizes)]}, in_line[sum(sizes) :]
    earlier = recent_tables(club.pk, club.deal_count - _DEALS_REMEMBERED)
    tables = draw_tables(list(playing), sizes, earlier, secure_random)
    club.deal_count += 1
    for _ in range(min(club.at_once, club.season_length - club.season_dealt)):
        games = [_start_game(circle, [playing[pk] for pk in table]) for table in tables]
        Entry.objects.bulk_create(Entry(club_game=games[0], member=member) for member in resting)
        club.season_dealt += 1
    for member in resting:
        member.rested_in = club.deal_count
        member.save(update_fields=["rested_in"])
        circle.tell(member, ClubNews.club_dealt_without_you())


def _start_game(circle: Circle, members: list[Member]) -> ClubGame:
    club, users = circle.club, [member.user for member in members if member.user]
    host = next((user for user in users if user.pk == club.host_id), users[0])
    seats = [Seat(user=user) for user in users]
    while club.computer_level and len(seats) < club.seat_count:
        seats.append(Seat(computer_level=club.computer_level, computer_name=computer_name(seats)))
    club.game_count += 1
    with reading_as(host):
        name = titles.in_club(club.name, club.game_count)
    ending = _ending(circle)
    rules = _rules(club, ending, len(seats))
    options = lobby.GameOptions(
        name,
        len(seats),
        ending,
        club.turn_limit,
        club.memory_aid,
        rules=rules,
        has_hints=club.has_hints,
    )
    # Nobody else can see this game yet, so its lock is never waited for.
    with locked_table(lobby.new_game(host, options).pk) as table:
        table.game.club_id, table.game.named_after_id = club.pk, club.named_after_id
        table.seat_in_order(seats)
        lobby.begin_play(table)
    dealt = ClubGame.objects.create(game=table.game, club=club, deal=club.deal_count)
    Entry.objects.bulk_create(
        Entry(club_game=dealt, member=member, seat=seat)
        for member, seat in zip(members, seats, strict=False)
    )
    return dealt


def _ending(circle: Circle) -> Ending:
    club = circle.club
    if club.at_once > 1:
        return Ending(rounds=1)
    if club.end_after:
        return Ending(time=circle.now + club.end_after, finish_round=club.finish_round)
    return Ending(club.end_points, club.end_rounds)


def _rules(club: Club, ending: Ending, players: int) -> Rules:
    """A season of one-round games passes as the rounds of one game would."""
    if ending.rounds == 1 and club.rules.passing == Passing.ROTATE:
        return replace(club.rules, first_round=club.season_dealt % players + 1)
    return club.rules
