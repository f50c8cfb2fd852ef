"""A club's usual games, and the names of its records."""

from datetime import timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.selectors.clubs import board
from games.selectors.clubs.views import ClubOptions, ClubView, MemberView
from games.voice import terms
from games.voice.words import per_language


@per_language
def in_brief(options: ClubOptions) -> str:
    seats = _("Tables of up to %(seats)d") % {"seats": options.seat_count}
    games = at_once(options.at_once) if options.at_once > 1 else usual_ending(options)
    season = ngettext(
        "%(count)d game a season", "%(count)d games a season", options.season_length
    ) % {"count": options.season_length}
    return " · ".join((seats, games, terms.turn_limit(options.turn_limit), season))


def at_once(count: int) -> str:
    if count == 1:
        return _("One game at a time")
    return _("%(count)d one-round games at once") % {"count": count}


def usual_ending(options: ClubOptions) -> str:
    if options.ending:
        return terms.ending_in_brief(options.ending)
    now = timezone.now()
    length = timeuntil(now + (options.length or timedelta()), now)
    return _("A time limit of %(length)s") % {"length": length}


def progress(club: ClubView) -> str:
    length = max(club.options.season_length, club.season_dealt)
    return _("Games dealt: %(dealt)d of %(length)d") % {
        "dealt": club.season_dealt,
        "length": length,
    }


@per_language
def season_name(season: int) -> str:
    return _("Season %(season)s") % {"season": season}


def how_games_count() -> tuple[str, ...]:
    figures = {
        "first": board.FIRST_PLACE_POINTS,
        "rest": board.REST_POINTS,
        "rating": board.FIRST_RATING,
    }
    sentences = (
        _(
            "First place earns %(first)d points and last place none, with even steps between, so "
            "every size of table is worth the same. The most points wins the season."
        ),
        _(
            "Members who finish level split the points for their places. A shared win is a win "
            "for each of them, and a season can have several champions."
        ),
        _(
            "A game that ends early counts with the scores as they stand. "
            "If no round was scored, it counts for nothing, and isn’t played again."
        ),
        _(
            "Computer players earn nothing, and members are placed among themselves. "
            "A game that a computer wins is no member’s win."
        ),
        _(
            "What a stand-in scores for you counts. If it is keeping your seat when the game "
            "ends, you sit out until you say that you are in."
        ),
        _(
            "If your seat has changed hands, you come last and earn nothing. "
            "The game doesn’t count for whoever took the seat over."
        ),
        _("A turn to rest earns %(rest)d points a game. Sitting out by choice earns none."),
        _(
            "A deal waits for every table, except one that has stood still for a week. "
            "A game counts in the season in which it ends."
        ),
        _(
            "A rating starts at %(rating)d, and carries over from season to season. "
            "Beating a member with a higher rating raises it more."
        ),
    )
    return tuple(sentence % figures for sentence in sentences)


def role(member: MemberView) -> str:
    if member.has_left:
        return _("No longer a member")
    if not member.is_in:
        return _("Sitting out")
    return _("Club host") if member.is_host else ""


def record_name(kind: str) -> str:
    return {
        "titles": _("Most titles"),
        "wins": _("Most wins"),
        "longest_run": _("Most wins in a row"),
        "moons": _("Most moons"),
        "best_rating": _("Highest rating ever"),
    }[kind]
