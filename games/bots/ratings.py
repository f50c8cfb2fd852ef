"""How much a practised player likes to lead, slough or pass each domino of a holding.

Each function reads the group of weights that has its name.
"""

from collections.abc import Iterator

from games.bots.bits import SCORING, SEVENS, highest, lowest
from games.bots.holdings import Holding
from games.bots.weights import WEIGHTS, Weights

Scores = Iterator[tuple[float, int]]

LAST_RESORT = -100.0


def safe_leads(suit: Holding, weights: Weights = WEIGHTS) -> Scores:
    """Lose the lead, best of all in a suit that drives a sister out."""
    w, void = weights.groups["safe_leads"], suit.void_chance
    for domino in suit.ends:
        wins = suit.win_chance(domino)
        kept = suit.mine ^ domino
        score = w["void"] * void - wins * (w["wins"] + w["wins_void"] * void)
        score += w["short"] / suit.length + w["lowest"] * (domino == lowest(suit.mine))
        score -= w["only_mine"] * (not suit.theirs)
        if kept:
            score -= w["next_wins"] * suit.win_chance(lowest(kept))
        if domino & SEVENS:
            score += w["seven"] - w["seven_wins"] * wins
        elif domino == suit.my_sister:
            score += LAST_RESORT if domino > suit.theirs else -w["sister"] - w["sister_wins"] * wins
        elif suit.my_sister:
            score -= w["guard"]
        elif suit.catches_sister(domino):
            score -= w["catcher"]
        elif suit.their_sister:
            score += w["draws_at_risk"] if suit.catches_sister(suit.mine) else w["draws"]
        yield score, domino


def safe_sloughs(suit: Holding, weights: Weights = WEIGHTS) -> Scores:
    """Shed points, then the top of a short suit that has nothing low to hide behind."""
    w, domino = weights.groups["safe_sloughs"], suit.my_sister or highest(suit.mine)
    score = w["wins"] * suit.win_chance(domino)
    score += w["lowest_wins"] * suit.win_chance(lowest(suit.mine))
    score += w["short"] / suit.length + w["single"] * (suit.length == 1)
    score -= w["only_mine"] * (not suit.theirs)
    if domino & SEVENS:
        score += w["seven"]
    elif suit.my_sister:
        score += w["sister"] + w["sister_short"] / suit.length
    elif suit.their_sister:
        score += w["catcher_short"] / suit.length if suit.catches_sister(domino) else -w["guard"]
    yield score, domino


def safe_passes(suit: Holding, weights: Weights = WEIGHTS) -> Scores:
    """Empty the short, high suits, and keep the low 8s and 9s that guard against a sister."""
    w = weights.groups["safe_passes"]
    for domino in {suit.my_sister, highest(suit.mine ^ suit.my_sister)} - {0}:
        score = w["wins"] * suit.win_chance(domino)
        score += w["lowest_wins"] * suit.win_chance(lowest(suit.mine))
        score += w["short"] / suit.length + w["single"] * (suit.length == 1)
        score -= w["sister"] * (domino == suit.my_sister)
        if suit.their_sister:
            score -= w["catcher_short"] / suit.length if suit.catches_sister(domino) else w["guard"]
        yield score, domino


def moon_leads(suit: Holding, weights: Weights = WEIGHTS) -> Scores:
    """Keep the lead with long suits, and leave the scoring suits until they are safe."""
    w = weights.groups["moon_leads"]
    for domino in suit.ends:
        wins = suit.win_chance(domino)
        score = wins * (w["wins"] + w["wins_void"] * suit.void_chance)
        score += w["unbeatable"] * (domino > suit.theirs)
        score += w["long"] * suit.length
        if domino & SEVENS:
            score -= w["seven"] + w["seven_wins"] * wins
        elif domino == suit.my_sister:
            score -= w["sister"] + w["sister_wins"] * wins
        elif suit.their_sister:
            score -= w["draws"] + w["draws_wins"] * wins
        yield score, domino


def moon_sloughs(suit: Holding, weights: Weights = WEIGHTS) -> Scores:
    """Shed losers, and never a point."""
    w, domino = weights.groups["moon_sloughs"], lowest(suit.mine ^ suit.my_sister or suit.mine)
    score = -w["wins"] * suit.win_chance(domino)
    score -= w["highest_wins"] * suit.win_chance(highest(suit.mine))
    score -= w["short"] / suit.length + w["void"] * suit.void_chance
    yield score + LAST_RESORT * bool(domino & SCORING), domino


def moon_passes(suit: Holding, weights: Weights = WEIGHTS) -> Scores:
    """Pass losers, above all from the suits that will carry points."""
    w = weights.groups["moon_passes"]
    for domino in {suit.my_sister, lowest(suit.mine ^ suit.my_sister)} - {0}:
        score = -w["wins"] * suit.win_chance(domino)
        score -= w["highest_wins"] * suit.win_chance(highest(suit.mine))
        score += w["short"] / suit.length - w["void"] * suit.void_chance
        score += w["their_sister"] * bool(suit.their_sister)
        if suit.my_sister:
            score += w["sister"] if domino == suit.my_sister else w["guard"]
        yield score, domino
