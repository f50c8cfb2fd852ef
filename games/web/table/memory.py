"""What a player with a perfect memory would know: public facts and their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.safestring import SafeString

from games.engine.dominoes import Domino, Dominoes, high_to_low, points_in
from games.engine.views import SeatView
from games.wording import listed, suit_name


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
            f"{names[seat]} has no {listed(map(suit_name, sorted(suits, reverse=True)), 'or')}."
            for seat, suits in enumerate(view.voids)
            if suits and seat != view.seat
        ),
    )


def _suit_rows(view: SeatView) -> SafeString:
    rows = []
    for suit, members in groupby(high_to_low(view.size.dominoes), key=lambda tile: tile.suit):
        places = [(tile.value, _place(tile, view)) for tile in members]
        chips = "".join(
            f'<span class="chip {place}">{value}<span class="sr"> {place},</span></span>'
            for value, place in places
        )
        elsewhere = sum(place == "out" for _, place in places)
        rows.append(
            f'<tr><th scope="row">{suit}s</th><td>{chips}</td>'
            f'<td class="number">{elsewhere}</td></tr>'
        )
    return SafeString("".join(rows))


def _place(tile: Domino, view: SeatView) -> str:
    return "gone" if tile in view.played else "yours" if tile in view.hand else "out"
