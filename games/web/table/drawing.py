"""The parts of the table that repeat, built here because a template loop would be far slower."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from itertools import combinations, pairwise

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.dominoes import Domino, high_to_low
from games.engine.views import PublicView
from games.models import Source
from games.selectors.summaries import Player
from games.selectors.tables import Me, TableView
from games.templatetags.dominoes import domino, flower, joined
from games.voice import played_for
from games.voice.prompts import pass_direction
from games.voice.words import per_language, suit_name

_ROW_ON_A_PHONE = 7
_NOTHING = SafeString()
_STATES = {
    "barred": SafeString(' disabled aria-describedby="why"'),
    "checked": SafeString(" checked"),
    "": _NOTHING,
}
PLAYED_BY = played_for.LABELS


def felt(table: TableView, names: Sequence[str]) -> SafeString:
    """The open trick, with a name plate at each seat and a fact in each corner."""
    view = table.round
    plates = [_plate(table, player, names[player.position]) for player in table.game.players]
    return joined((_corners(view), flower(view.trick, plates, table.viewer)))


def hand(table: TableView, me: Me, chosen: Container[str]) -> SafeString:
    """The viewer's dominoes by suit: inputs while there is a move to make or change."""
    view = me.view
    kind = ("checkbox" if view.is_passing else "radio") if table.can_choose else ""
    received = () if view.tricks else view.received

    def draw(tile: Domino, classes: str) -> SafeString:
        tag = "hint" if tile in me.hint else "new" if tile in received else ""
        state = "barred" if tile in view.barred else "checked" if str(tile) in chosen else ""
        return _held(tile, classes, tag, kind, state)

    return in_rows(view.hand, draw)


def in_rows(tiles: Iterable[Domino], draw: Callable[[Domino, str], SafeString]) -> SafeString:
    """By suit. `draw` is given each domino and its classes."""
    held = high_to_low(tiles)
    row_starts = row_breaks([tile.suit for tile in held])
    parts = []
    for place, tile in enumerate(held):
        if place in row_starts:
            parts.append(SafeString("<br>"))
        starts_suit = place and held[place - 1].suit != tile.suit
        parts.append(draw(tile, "tile next-suit" if starts_suit else "tile"))
    return joined(parts)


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
    return joined(_pick(kind, name, tile, "checked" if tile in chosen else "") for tile in tiles)


def score_rows(table: TableView, names: Sequence[str]) -> SafeString:
    """Best first, each with a bar that shows how near it is to ending the game."""
    game = table.game
    target = game.ending.points or max(*game.totals, 1)
    return format_html_join(
        "",
        '<tr class="{0}"><th scope="row">{1}{2}'
        '<progress aria-hidden="true" max="{3}" value="{6}"></progress></th>'
        '<td class="number total">{4}</td>{5}</tr>',
        (
            (
                "mine" if player.position == table.viewer else "",
                names[player.position],
                _badge(player),
                target,
                player.score,
                _NOTHING if game.is_finished else _taken_cell(table.round.taken[player.position]),
                max(player.score, 0),
            )
            for player in sorted(game.players, key=lambda player: player.score)
        ),
    )


def _corners(view: PublicView) -> SafeString:
    if view.is_passing:
        return _pass_corners(view.pass_distance, view.players)
    trick, tricks = view.trick, view.size.hand_size
    return trick_corners(trick.number, tricks, view.sevens_broken, trick.led_suit, trick.points)


@per_language
def _pass_corners(distance: int, players: int) -> SafeString:
    goes = _("Goes %(direction)s") % {"direction": pass_direction(distance, players)}
    return _in_corners(_("The pass"), goes)


@per_language
def trick_corners(
    number: int, tricks: int, sevens_broken: bool, led_suit: int | None, points: int
) -> SafeString:
    stake = ngettext("%(count)d point in it", "%(count)d points in it", points) % {"count": points}
    return _in_corners(
        _("Trick %(number)d of %(count)d") % {"number": number, "count": tricks},
        _("7s broken") if sevens_broken else _("7s not broken"),
        "" if led_suit is None else _("%(suit)s led") % {"suit": suit_name(led_suit)},
        format_html("<b>{}</b>", stake) if points else "",
    )


