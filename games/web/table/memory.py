"""What a player with a perfect memory would know: public facts and their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.dominoes import Domino, Dominoes, high_to_low, points_in
from games.engine.views import SeatView
from games.templatetags.dominoes import joined
from games.voice.words import either, per_language, suit_name


@dataclass(frozen=True)
class Memory:
    points_out: int
    costly_elsewhere: Dominoes
    costly_held: Dominoes
    suit_rows: SafeString
    voids: tuple[str, ...]


def recall(view: SeatView, names: Sequence[str]) -> Memory:
    costly = [tile for tile in high_to_low(view.size.dominoes) if tile.points]
    unplayed = [tile for tile in costly if tile not in view.played]
    return Memory(
        points_out=points_in(unplayed),
        costly_elsewhere=tuple(tile for tile in unplayed if tile not in view.hand),
        costly_held=tuple(tile for tile in unplayed if tile in view.hand),
        suit_rows=_suit_rows(view),
        voids=tuple(
            _("%(name)s has no %(suits)s.")
            % {"name": names[seat], "suits": either(map(suit_name, sorted(suits, reverse=True)))}
            for seat, suits in enumerate(view.voids)
            if suits and seat != view.seat
        ),
    )


def _suit_rows(view: SeatView) -> SafeString:
    suits = groupby(high_to_low(view.size.dominoes), key=lambda tile: tile.suit)
    return joined(
        _suit_row(suit, tuple((tile.value, _place(tile, view)) for tile in members))
        for suit, members in suits
    )


@per_language
def _suit_row(suit: int, places: tuple[tuple[int, str], ...]) -> SafeString:
    spoken = {
        "gone": pgettext("where a domino is", "gone"),
        "yours": pgettext("where a domino is", "yours"),
        "out": pgettext("where a domino is", "out"),
    }
    chip = '<span class="chip {}">{}<span class="sr"> {},</span></span>'
    return format_html(
        '<tr><th scope="row">{}</th><td>{}</td><td class="number">{}</td></tr>',
        _("%(suit)ds") % {"suit": suit},
        format_html_join("", chip, ((place, value, spoken[place]) for value, place in places)),
        sum(place == "out" for _value, place in places),
    )


def _place(tile: Domino, view: SeatView) -> str:
    return "gone" if tile in view.played else "yours" if tile in view.hand else "out"
