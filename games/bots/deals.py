"""Dealing the hidden dominoes at random, in line with how likely each seat is to hold each."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

Weights = Mapping[int, Sequence[float]]
"""For each hidden domino, a weight for each seat. Zero means that the seat can't hold it."""

DEALS_PER_CHAIN = 32
WARM_UP_SWEEPS = 3


def deals(weights: Weights, sizes: Sequence[int], random: Random) -> Iterator[list[int]]:
    """Endless deals of `sizes` dominoes a seat, each about as likely as its weights' product.

    Each comes from the last by Metropolis swaps. Swaps alone can't reach every deal when voids
    form a ring, so the chain often starts afresh.
    """
    while True:
        owners = _any_deal(weights, sizes, random)
        for _ in range(WARM_UP_SWEEPS):
            _sweep(owners, weights, random)
        for _ in range(DEALS_PER_CHAIN):
            _sweep(owners, weights, random)
            hands = [0] * len(sizes)
            for domino, seat in zip(weights, owners, strict=True):
                hands[seat] |= domino
            yield hands


def _sweep(owners: list[int], weights: Weights, random: Random) -> None:
    """Offer each domino one swap with another."""
    rows, chance, count = list(weights.values()), random.random, len(owners)
    for one, row in enumerate(rows):
        other = int(chance() * count)
        seat, other_seat, other_row = owners[one], owners[other], rows[other]
        if seat != other_seat and (
            chance() * row[seat] * other_row[other_seat] < row[other_seat] * other_row[seat]
        ):
            owners[one], owners[other] = other_seat, seat


def _any_deal(weights: Weights, sizes: Sequence[int], random: Random) -> list[int]:
    """A possible owner for each domino, found as a bipartite matching: it has no dead ends."""
    held: list[list[int]] = [[] for _ in sizes]

    def place(domino: int, tried: set[int]) -> bool:
        seats = [seat for seat, weight in enumerate(weights[domino]) if weight]
        if with_room := [seat for seat in seats if len(held[seat]) < sizes[seat]]:
            held[random.choice(with_room)].append(domino)
            return True
        for seat in seats:
            if seat not in tried:
                tried.add(seat)
                for index, evicted in enumerate(held[seat]):
                    if place(evicted, tried):
                        held[seat][index] = domino
                        return True
        return False

    for domino in random.sample(list(weights), len(weights)):
        if not place(domino, set()):
            raise ValueError("no deal fits what this seat has seen")
    owners = {domino: seat for seat, hand in enumerate(held) for domino in hand}
    return [owners[domino] for domino in weights]