def _in_corners(*facts: str) -> SafeString:
    spans = format_html_join("", "<span>{}</span> ", ((fact,) for fact in facts))
    return format_html('<p class="corners">{}</p>', spans)


@per_language
def _held(tile: Domino, classes: str, tag: str, kind: str, state: str) -> SafeString:
    face = domino(tile)
    if tag:
        word = pgettext("on a domino", "hint") if tag == "hint" else pgettext("on a domino", "new")
        face = format_html('{}<span class="tag {}">{}</span>', face, tag, word)
    if not kind:
        return format_html('<span class="{}">{}</span>', classes, face)
    field = _input(kind, "domino", tile, state)
    return format_html('<label class="{}">{}{}</label>', classes, field, face)


@per_language
def _pick(kind: str, name: str, tile: Domino, state: str) -> SafeString:
    field = _input(kind, name, tile, state)
    return format_html(
        '<label class="tile" id="{}-{}">{}{}</label>', name, tile, field, domino(tile)
    )


def _input(kind: str, name: str, tile: Domino, state: str) -> SafeString:
    return format_html('<input type="{}" name="{}" value="{}"{}>', kind, name, tile, _STATES[state])


@cache
def _taken_cell(taken: int) -> SafeString:
    return format_html('<td class="number">{}</td>', f"+{taken}" if taken else "–")


def _badge(player: Player) -> SafeString:
    if player.won:
        return format_html(' <span class="badge brass">{}</span>', _("winner"))
    word = _("computer") if player.is_computer else _whereabouts(player)
    return format_html(' <span class="badge">{}</span>', word) if word else _NOTHING


def _whereabouts(player: Player) -> str:
    if player.has_stand_in:
        return played_for.label(Source.STAND_IN)
    return _("away") if player.away else ""


def _plate(table: TableView, player: Player, name: str) -> SafeString:
    view, seat = table.round, player.position
    has_passed = view.is_passing and seat not in view.awaited
    state = "awaited" if player.is_awaited else "passed" if has_passed else ""
    light = _light(seat in table.present) if table.me and not player.is_computer else _NOTHING
    return plate(
        seat, name, player.score, view.taken[seat], state, _plate_note(table, player), light
    )


def plate(
    seat: int, name: str, score: int, taken: int, state: str, note: str = "", light: str = _NOTHING
) -> SafeString:
    return format_html(
        '<span class="plate {}" data-seat="{}"><b dir="auto">{}</b> {}{}{}</span>',
        state,
        seat,
        name,
        _plate_figures(score, taken, state),
        format_html('<span class="tag">{}</span>', note) if note else _NOTHING,
        light,
    )


@per_language
def _light(is_here: bool) -> SafeString:
    """Always there, for the page's script to turn on and off."""
    return format_html(
        '<span class="here" role="img" aria-label="{0}" title="{0}"{1}></span>',
        _("at the table now"),
        "" if is_here else " hidden",
    )


@per_language
def _plate_figures(score: int, taken: int, state: str) -> SafeString:
    spoken = {"awaited": _("to move"), "passed": _("has passed")}.get(state)
    this_round = format_html(' <i>+{}<span class="sr"> {}</span></i>', taken, _("this round"))
    return format_html(
        '<span class="sr">{} </span>{}{}{}',
        _("score"),
        score,
        this_round if taken else "",
        format_html('<span class="sr">, {}</span>', spoken) if spoken else "",
    )


def _plate_note(table: TableView, player: Player) -> str:
    view, story = table.round, table.story
    for seat, tile in view.trick.plays:
        if seat == player.position and tile in story.played_for:
            return played_for.label(story.played_for[tile])
    if player.has_stand_in or (view.is_passing and player.position in story.stand_in_passes):
        return played_for.label(Source.STAND_IN)
    if view.is_passing and table.me and table.me.view.passes_to == player.position:
        return _("gets yours")
    return _whereabouts(player)
