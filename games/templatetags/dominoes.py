"""Dominoes on a page: one, a row, or a trick laid as a flower.

Each tag is also a plain function for code that builds markup. A domino carries both its pips and
its numerals, and the `numerals` class that base.html puts on the page chooses between them.
"""

import re
from collections.abc import Iterable, Sequence

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.dominoes import FULL_SET, Domino, read_dominoes
from games.engine.tricks import Play, Trick
from games.templatetags.looks import PIPS, is_sister
from games.voice import lesson
from games.voice.tiles import spoken_name
from games.voice.words import per_language

register = template.Library()

_NAME = re.compile(r"(?<![\w/-])\d-\d(?![\w/-])")
# Text between tags that has a name in it, unless its element can hold nothing but text.
# It starts with a plain character, and passes over text with no dash, to be quick on a whole page.
_RUN = re.compile(
    r">(?<!nowrap\">)(?=[^<-]*+-)([^<]*?\d-\d[^<]*+)(?!</(?:textarea|option|title|style))"
)
_NOTHING = SafeString()
# It swells in the middle, so that its figure fits however the domino lies.
_BAND = SafeString('<rect y="34.5" width="40" height="17"/><circle cx="20" cy="43" r="10"/>')


def joined(parts: Iterable[str]) -> SafeString:
    """Pieces of markup, end to end. One that isn't marked safe is escaped."""
    return SafeString("".join(map(conditional_escape, parts)))


@per_language
def faces() -> dict[Domino, SafeString]:
    return {tile: _drawn(tile) for tile in FULL_SET}


def _end(number: int, middle: int) -> SafeString:
    places = (divmod(int(key) - 1, 3) for key in PIPS[number])
    pips = "".join(f"M{10 + 10 * column} {middle + 9 * (row - 1)}h0" for row, column in places)
    end = '<g class="n{0}"><path d="{1}"/><text x="20" y="{2}">{0}</text></g>'
    return format_html(end, number, pips, middle)


def _middle(tile: Domino) -> SafeString:
    """Points are written in the room between the two ends, clear of their pips."""
    if not tile.points:
        return SafeString('<path class="bar" d="M7 44h26"/>')
    return format_html(
        '<g class="cost">{}<text x="20" y="43">+{}</text></g>',
        _BAND if is_sister(tile) else _NOTHING,
        tile.points,
    )


def _drawn(tile: Domino) -> SafeString:
    return format_html(
        '<svg class="domino{}" viewBox="0 0 40 84" role="img" aria-label="{}">'
        '<rect class="n{}" x="2" y="2" width="36" height="34" rx="4.5"/>{}{}{}</svg>',
        " costly sister" if is_sister(tile) else " costly" if tile.points else "",
        spoken_name(tile),
        tile.suit,
        _end(tile.suit, 19),
        _end(tile.value, 66),
        _middle(tile),
    )


@register.filter
def whole_names(markup: str, attribute: str = 'class="whole"') -> SafeString:
    """Keeps each domino's name on one line, in markup that a template has rendered."""

    def keep_whole(run: re.Match[str]) -> str:
        text, names = _NAME.subn(rf"<span {attribute}>\g<0></span>", run[1])
        # The outer span keeps a sentence in one piece inside a flex box.
        return f"><span>{text}</span>" if names else run[0]

    return SafeString(_RUN.sub(keep_whole, conditional_escape(markup)))


@register.simple_tag
def domino(tile: Domino | str) -> SafeString:
    """One upright domino, suit end on top: `{% domino tile %}` or `{% domino "9-7" %}`."""
    return faces()[Domino.parse(tile) if isinstance(tile, str) else tile]


@register.simple_tag
def dominoes(tiles: Iterable[Domino] | str, size: str = "") -> SafeString:
    """A row that wraps: `{% dominoes hand %}` or `{% dominoes "9-7 8-7" "small" %}`."""
    face = faces()
    row = joined(face[tile] for tile in (read_dominoes(tiles) if isinstance(tiles, str) else tiles))
    return format_html('<span class="dominoes {}">{}</span>', size, row)


@register.simple_tag
def flower(
    trick: Trick, names: Sequence[str], viewer: int | None = 0, size: str = ""
) -> SafeString:
    """A trick from above, with `viewer` at the bottom. `names` is in seat order.

    The list runs in the order of play, which is how a screen reader gives it.
    """
    players = len(names)
    played = dict(trick.plays)
    first = trick.plays[0].seat if played else viewer or 0
    best = trick.best.seat if played else None
    places, is_finished = [], len(played) == players
    for step in range(players):
        seat = (first + step) % players
        angle = (seat - (viewer or 0)) % players * 360 // players
        is_best = seat == best
        places.append(
            _petal(angle, names[seat], played.get(seat), is_best, is_best and is_finished)
        )
    return format_html('<ol class="flower of-{} {}">{}</ol>', players, size, joined(places))


@per_language
def _petal(angle: int, name: str, tile: Domino | None, is_best: bool, takes: bool) -> SafeString:
    note = _("takes the trick") if takes else _("highest so far")
    return format_html(
        '<li class="at-{}{}"><span class="who" dir="auto">{}</span>'
        '<span class="petal">{}</span>{}</li>',
        angle,
        " best" if is_best else _NOTHING,
        name,
        faces()[tile] if tile else _NOTHING,
        format_html('<span class="sr">{}</span>', note) if is_best else _NOTHING,
    )


@register.simple_tag
def example_flower(plays: str, leader: int = 0, size: str = "") -> SafeString:
    """A trick among four, for the pages that teach: `{% example_flower "6-0 6-4" leader=1 %}`."""
    names = lesson.names()
    laid = enumerate(read_dominoes(plays), start=leader)
    trick = Trick(1, tuple(Play(seat % len(names), tile) for seat, tile in laid))
    return flower(trick, names, size=size)
