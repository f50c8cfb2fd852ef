"""A careful teacher's move: the best of those that the rules of thumb allow, with its reason."""

from collections.abc import Callable
from dataclasses import dataclass

from games.bots.bits import to_bits, to_dominoes
from games.bots.careful import careful_move
from games.bots.options import Option, ordinary_options
from games.bots.search import WORK, best_option
from games.bots.teaching import sight
from games.bots.teaching.reasons import (
    AGAINST_A_MOON,
    Point,
    reason_for_moon,
    reason_for_pass,
    reason_for_play,
)
from games.bots.teaching.sight import SISTERS
from games.engine.dominoes import Domino, Dominoes
from games.engine.views import SeatView


@dataclass(frozen=True)
class Hint:
    move: Dominoes
    why: Point


def hint(view: SeatView, seed: int, work: int = WORK) -> Hint:
    """The seat must have a move to make. The same view and seed give the same hint."""
    reasons: dict[Option, Point] = {}
    if view.is_passing:
        for option in ordinary_options(view):
            if why := reason_for_pass(view, to_dominoes(option.dominoes)):
                reasons[option] = why
    else:
        by_the_book = rule_of_thumb(view)
        for domino in (*by_the_book, *view.legal):
            why = reason_for_play(view, domino)
            if domino in by_the_book or why.code in AGAINST_A_MOON:
                reasons[Option(to_bits([domino]), None)] = why
        if view.points_left:
            for_the_moon = [option for option in ordinary_options(view) if option.role]
            reasons |= dict.fromkeys(for_the_moon, reason_for_moon(view))
    best = best_option(view, list(reasons), seed, work)
    return Hint(to_dominoes(best.dominoes), reasons[best])


def rule_of_thumb(view: SeatView) -> Dominoes:
    """The plays that a beginner is taught to choose from. A hint leaves them only over a moon.

    Lead low. Follow high on a clean first trick, and otherwise duck as high as you can, a sister
    first. Playing last to a trick with no points, you may also take it with your highest. If you
    can't duck, play low, or high when the trick is yours anyway. Slough the most points, or else a
    high one.
    """
    plain = tuple(domino for domino in view.legal if domino not in SISTERS) or view.legal
    if not view.trick.plays:
        return _narrowed(
            _ends(plain, min),
            lambda domino: sight.higher(view, domino) > 0,
            lambda domino: sight.higher(view, domino) >= sight.lower(view, domino),
        )
    if sight.is_slough(view, view.legal[0]):
        if sisters := tuple(domino for domino in view.legal if domino in SISTERS):
            return sisters
        return _narrowed(
            _ends(view.legal, max),
            lambda domino: domino.points > 0,
            lambda domino: sight.lower(view, domino) > 0,
            lambda domino: sight.lower(view, domino) >= sight.higher(view, domino),
        )
    is_free = view.trick.number == 1 and view.rules.first_trick_is_clean
    if is_free or sight.is_sure_to_win(view, min(view.legal)):
        return (max(plain),)
    [careful], highest = careful_move(view), max(plain)
    costs_nothing = sight.is_last(view) and not view.trick.points + highest.points
    if costs_nothing and careful not in SISTERS and sight.goes_ahead(view, highest):
        return careful, highest
    return (careful,)


def _ends(dominoes: Dominoes, end: Callable[[list[Domino]], Domino]) -> Dominoes:
    suits = sorted({domino.suit for domino in dominoes}, reverse=True)
    return tuple(end([domino for domino in dominoes if domino.suit == suit]) for suit in suits)


def _narrowed(dominoes: Dominoes, *wishes: Callable[[Domino], bool]) -> Dominoes:
    """Wishes apply in order, and one that would leave nothing is waived."""
    for wish in wishes:
        dominoes = tuple(filter(wish, dominoes)) or dominoes
    return dominoes
