"""The way in: a seat's view, a level and a seed give a move."""

from games.bots.bits import to_bits, to_dominoes
from games.bots.careful import careful_move
from games.bots.levels import Duty, Level
from games.bots.playouts import Role
from games.bots.positions import current_position
from games.bots.search import careful_search_move, search_move
from games.bots.styles import counter
from games.engine.dominoes import Dominoes
from games.engine.views import MOON_THREAT_POINTS, SeatView


def choose_move(view: SeatView, level: Level | Duty, seed: int) -> Dominoes:
    """One domino for a play, or the whole pass. The same view and seed give the same move."""
    if len(view.legal) == 1:
        return view.legal
    if level == Level.EASY or not view.points_left:
        return careful_move(view)
    if level == Level.MEDIUM:
        return role_move(
            view, Role(counter(view.players, view.rules), blocks_at=MOON_THREAT_POINTS)
        )
    if level == Duty.STAND_IN:
        return careful_search_move(view, seed)
    return search_move(view, seed)


def role_move(view: SeatView, role: Role) -> Dominoes:
    """The move that `role` makes by rule of thumb, with no search."""
    hand, style = to_bits(view.hand), role.style_for(view.seat, view.taken)
    if view.is_passing:
        return to_dominoes(style.choose_pass(hand, to_bits(view.unseen), view.size.pass_count))
    return to_dominoes(current_position(view).choice(style, hand))
