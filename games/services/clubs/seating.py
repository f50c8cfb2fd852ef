"""Who sits where: even tables, of those who have met least, with new neighbours."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import ceil
from random import Random

_DRAWS = 200

Pair = tuple[int, int]


def table_sizes(people: int, seats: int, fewest: int) -> list[int]:
    """Everyone plays if the tables can be made up. If not, they are full and the rest wait."""
    tables = ceil(people / seats)
    if not tables or people // tables < fewest:
        return [seats] * (people // seats)
    return [len(range(table, people, tables)) for table in range(tables)]


def draw_tables(
    members: Sequence[int], sizes: Sequence[int], earlier: Iterable[Sequence[int]], chance: Random
) -> list[list[int]]:
    """The draw that repeats the `earlier` tables least. Each table is in seat order."""
    met, followed = Counter[Pair](), Counter[Pair]()
    for table in earlier:
        met.update(combinations(sorted(table), 2))
        followed.update(_neighbours(table))

    def repeats(tables: list[list[int]]) -> tuple[int, int]:
        return (
            sum(met[pair] ** 2 for each in tables for pair in combinations(sorted(each), 2)),
            sum(followed[pair] ** 2 for each in tables for pair in _neighbours(each)),
        )

    def draw() -> list[list[int]]:
        order = chance.sample(members, len(members))
        return [[order.pop() for _ in range(size)] for size in sizes]

    return min((draw() for _ in range(_DRAWS)), key=repeats)


def _neighbours(table: Sequence[int]) -> Iterator[Pair]:
    return zip(table, [*table[1:], *table[:1]], strict=True)
