"""How much a practised player likes to lead, slough or pass each domino of a holding.

The weights were fitted by self-play at every table size, against a mix of all the styles.
They compare only within one function.
"""

from collections.abc import Iterator

from games.bots.bits import SCORING, SEVENS, highest, lowest
from games.bots.holdings import Holding

Scores = Iterator[tuple[float, int]]

LAST_RESORT = -100.0


def safe_leads(suit: Holding) -> Scores:
    """Lose the lead, best of all in a suit that drives a sister out."""
    for domino in suit.ends:
        wins = suit.win_chance(domino)
        kept = suit.mine ^ domino
        score = 9.4 * suit.void_chance - wins * (2.3 + 12.8 * suit.void_chance)
        score += 1.3 / suit.length + 3.8 * (domino == lowest(suit.mine)) - 5.2 * (not suit.theirs)
        if kept:
            score -= 1.9 * suit.win_chance(lowest(kept))
        if domino & SEVENS:
            score += 1.3 - 0.8 * wins
        elif domino == suit.my_sister:
            score += LAST_RESORT if domino > suit.theirs else -4.7 - 3.8 * wins
        elif suit.my_sister:
            score -= 6.7
        elif suit.catches_sister(domino):
            score -= 1.8
        elif suit.their_sister:
            score += 1.9 if suit.catches_sister(suit.mine) else 5.1
        yield score, domino


def safe_sloughs(suit: Holding) -> Scores:
    """Shed points, then the top of a short suit that has nothing low to hide behind."""
    domino = suit.my_sister or highest(suit.mine)
    score = 3.8 * suit.win_chance(domino) + 4.8 * suit.win_chance(lowest(suit.mine))
    score += 4.2 / suit.length + 3.0 * (suit.length == 1) - 7.4 * (not suit.theirs)
    if domino & SEVENS:
        score += 7.0
    elif suit.my_sister:
        score += 11.2 + 6.2 / suit.length
    elif suit.their_sister:
        score += 4.2 / suit.length if suit.catches_sister(domino) else -0.6
    yield score, domino


def safe_passes(suit: Holding) -> Scores:
    """Empty the short, high suits, and keep the low 8s and 9s that guard against a sister."""
    for domino in {suit.my_sister, highest(suit.mine ^ suit.my_sister)} - {0}:
        score = 4.0 * suit.win_chance(domino) + 10.3 * suit.win_chance(lowest(suit.mine))
        score += 6.4 / suit.length + 0.4 * (suit.length == 1) - 0.4 * (domino == suit.my_sister)
        if suit.their_sister:
            score -= 2.3 / suit.length if suit.catches_sister(domino) else 8.7
        yield score, domino


def moon_leads(suit: Holding) -> Scores:
    """Keep the lead with long suits, and leave the scoring suits until they are safe."""
    for domino in suit.ends:
        wins = suit.win_chance(domino)
        score = wins * (12.1 + 2.2 * suit.void_chance) + 8.6 * (domino > suit.theirs)
        score += 1.4 * suit.length
        if domino & SEVENS:
            score -= 4.6 + 2.4 * wins
        elif domino == suit.my_sister:
            score -= 4.7 + 5.6 * wins
        elif suit.their_sister:
            score -= 3.9 + 4.5 * wins
        yield score, domino


def moon_sloughs(suit: Holding) -> Scores:
    """Shed losers, and never a point."""
    domino = lowest(suit.mine ^ suit.my_sister or suit.mine)
    score = -4.5 * suit.win_chance(domino) - 5.2 * suit.win_chance(highest(suit.mine))
    score -= 4.8 / suit.length + 4.8 * suit.void_chance
    yield score + LAST_RESORT * bool(domino & SCORING), domino


def moon_passes(suit: Holding) -> Scores:
    """Pass losers, above all from the suits that will carry points."""
    for domino in {suit.my_sister, lowest(suit.mine ^ suit.my_sister)} - {0}:
        score = -10.4 * suit.win_chance(domino) - 7.2 * suit.win_chance(highest(suit.mine))
        score += 3.8 / suit.length - 7.7 * suit.void_chance + 4.0 * bool(suit.their_sister)
        if suit.my_sister:
            score += 2.5 if domino == suit.my_sister else 5.0
        yield score, domino
