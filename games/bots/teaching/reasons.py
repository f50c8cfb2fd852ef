"""What can truly be said for a move. The first thing that holds is the reason given."""

from dataclasses import dataclass, field
from enum import StrEnum

from games.bots.teaching import sight
from games.bots.teaching.sight import SISTERS
from games.engine.automatic import choices_are_alike
from games.engine.dominoes import Domino, Dominoes
from games.engine.views import SeatView


@dataclass(frozen=True)
class Point:
    """A thing to say, as it goes into JSON. A domino is written `9-3`, and `seat` is a position."""

    code: str
    params: dict[str, int | str] = field(default_factory=dict)


class Saying(StrEnum):
    def of(self, **params: int | Domino) -> Point:
        plain = {
            name: each if isinstance(each, int) else str(each) for name, each in params.items()
        }
        return Point(self.value, plain)


class Why(Saying):
    """Each has its parameters, and what it claims. "Out" means in another player's hand."""

    NO_CHOICE = "no_choice"
    """No other play is allowed."""
    ALL_ALIKE = "all_alike"
    """No legal play differs from another in what it can lead to."""
    MOON = "moon"
    """`taken`, `left`, `unbeatable`: you have every point so far, and this goes for the rest.
    Nothing that is out beats `unbeatable` of your dominoes, which may be none."""

    PASSES_SISTER = "passes_sister"
    """`sister`, `guards`: she goes, and you were dealt `guards` lower ones of her suit, or none."""
    PASSES_CATCHER = "passes_catcher"
    """`domino`, `sister`: it goes, and it beats that sister, who is out."""
    PASSES_SUIT = "passes_suit"
    """`suit`: all that you hold of it goes, so you can slough unless you are passed more."""
    PASSES_HIGH = "passes_high"
    """Each that goes is higher than all you keep of its suit, sisters aside."""

    LEADS_LOSER = "leads_loser"
    """`higher`: all that are out of its suit beat it, so someone else takes the trick."""
    DRAWS_SISTER = "draws_sister"
    """`sister`: she is out and beats it, so it can't win her, and may force her out."""
    LEADS_LOW = "leads_low"
    """`higher`, `lower`: of its suit that are out, some beat it, and no more than that don't."""
    LEADS_LAST_OF_SUIT = "leads_last_of_suit"
    """`suit`: it is your last of that suit, and others hold some."""
    LEADS_BEATABLE = "leads_beatable"
    """`higher`: that many of its suit are out and beat it."""
    LEADS_WINNER = "leads_winner"
    """Nothing that is out beats it, so it keeps the lead."""

    GIVES_SISTER = "gives_sister"
    """`sister`, `best`: she stays under the best so far, and goes to someone else."""
    DUCKS_POINTS = "ducks_points"
    """`best`, `points`: it stays under the best, in a trick that already holds points."""
    DUCKS_SISTER_OUT = "ducks_sister_out"
    """`best`, `sister`: it stays under the best, the suit's sister is out, and you aren't last."""
    DUCKS = "ducks"
    """`best`: it stays under the best, so the trick isn't yours."""
    FIRST_TRICK_HIGH = "first_trick_high"
    """It is your highest of the suit, and points may not be sloughed on this trick."""
    STOPS_MOON = "stops_moon"
    """`seat`, `points`: that seat has every point, and this beats it in a trick with points."""
    TAKES_CLEAN = "takes_clean"
    """You are last, and it takes a trick with no points."""
    TAKES_ANYWAY = "takes_anyway"
    """The trick is yours whatever you play, and this is your highest that is no sister."""
    UNDER_SISTER = "under_sister"
    """`sister`: it goes ahead, but under her, and she is out: if she is played, it doesn't win."""
    LOWEST_OVER = "lowest_over"
    """`best`, `higher`: all yours beat the best. It is the lowest that is no sister, you aren't
    last, and `higher` that are out beat it."""
    SPENDS_HIGH = "spends_high"
    """`best`: it beats the best now, and so can't win a later trick."""

    SPLITS_POINTS = "splits_points"
    """`seat`: that seat has every point, and this gives some to a trick that another is winning."""
    WITHHOLDS_POINTS = "withholds_points"
    """`seat`: that seat has every point and is winning the trick, and this keeps yours from it."""
    SLOUGHS_POINTS = "sloughs_points"
    """`points`: you can't follow, so its points go to someone else."""
    SLOUGHS_CATCHER = "sloughs_catcher"
    """`sister`: you can't follow, and it beats that sister, who is out."""
    SLOUGHS_LAST_OF_SUIT = "sloughs_last_of_suit"
    """`suit`: you can't follow, and it is your last of a suit that others hold."""
    SLOUGHS_HIGH = "sloughs_high"
    """`lower`: you can't follow, and it is your highest of its suit, above `lower` that are out."""
    SLOUGHS = "sloughs"
    """You can't follow, so it can't take the trick."""


AGAINST_A_MOON = (Why.STOPS_MOON, Why.SPLITS_POINTS, Why.WITHHOLDS_POINTS)


