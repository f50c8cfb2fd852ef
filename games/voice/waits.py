"""Until when the table waits for someone. `clock` is `when` on a page, `when_in_full` in mail."""

from collections.abc import Callable
from datetime import datetime

from django.utils.translation import gettext as _

from games.models import Seat
from games.selectors.held_moves import Held
from games.selectors.summaries import GameSummary, Player
from games.voice.times import day, when
from games.voice.words import listed

Clock = Callable[[datetime], str]


def last_moment(game: GameSummary, player: Player) -> datetime | None:
    """The deadline to show: a timed game may end before the turn's own clock does."""
    return _ends_first(game, player) or player.deadline


def my_deadline(game: GameSummary, me: Player, clock: Clock = when) -> str:
    if not (me.is_awaited and me.deadline):
        return ""
    if end := _ends_first(game, me):
        words = _("You have until %(time)s, when the game ends without scoring this round.")
        return words % {"time": clock(end)}
    words = _("You have until %(time)s. After that, a stand-in makes this move.")
    return words % {"time": clock(me.deadline)}


def their_deadline(game: GameSummary, player: Player, clock: Clock = when) -> str:
    name = {"name": player.name}
    if player.away == Seat.Away.WAIT and player.back_on:
        return _("%(name)s is away until %(day)s.") % (name | {"day": day(player.back_on)})
    if end := _ends_first(game, player):
        return _("%(name)s has until %(time)s, when the game ends.") % (name | {"time": clock(end)})
    if player.deadline:
        return _("%(name)s has until %(time)s.") % (name | {"time": clock(player.deadline)})
    return _("%(name)s has no time limit.") % name


def _ends_first(game: GameSummary, player: Player) -> datetime | None:
    cutoff = game.ending.cutoff(game.round_number)
    return cutoff if cutoff and player.deadline and cutoff <= player.deadline else None


def my_held_move(held: Held) -> str:
    words = (
        _("From your reply, we will pass %(dominoes)s soon, unless you choose here first.")
        if held.decision.is_pass
        else _("From your reply, we will play %(dominoes)s soon, unless you choose here first.")
    )
    return words % {"dominoes": listed(held.dominoes)}
