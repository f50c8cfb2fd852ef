"""Dominoes on a page: one, a row, or a trick laid as a flower.

Each tag is also a plain function for code that builds markup. A domino carries both its pips and
its numerals, and the `numerals` class that base.html puts on the page chooses between them.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino, read_dominoes
from games.engine.tricks import Play, Trick
from games.wording import counted

register = template.Library()

# The places of a number's pips on a grid of three by three, counted like a telephone's keys.
_PIPS = ("", "5", "37", "357", "1379", "13579", "134679", "1345679", "12346789", "123456789")
_SISTERS = {BIG_SISTER: "the big sister, ", LITTLE_SISTER: "the little sister, "}


def spoken_name(tile: Domino) -> str:
    if not tile.points:
        return str(tile)
    return f"{tile}, {_SISTERS.get(tile, '')}{counted(tile.points, 'point')}"


def _end(number: int, middle: int) -> str:
    places = (divmod(int(key) - 1, 3) for key in _PIPS[number])
    pips = "".join(f"M{10 + 10 * column} {middle + 10 * (row - 1)}h0" for row, column in places)
    return f'<g class="n{number}"><path d="{pips}"/><text x="20" y="{middle}">{number}</text></g>'


@cache
def _drawn(tile: Domino) -> SafeString:
    if tile.points:
        kind = "domino costly"
        middle = (
            '<g class="cost"><circle cx="20" cy="42" r="8"/>'
            f'<text x="20" y="42">+{tile.points}</text></g>'
        )
    else:
        kind, middle = "domino", '<circle cx="20" cy="42" r="2.4"/>'
    return SafeString(
        f'<svg class="{kind}" viewBox="0 0 40 84" role="img" aria-label="{spoken_name(tile)}">'
        f'<path class="bar" d="M5 42h30"/>{_end(tile.suit, 20)}{_end(tile.value, 64)}{middle}</svg>'
    )


@register.simple_tag
def domino(tile: Domino | str) -> SafeString:
    """One upright domino, suit end on top: `{% domino tile %}` or `{% domino "9-7" %}`."""
    return _drawn(Domino.parse(tile) if isinstance(tile, str) else tile)


@register.simple_tag
def dominoes(tiles: Iterable[Domino] | str, size: str = "") -> SafeString:
    """A row that wraps: `{% dominoes hand %}` or `{% dominoes "9-7 8-7" "small" %}`."""
    row = "".join(map(_drawn, read_dominoes(tiles) if isinstance(tiles, str) else tiles))
    return SafeString(f'<span class="dominoes {conditional_escape(size)}">{row}</span>')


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
    verdict = "takes the trick" if len(played) == players else "highest so far"
    places = []
    for step in range(players):
        seat = (first + step) % players
        angle = (seat - (viewer or 0)) % players * 360 // players
        tile = _drawn(played[seat]) if seat in played else ""
        kind, note = (" best", f'<span class="sr">{verdict}</span>') if seat == best else ("", "")
        places.append(
            f'<li class="at-{angle}{kind}"><span class="who" dir="auto">'
            f'{conditional_escape(names[seat])}</span><span class="petal">{tile}</span>{note}</li>'
        )
    return SafeString(
        f'<ol class="flower of-{players} {conditional_escape(size)}">{"".join(places)}</ol>'
    )


@register.simple_tag
def example_flower(plays: str, leader: int = 0, size: str = "") -> SafeString:
    """A trick among four, for the pages that teach: `{% example_flower "6-0 6-4" leader=1 %}`."""
    names = ("You", "West", "North", "East")
    laid = enumerate(read_dominoes(plays), start=leader)
    trick = Trick(1, tuple(Play(seat % len(names), tile) for seat, tile in laid))
    return flower(trick, names, size=size)
