"""The parts of the table that repeat, built here because a template loop would be far slower."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from html import escape
from itertools import combinations, pairwise

from django.utils.safestring import SafeString

from games.engine.dominoes import Domino, high_to_low
from games.models import Source
from games.selectors.summaries import Player
from games.selectors.tables import Me, TableView
from games.templatetags.dominoes import domino, flower
from games.web.table.status import pass_direction
from games.wording import counted, suit_name

_ROW_ON_A_PHONE = 7
_BARRED = ' disabled aria-describedby="why"'
PLAYED_BY: dict[str, str] = {
    Source.AUTOMATIC: "automatic",
    Source.PLAN: "your plan",
    Source.STAND_IN: "stand-in",
}


def felt(table: TableView, names: Sequence[str]) -> SafeString:
    """The open trick, with a name plate at each seat and a fact in each corner."""
    view, trick = table.round, table.round.trick
    plates = [_plate(table, player, names[player.position]) for player in table.game.players]
    if view.is_passing:
        corners = ["The pass", f"Goes {pass_direction(view.pass_distance, view.players)}"]
    else:
        corners = [
            f"Trick {trick.number} of {view.size.hand_size}",
            "7s broken" if view.sevens_broken else "7s not broken",
            "" if trick.led_suit is None else f"{suit_name(trick.led_suit)} led",
            f"<b>{counted(trick.points, 'point')} in it</b>" if trick.points else "",
        ]
    facts = "".join(f"<span>{corner}</span> " for corner in corners)
    return SafeString(f'<p class="corners">{facts}</p>{flower(trick, plates, table.viewer)}')


def hand(table: TableView, me: Me, chosen: Container[str]) -> SafeString:
    """The viewer's dominoes by suit: inputs while there is a move to make or change."""
    view = me.view
    is_choosing = table.can_choose
    kind = "checkbox" if view.is_passing else "radio"
    received = () if view.tricks else view.received
    held = high_to_low(view.hand)
    row_starts = row_breaks([tile.suit for tile in held])
    parts = []
    for place, tile in enumerate(held):
        if place in row_starts:
            parts.append("<br>")
        classes = "tile next-suit" if place and held[place - 1].suit != tile.suit else "tile"
        tag = "hint" if tile in me.hint else "new" if tile in received else ""
        face = f'{domino(tile)}<span class="tag {tag}">{tag}</span>' if tag else domino(tile)
        if is_choosing:
            state = _BARRED if tile in view.barred else " checked" if str(tile) in chosen else ""
            field = _input(kind, "domino", tile, state)
            parts.append(f'<label class="{classes}">{field}{face}</label>')
        else:
            parts.append(f'<span class="{classes}">{face}</span>')
    return SafeString("".join(parts))


def row_breaks(suits: Sequence[int]) -> tuple[int, ...]:
    """Where a hand wraps on a phone: between suits if it can, and then into even rows."""
    return min(_wrappings(len(suits)), key=lambda at: sum(suits[n - 1] == suits[n] for n in at))


@cache
def _wrappings(count: int) -> list[tuple[int, ...]]:
    """Every way into the fewest rows, the most even first."""

    def longest_row(breaks: tuple[int, ...]) -> int:
        return max(end - start for start, end in pairwise((0, *breaks, count)))

    ways = combinations(range(1, count), max(count - 1, 0) // _ROW_ON_A_PHONE)
    return sorted((way for way in ways if longest_row(way) <= _ROW_ON_A_PHONE), key=longest_row)


def picker(kind: str, name: str, tiles: Iterable[Domino], chosen: Container[object]) -> SafeString:
    """Dominoes to tick in a plan."""
    labels = []
    for tile in tiles:
        field = _input(kind, name, tile, " checked" if tile in chosen else "")
        labels.append(f'<label class="tile" id="{name}-{tile}">{field}{domino(tile)}</label>')
    return SafeString("".join(labels))


def score_rows(table: TableView, names: Sequence[str]) -> SafeString:
    """Best first, each with a bar that shows how near it is to ending the game."""
    game = table.game
    target = game.ending.points or max(*game.totals, 1)
    rows = []
    for player in sorted(game.players, key=lambda player: player.score):
        row = ' class="mine"' if player.position == table.viewer else ""
        taken = table.round.taken[player.position]
        this_round = (
            "" if game.is_finished else f'<td class="number">{f"+{taken}" if taken else "–"}</td>'
        )
        rows.append(
            f'<tr{row}><th scope="row">{escape(names[player.position])}{_badge(player)}'
            f'<progress aria-hidden="true" max="{target}" value="{player.score}"></progress></th>'
            f'<td class="number total">{player.score}</td>{this_round}</tr>'
        )
    return SafeString("".join(rows))


def _input(kind: str, name: str, tile: Domino, state: str) -> str:
    return f'<input type="{kind}" name="{name}" value="{tile}"{state}>'


def _badge(player: Player) -> str:
    if player.won:
        return ' <span class="badge brass">winner</span>'
    if player.is_computer:
        return ' <span class="badge">computer</span>'
    if player.has_stand_in:
        return ' <span class="badge">stand-in</span>'
    return ' <span class="badge">away</span>' if player.away else ""


def _plate(table: TableView, player: Player, name: str) -> SafeString:
    view, seat = table.round, player.position
    state, spoken = "", ""
    if player.is_awaited:
        state, spoken = " awaited", ", to move"
    elif view.is_passing and seat not in view.awaited:
        state, spoken = " passed", ", has passed"
    taken = view.taken[seat]
    this_round = f' <i>+{taken}<span class="sr"> this round</span></i>' if taken else ""
    note = _plate_note(table, player)
    tag = f'<span class="tag">{note}</span>' if note else ""
    return SafeString(
        f'<span class="plate{state}"><b dir="auto">{escape(name)}</b> '
        f'<span class="sr">score </span>{player.score}{this_round}'
        f'<span class="sr">{spoken}</span>{tag}</span>'
    )


def _plate_note(table: TableView, player: Player) -> str:
    view, story = table.round, table.story
    for seat, tile in view.trick.plays:
        if seat == player.position and tile in story.played_for:
            return PLAYED_BY[story.played_for[tile]]
    if player.has_stand_in or (view.is_passing and player.position in story.stand_in_passes):
        return "stand-in"
    if view.is_passing and table.me and table.me.view.passes_to == player.position:
        return "gets yours"
    return "away" if player.away else ""
