"""What the table asks of the reader now, or whom it waits for."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import wording
from games.engine.dominoes import write_dominoes
from games.engine.errors import IllegalMoveError, Reason
from games.engine.rounds import Decision
from games.engine.views import PublicView, SeatView
from games.selectors.summaries import GameSummary, Player
from games.selectors.tables import TableView
from games.voice import news, results
from games.voice.words import listed, suit_name

_MOST_NAMED = 2


@dataclass(frozen=True)
class Prompt:
    headline: str
    detail: str = ""


def prompt(table: TableView) -> Prompt:
    game, view = table.game, table.round
    if game.is_finished:
        return Prompt(results.verdict(game, table.viewer), results.account(game, table.viewer))
    if game.is_paused:
        return Prompt(game_paused(), _("No clock is running."))
    if table.me and table.is_my_move:
        return _my_move(table.me.view, game)
    headline = waiting_for(game.awaited, view.decision, is_led=bool(view.trick.plays))
    if table.can_change_pass:
        return Prompt(headline, news.my_pass(table))
    if all(player.is_computer for player in game.awaited):
        return Prompt(headline, _("The computer is thinking."))
    return Prompt(headline)


def game_paused() -> str:
    return _("The game is paused")


def pass_is_open() -> str:
    return _("You can change that until everyone has passed.")


def your_move(is_pass: bool) -> str:
    """The prompt in two words, for a badge or a lock screen."""
    return _("Your pass") if is_pass else _("Your turn")


def waiting_for(
    players: Sequence[Player],
    decision: Decision | None = None,
    is_led: bool = True,
    most_named: int = _MOST_NAMED,
) -> str:
    if (count := len(players)) > most_named:
        return ngettext(
            "Waiting for %(count)d player to pass", "Waiting for %(count)d players to pass", count
        ) % {"count": count}
    names = {"names": listed(player.name for player in players)}
    if decision is None:
        return _("Waiting for %(names)s") % names
    if decision.is_pass:
        return _("Waiting for %(names)s to pass") % names
    if is_led:
        return _("Waiting for %(names)s to play") % names
    return _("Waiting for %(names)s to lead") % names


def choices_line(view: SeatView) -> str:
    """Programs read this line, so its English is fixed."""
    facts = {"count": view.size.pass_count, "dominoes": write_dominoes(view.choices)}
    if view.is_passing:
        return _("Pass %(count)d of: %(dominoes)s") % facts
    return _("You can play: %(dominoes)s") % facts


def why_barred(reason: Reason, view: PublicView) -> str:
    return wording.explain(IllegalMoveError(reason, number=view.trick.led_suit), translation)


def moon_warning(view: SeatView, names: Sequence[str]) -> str:
    return wording.moon_warning(view, names, translation)


def pass_direction(distance: int, players: int) -> str:
    if distance * 2 == players:
        return _("across")
    if distance * 2 < players:
        return _("left") if distance == 1 else _("two seats left")
    return _("right") if players - distance == 1 else _("two seats right")


def _my_move(view: SeatView, game: GameSummary) -> Prompt:
    if view.is_passing:
        count = view.size.pass_count
        taker, giver = game.players[view.passes_to], game.players[view.receives_from]
        return Prompt(
            _("Pass %(count)d to %(name)s") % {"count": count, "name": taker.name},
            _("Then you get %(count)d from %(name)s.") % {"count": count, "name": giver.name},
        )
    why_not = " ".join(why_barred(reason, view) for reason in dict.fromkeys(view.barred.values()))
    if (led_suit := view.trick.led_suit) is None:
        anything = _("Lead any domino. 7s are broken.") if view.sevens_broken else ""
        return Prompt(_("Your turn to lead"), why_not or anything or _("Lead any domino."))
    suit = {"suit": suit_name(led_suit)}
    if view.legal[0].suit == led_suit:
        return Prompt(_("Your turn to follow"), why_not or _("You hold only %(suit)s.") % suit)
    void = _("You have no %(suit)s.") % suit
    advice = why_not or _("Play anything: it can’t win.")
    return Prompt(_("Your turn to slough"), f"{void} {advice}")
