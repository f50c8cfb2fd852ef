"""Dominoes on a page: one, a row, or a trick laid as a flower.

Each tag is also a plain function for code that builds markup. A domino carries both its pips and
its numerals, and the `numerals` class that base.html puts on the page chooses between them.
"""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.dominoes import FULL_SET, Domino, read_dominoes
from games.engine.tricks import Play, Trick
from games.voice.tiles import spoken_name
from games.voice.words import per_language

register = template.Library()

# The places of a number's pips on a grid of three by three, counted like a telephone's keys.
_PIPS = ("", "5", "37", "357", "1379", "13579", "134679", "1345679", "12346789", "123456789")
_NOTHING = SafeString()


def joined(parts: Iterable[str]) -> SafeString:
    """Pieces of markup, end to end. One that isn't marked safe is escaped."""
    return SafeString("".join(map(conditional_escape, parts)))


@per_language
def faces() -> dict[Domino, SafeString]:
    return {tile: _drawn(tile) for tile in FULL_SET}


def _end(number: int, middle: int) -> SafeString:
    places = (divmod(int(key) - 1, 3) for key in _PIPS[number])
    pips = "".join(f"M{10 + 10 * column} {middle + 10 * (row - 1)}h0" for row, column in places)
    end = '<g class="n{0}"><path d="{1}"/><text x="20" y="{2}">{0}</text></g>'
    return format_html(end, number, pips, middle)


def _drawn(tile: Domino) -> SafeString:
    cost = '<g class="cost"><circle cx="20" cy="42" r="8"/><text x="20" y="42">+{}</text></g>'
    rivet = SafeString('<circle cx="20" cy="42" r="2.4"/>')
    return format_html(
        '<svg class="{}" viewBox="0 0 40 84" role="img" aria-label="{}">'
        '<path class="bar" d="M5 42h30"/>{}{}{}</svg>',
        "domino costly" if tile.points else "domino",
        spoken_name(tile),
        _end(tile.suit, 20),
        _end(tile.value, 64),
        format_html(cost, tile.points) if tile.points else rivet,
    )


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
    face, places = faces(), []
    for step in range(players):
        seat = (first + step) % players
        angle = (seat - (viewer or 0)) % players * 360 // players
        places.append(
            format_html(
                '<li class="at-{}{}"><span class="who" dir="auto">{}</span>'
                '<span class="petal">{}</span>{}</li>',
                angle,
                " best" if seat == best else _NOTHING,
                names[seat],
                face[played[seat]] if seat in played else _NOTHING,
                _best_note(len(played) == players) if seat == best else _NOTHING,
            )
        )
    return format_html('<ol class="flower of-{} {}">{}</ol>', players, size, joined(places))


@per_language
def _best_note(is_finished: bool) -> SafeString:
    note = _("takes the trick") if is_finished else _("highest so far")
    return format_html('<span class="sr">{}</span>', note)


@register.simple_tag
def example_flower(plays: str, leader: int = 0, size: str = "") -> SafeString:
    """A trick among four, for the pages that teach: `{% example_flower "6-0 6-4" leader=1 %}`."""
    names = (_("You"), _("West"), _("North"), _("East"))
    laid = enumerate(read_dominoes(plays), start=leader)
    trick = Trick(1, tuple(Play(seat % len(names), tile) for seat, tile in laid))
    return flower(trick, names, size=size)
