"""Where the game stands, in words."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.engine.errors import IllegalMoveError
from games.engine.views import SeatView
from games.models import Game, Seat
from games.selectors.summaries import GameSummary, Player
from games.selectors.tables import TableView
from games.services.turns import NUDGE_GAP
from games.wording import counted, explain, listed, suit_name

_MOST_NAMED = 2


@dataclass(frozen=True)
class Prompt:
    headline: str
    detail: str = ""


@dataclass(frozen=True)
class Wait:
    """Another person whom the table is waiting for, and what can be done about it."""

    player: Player
    text: str
    can_nudge: bool
    can_replace: bool


def when(moment: datetime) -> str:
    is_near = abs(moment - timezone.now()) < timedelta(days=6)
    local = timezone.localtime(moment)
    return f"{local:%a %H:%M}" if is_near else f"{local.day} {local:%b, %H:%M}"


def day(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local:%a} {local.day} {local:%b}"


def progress(game: GameSummary) -> str:
    ending = game.ending
    if ending.rounds:
        return f"Round {game.round_number} of {ending.rounds}"
    if ending.time:
        return f"Round {game.round_number} · until {when(ending.time)}"
    return f"Round {game.round_number} · to {ending.points}"


def pass_direction(distance: int, players: int) -> str:
    if distance * 2 == players:
        return "across"
    steps, side = (distance, "left") if distance * 2 < players else (players - distance, "right")
    return side if steps == 1 else f"two seats {side}"


def prompt(table: TableView) -> Prompt:
    game = table.game
    if game.is_finished:
        return _result(table)
    if game.is_paused:
        return Prompt("Paused", "No clock is running.")
    if table.me and table.is_my_move:
        return _my_move(table.me.view, game)
    names = [player.name for player in game.awaited]
    awaited = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} players"
    if table.me and table.can_change_pass:
        view = table.me.view
        return Prompt(
            f"Waiting for {awaited}",
            f"You’re passing {listed(view.passed)} to {game.players[view.passes_to].name}.",
        )
    if all(player.is_computer for player in game.awaited):
        return Prompt(f"Waiting for {awaited}", "The computer is thinking.")
    task = "pass" if table.round.is_passing else "play" if table.round.trick.plays else "lead"
    return Prompt(f"Waiting for {awaited} to {task}")


def waits(table: TableView) -> list[Wait]:
    others = (each for each in table.game.awaited if each.position != table.viewer)
    return [_wait(each) for each in others if each.is_played_by_person]


def _wait(player: Player) -> Wait:
    now = timezone.now()
    if player.away == Seat.Away.WAIT and player.away_until:
        return Wait(player, f"is away until {day(player.away_until)}.", False, False)
    text = f"has until {when(player.deadline)}." if player.deadline else "has no time limit."
    was_nudged = player.nudged_at is not None and now < player.nudged_at + NUDGE_GAP
    return Wait(player, text, not was_nudged, player.has_vanished(now))


def _my_move(view: SeatView, game: GameSummary) -> Prompt:
    if view.is_passing:
        count = view.size.pass_count
        return Prompt(
            f"Pass {count} to {game.players[view.passes_to].name}",
            f"Then you get {count} from {game.players[view.receives_from].name}.",
        )
    led_suit = view.trick.led_suit
    why_not = " ".join(
        explain(IllegalMoveError(reason, number=led_suit))
        for reason in dict.fromkeys(view.barred.values())
    )
    if led_suit is None:
        return Prompt("Your turn to lead", why_not or "Lead any domino.")
    if view.legal[0].suit == led_suit:
        return Prompt("Your turn to follow", why_not or f"You hold only {suit_name(led_suit)}.")
    return Prompt(
        "Your turn to slough",
        f"You have no {suit_name(led_suit)}. {why_not or 'Play anything: it can’t win.'}",
    )


def _result(table: TableView) -> Prompt:
    game, names = table.game, table.names
    if game.end_reason == Game.EndReason.POINTS:
        last = [player for player in game.players if player.score >= (game.ending.points or 0)]
        reason = f"{listed(names[player.position] for player in last)} reached {game.ending.points}"
    else:
        reason = Game.EndReason(game.end_reason).label
    if not game.winners:
        return Prompt("Game over", f"{reason} before any round was scored, so nobody wins.")
    winners = sorted(game.winners, key=lambda player: player.position != table.viewer)
    who = listed(names[player.position] for player in winners)
    is_mine = winners[0].position == table.viewer
    verb = "share the win" if len(winners) > 1 else "win" if is_mine else "wins"
    lowest = f"The lowest score was {winners[0].score}"
    if game.end_reason == Game.EndReason.ROUNDS:
        return Prompt(f"{who} {verb}", f"{lowest}, after {counted(game.round_number, 'round')}.")
    return Prompt(f"{who} {verb}", f"{reason}. {lowest}.")
