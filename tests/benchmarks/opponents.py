"""Players for the benchmark that the hard level has no model of."""

from itertools import islice
from random import Random

from games.bots.beliefs import worlds
from games.bots.bits import BIT
from games.bots.careful import careful_move
from games.bots.playouts import Role, play_out
from games.bots.positions import current_position
from games.bots.styles import BEGINNERS
from games.engine.scoring import round_scores

SAMPLES = 20


def random_move(view, seed):
    if view.is_passing:
        return tuple(Random(seed).sample(view.hand, view.size.pass_count))
    return (Random(seed).choice(view.legal),)


def voider_move(view, seed):
    """Empties its short suits, takes clean tricks, and fights a moon from the first sister on."""

    def shortness(domino):
        return -sum(held.suit == domino.suit for held in view.hand)

    if view.is_passing:
        ranked = sorted(view.hand, key=lambda each: (each.points > 1, shortness(each), each.value))
        return tuple(ranked[-view.size.pass_count :])
    if not view.trick.plays:
        return (min(view.legal, key=lambda each: (each.points, each.value - shortness(each))),)
    best, following = view.trick.best, view.legal[0].suit == view.trick.led_suit
    plain = [domino for domino in view.legal if domino.points < 2]
    if plain and view.taken[best.seat] == sum(view.taken) >= 8:
        if following and view.trick.points and max(plain) > best.domino:
            return (max(plain),)
        return (min(plain, key=lambda each: (each.points, each.value - each.suit)),)
    if not following:
        return (max(view.legal, key=lambda each: (each.points, shortness(each), each.value)),)
    is_clean = len(view.trick.plays) == view.players - 1 and not view.trick.points
    return (max(plain),) if is_clean and plain == list(view.legal) else careful_move(view)


def sampler_move(view, seed):
    """Monte Carlo with no plan for the moon: a few guessed deals, played out by beginners."""
    if view.is_passing or len(view.legal) == 1:
        return careful_move(view)
    position, roles = current_position(view), [Role(BEGINNERS[0])] * view.players
    guesses = list(islice(worlds(view, Random(seed)), SAMPLES))

    def points_after(domino):
        bit, points = BIT[domino], 0
        for guess in guesses:
            hands = [hand & ~bit for hand in guess.hands]
            points += round_scores(play_out(position.after(bit), hands, roles))[view.seat]
        return points

    return (min(view.legal, key=points_after),)


STRANGERS = {"random": random_move, "voider": voider_move, "sampler": sampler_move}
