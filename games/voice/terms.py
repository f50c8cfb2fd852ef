"""A game's terms, and how far it has come."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.scoring import Ending
from games.engine.views import PublicView
from games.models.game import is_live
from games.selectors.summaries import GameSummary
from games.voice import house_rules
from games.voice.times import when, when_in_full


def ending_in_brief(ending: Ending) -> str:
    if ending.time:
        time = {"time": when(ending.time)}
        if _time_is_up(ending):
            return _("Time was up on %(time)s") % time
        if ending.finish_round:
            return _("Until %(time)s, finishing the round") % time
        return _("Until %(time)s") % time
    if rounds := ending.rounds:
        return ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}
    points = ending.points or 0
    return ngettext("To %(count)d point", "To %(count)d points", points) % {"count": points}


def ending_in_full(ending: Ending, round_number: int | None = None) -> str:
    """`round_number` is the round in play, if it is known."""
    if ending.time:
        time = {"time": when_in_full(ending.time)}
        if _time_is_up(ending):
            return _("Time was up on %(time)s, so this is the last round.") % time
        if ending.finish_round:
            return _("The game ends with the round that is in play on %(time)s.") % time
        if round_number and not ending.cutoff(round_number):
            return _("The game ends on %(time)s, or with this round if that is later.") % time
        return _("The game ends on %(time)s.") % time
    if rounds := ending.rounds:
        return ngettext(
            "The game lasts %(count)d round.", "The game lasts %(count)d rounds.", rounds
        ) % {"count": rounds}
    return _("The game ends when someone reaches %(points)d.") % {"points": ending.points}


def aim(game: GameSummary) -> str:
    ending = ending_in_full(game.ending, game.round_number)
    aim = _("Fewest points wins.")
    return f"{aim} {ending} {house_rules.in_brief(game.rules)}".rstrip()


def turn_limit(limit: timedelta | None) -> str:
    if not limit:
        return _("No time limit on turns")
    if is_live(limit):
        minutes = limit // timedelta(minutes=1)
        return ngettext(
            "Live: %(count)d minute a turn, even in quiet hours",
            "Live: %(count)d minutes a turn, even in quiet hours",
            minutes,
        ) % {"count": minutes}
    if days := limit.days:
        return ngettext("%(count)d day a turn", "%(count)d days a turn", days) % {"count": days}
    hours = limit // timedelta(hours=1)
    return ngettext("%(count)d hour a turn", "%(count)d hours a turn", hours) % {"count": hours}


def live_sitting(limit: timedelta | None) -> str:
    """What a guest must know before joining. It is empty for a slow game."""
    if not (limit and is_live(limit)):
        return ""
    minutes = limit // timedelta(minutes=1)
    return ngettext(
        "This game is live: be at the table when it starts, since a turn lasts %(count)d minute.",
        "This game is live: be at the table when it starts, since a turn lasts %(count)d minutes.",
        minutes,
    ) % {"count": minutes}


def progress(game: GameSummary) -> str:
    ending, number = game.ending, {"round": game.round_number}
    if ending.rounds:
        return _("Round %(round)d of %(rounds)d") % (number | {"rounds": ending.rounds})
    if not ending.time:
        return _("Round %(round)d · to %(points)s") % (number | {"points": ending.points or 0})
    if game.is_finished:
        return _("Round %(round)d") % number
    if _time_is_up(ending):
        return _("Round %(round)d · last round") % number
    facts = {**number, "time": when(ending.time)}
    if ending.cutoff(game.round_number):
        return _("Round %(round)d · until %(time)s") % facts
    return _("Round %(round)d · until %(time)s, finishing the round") % facts


def moment(view: PublicView) -> str:
    """The open decision, to follow a game's name."""
    place = {"round": view.round_number, "trick": view.trick.number}
    if view.is_passing:
        return _("round %(round)d") % place
    return _("round %(round)d, trick %(trick)d") % place


def _time_is_up(ending: Ending) -> bool:
    return ending.time is not None and ending.time <= timezone.now()
