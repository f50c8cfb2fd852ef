"""Why someone is being written to, by kind of notice: for a mail, a lock screen or a channel."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine.rounds import Decision
from games.models import Notice
from games.selectors.summaries import GameSummary, Player
from games.selectors.tables import TableView
from games.voice import played_for, prompts, results, terms

_Kind = Notice.Kind


def title(kind: str, table: TableView) -> str:
    match kind:
        case _Kind.REMINDER:
            return _("The table is still waiting for you")
        case _Kind.NUDGE:
            return _("Someone at the table has nudged you")
        case _Kind.WARNING:
            return _("Your time for this move is nearly up")
        case _Kind.STAND_IN:
            return played_for.seat_is_kept()
        case _Kind.END_PROPOSED:
            return _("End the game early?")
        case _Kind.STILL_PAUSED:
            return _("The game has been paused for a week")
        case _Kind.RESULT:
            return results.game_over()
    if table.is_my_move:
        return prompts.your_move(table.round.is_passing)
    return prompts.prompt(table).headline


def place(table: TableView) -> str:
    game = table.game
    return game.name if game.is_finished else f"{game.name}, {terms.moment(table.round)}"


def subject(kind: str, table: TableView) -> str:
    """With the game's number, since two games can have the same name and subjects must differ."""
    facts = {"game": numbered(table.game), "moment": terms.moment(table.round)}
    match kind:
        case _Kind.STAND_IN:
            return _("A stand-in has your seat in %(game)s, %(moment)s") % facts
        case _Kind.STILL_PAUSED:
            return _("%(game)s has been paused for a week, %(moment)s") % facts
        case _Kind.END_PROPOSED:
            return _("End %(game)s early?") % facts
        case _Kind.RESULT:
            verdict = results.verdict(table.game, table.viewer)
            return _("Game over in %(game)s. %(verdict)s") % (facts | {"verdict": verdict})
    if table.round.is_passing:
        turn = _("Your pass in %(game)s, %(moment)s") % facts
    elif table.round.trick.plays:
        turn = _("Your turn in %(game)s, %(moment)s") % facts
    else:
        turn = _("Your lead in %(game)s, %(moment)s") % facts
    return urged(kind, turn)


def urged(kind: str, turn: str) -> str:
    match kind:
        case _Kind.REMINDER:
            return _("Reminder: %(subject)s") % {"subject": turn}
        case _Kind.NUDGE:
            return _("Nudge: %(subject)s") % {"subject": turn}
        case _Kind.WARNING:
            return _("Time is running out: %(subject)s") % {"subject": turn}
    return turn


def numbered(game: GameSummary) -> str:
    return f"{game.name} #{game.id}"


def device_test() -> str:
    return _("Notifications reach this device.")


def channel_turn(game: GameSummary, awaited: Sequence[Player], decision: Decision | None) -> str:
    return _in_channel(game, prompts.waiting_for(awaited, decision, most_named=game.seat_count))


def channel_result(game: GameSummary) -> str:
    told = f"{results.verdict(game)}. {results.how_it_ended(game)} {results.final_scores(game)}"
    return _in_channel(game, told)


def _in_channel(game: GameSummary, news: str) -> str:
    return f"Unlucky 7s, {game.name}: {news}."
