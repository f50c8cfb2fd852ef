"""Making a club of a finished game's table, and what its host can change."""

from dataclasses import replace

from accounts.models import User
from accounts.text import one_line
from games.models import Club, Game, Member
from games.models.clubs import CLUB_NAME_LENGTH
from games.models.game import DEFAULT_TURN_LIMIT, is_live
from games.selectors.clubs.views import ClubOptions
from games.services import titles
from games.services.clubs.dealing import TIME_TO_ANSWER
from games.services.clubs.locking import locked_club
from games.services.clubs.membership import check_club_count
from games.services.errors import RefusedError
from games.services.locking import locked_table
from games.services.table import Table
from games.voice import titles as title_words
from games.voice.clubs.news import ClubNews
from games.voice.refusals import ClubRefusal


def found_club(game_id: int, user: User) -> int:
    """Returns the club's id. Whoever asks second gets the club that the first has made."""
    with locked_table(game_id) as table:
        table.seat_of(user)
        if club_id := table.game.club_id:
            if not user.memberships.filter(club=club_id).exclude(status=Member.Status.LEFT):
                raise RefusedError(ClubRefusal.club_exists())
            return club_id
        people = [seat.user for seat in table.seats if seat.user]
        if table.game.status != Game.Status.FINISHED:
            raise RefusedError(ClubRefusal.too_soon_for_club())
        if len(people) < 2:
            raise RefusedError(ClubRefusal.club_of_one())
        check_club_count(user)
        club = _new_club(table, user)
        absent = [seat.user for seat in table.seats if seat.kept_by_stand_in and seat.user != user]
        for person in people:
            status = Member.Status.OUT if person in absent else Member.Status.IN
            club.members.create(user=person, status=status)
        with locked_club(club.pk) as circle:
            for member in circle.members:
                if member.user_id != user.pk:
                    circle.tell(member, ClubNews.club_founded(member=circle.member(user).pk))
        table.game.club_id = club.pk
        table.touch()
        return club.pk


def change_options(club_id: int, user: User, name: str, options: ClubOptions) -> None:
    """They hold from the next deal."""
    with locked_club(club_id) as circle:
        circle.require_host(user)
        club = circle.club
        if (name := one_line(name)[:CLUB_NAME_LENGTH]) and name != club.name:
            named = (m.user for m in circle.members if m.user and titles.mentions(name, m.user))
            club.name, club.named_after = name, next(named, None)
        _set_options(club, options)


def deal_now(club_id: int, user: User) -> None:
    """A second tap finds nothing to hurry."""
    with locked_club(club_id) as circle:
        circle.require_host(user)
        if circle.club.deal_at:
            circle.club.deal_at = circle.now


def _new_club(table: Table, founder: User) -> Club:
    game = table.game
    levels = [seat.computer_level for seat in table.seats if not seat.user]
    return Club.objects.create(
        name=title_words.club_of(founder.name)[:CLUB_NAME_LENGTH],
        named_after=founder,
        host=founder,
        seat_count=game.seat_count,
        end_points=game.end_points,
        end_rounds=game.end_rounds,
        end_after=game.end_time and game.end_time - game.created_at,
        finish_round=game.finish_round,
        # A game that deals itself can't count on everyone being at the table.
        turn_limit=DEFAULT_TURN_LIMIT if is_live(game.turn_limit) else game.turn_limit,
        memory_aid=game.memory_aid,
        has_hints=game.has_hints,
        house_rules=replace(game.rules, first_round=1).differences,
        computer_level=levels[0] if levels else "",
        deal_at=table.now + TIME_TO_ANSWER,
    )


def _set_options(club: Club, options: ClubOptions) -> None:
    club.seat_count, club.computer_level = options.seat_count, options.computer_level
    club.end_points = options.ending.points if options.ending else None
    club.end_rounds = options.ending.rounds if options.ending else None
    club.end_after = options.length
    club.turn_limit, club.memory_aid = options.turn_limit, options.memory_aid
    club.house_rules, club.has_hints = options.rules.differences, options.has_hints
    club.season_length, club.at_once = options.season_length, options.at_once