def reason_for_moon(view: SeatView) -> Point:
    unbeatable = sum(not sight.higher(view, domino) for domino in view.hand)
    return Why.MOON.of(taken=view.taken[view.seat], left=view.points_left, unbeatable=unbeatable)


def reason_for_pass(view: SeatView, passed: Dominoes) -> Point | None:
    """None for a pass that a teacher wouldn't give: one that keeps a higher domino of a suit."""
    kept = [domino for domino in view.hand if domino not in passed]
    plain = [domino for domino in passed if domino not in SISTERS]
    for domino in set(kept).difference(SISTERS):
        if any(gone.suit == domino.suit and gone < domino for gone in plain):
            return None
    for sister in SISTERS:
        if sister in passed:
            guards = sum(domino < sister for domino in sight.held(view, sister.suit))
            return Why.PASSES_SISTER.of(sister=sister, guards=guards)
    for domino in passed:
        if (out := sight.sister_out(view, domino.suit)) and domino > out:
            return Why.PASSES_CATCHER.of(domino=domino, sister=out)
    for domino in passed:
        if all(other.suit != domino.suit for other in kept):
            return Why.PASSES_SUIT.of(suit=domino.suit)
    return Why.PASSES_HIGH.of()


def reason_for_play(view: SeatView, domino: Domino) -> Point:
    """There is one for every legal play."""
    if len(view.legal) == 1:
        return Why.NO_CHOICE.of()
    if not view.points_left or choices_are_alike(view):
        return Why.ALL_ALIKE.of()
    if not view.trick.plays:
        return _for_lead(view, domino)
    if sight.is_slough(view, domino):
        return _for_slough(view, domino)
    if view.trick.number == 1 and view.rules.first_trick_is_clean and domino == max(view.legal):
        return Why.FIRST_TRICK_HIGH.of()
    return (
        _for_going_ahead(view, domino)
        if sight.goes_ahead(view, domino)
        else _for_duck(view, domino)
    )


def _for_lead(view: SeatView, domino: Domino) -> Point:
    higher, lower = sight.higher(view, domino), sight.lower(view, domino)
    if higher and not lower:
        return Why.LEADS_LOSER.of(higher=higher)
    if (sister := sight.sister_out(view, domino.suit)) and domino < sister:
        return Why.DRAWS_SISTER.of(sister=sister)
    if higher >= lower > 0:
        return Why.LEADS_LOW.of(higher=higher, lower=lower)
    if lower and sight.held(view, domino.suit) == (domino,):
        return Why.LEADS_LAST_OF_SUIT.of(suit=domino.suit)
    return Why.LEADS_BEATABLE.of(higher=higher) if higher else Why.LEADS_WINNER.of()


def _for_duck(view: SeatView, domino: Domino) -> Point:
    best = view.trick.best.domino
    if domino in SISTERS:
        return Why.GIVES_SISTER.of(sister=domino, best=best)
    if view.trick.points:
        return Why.DUCKS_POINTS.of(best=best, points=view.trick.points)
    if (sister := sight.sister_out(view, domino.suit)) and not sight.is_last(view):
        return Why.DUCKS_SISTER_OUT.of(best=best, sister=sister)
    return Why.DUCKS.of(best=best)


def _for_going_ahead(view: SeatView, domino: Domino) -> Point:
    best, points = view.trick.best, view.trick.points + domino.points
    plain = [each for each in view.legal if each not in SISTERS]
    if points and best.seat == sight.rival_shooter(view):
        return Why.STOPS_MOON.of(seat=best.seat, points=points)
    if sight.is_last(view) and not points:
        return Why.TAKES_CLEAN.of()
    if sight.is_sure_to_win(view, min(view.legal)) and domino == max(plain):
        return Why.TAKES_ANYWAY.of()
    if not sight.is_last(view) and (higher := sight.higher(view, domino)):
        if domino == min(plain) and min(view.legal) > best.domino:
            return Why.LOWEST_OVER.of(best=best.domino, higher=higher)
        if (sister := sight.sister_out(view, domino.suit)) and domino < sister:
            return Why.UNDER_SISTER.of(sister=sister)
    return Why.SPENDS_HIGH.of(best=best.domino)


def _for_slough(view: SeatView, domino: Domino) -> Point:
    shooter, winner = sight.rival_shooter(view), view.trick.best.seat
    if shooter is not None and domino.points and winner != shooter:
        return Why.SPLITS_POINTS.of(seat=shooter)
    if domino.points:
        return Why.SLOUGHS_POINTS.of(points=domino.points)
    if winner == shooter and any(each.points for each in view.legal):
        return Why.WITHHOLDS_POINTS.of(seat=winner)
    if (sister := sight.sister_out(view, domino.suit)) and domino > sister:
        return Why.SLOUGHS_CATCHER.of(sister=sister)
    held, lower = sight.held(view, domino.suit), sight.lower(view, domino)
    if len(held) == 1 and lower + sight.higher(view, domino):
        return Why.SLOUGHS_LAST_OF_SUIT.of(suit=domino.suit)
    return Why.SLOUGHS_HIGH.of(lower=lower) if lower and domino == max(held) else Why.SLOUGHS.of()
