"""Rounds for the computer players' tests, made with the engine alone."""

from random import Random

from hypothesis import strategies as st

from games.engine.dominoes import read_dominoes
from games.engine.rounds import RoundState
from games.engine.rules import STANDARD_RULES
from games.engine.scoring import STANDARD_ENDING
from games.engine.sizes import TABLE_SIZES
from games.engine.views import seat_view
from tests.helpers import EVERY_MIX


def view_of(state, totals=None, ending=STANDARD_ENDING):
    return seat_view(state, state.awaited[0], totals or (0,) * len(state.deal), ending)


def random_states(players, seed, number=1, clumped=False, rules=STANDARD_RULES):
    """Every state of a round played at random, from the deal to the end.

    A clumped deal has long suits and many voids, where the rare rulings come up.
    """
    random, size = Random(seed), TABLE_SIZES[players]
    order = random.sample(size.dominoes, len(size.dominoes))
    deal = size.deal(order)
    if clumped:
        order.sort(key=lambda each: ((each.points and 10) or each.suit) + random.random() * 1.2)
        deal = [order[seat * size.hand_size :][: size.hand_size] for seat in range(players)]
    states = [RoundState.start(number, deal, rules)]
    while not (state := states[-1]).is_over:
        seat = state.awaited[0]
        if state.is_passing:
            move = random.sample(state.hands[seat], size.pass_count)
        else:
            move = [random.choice(state.legal_plays())]
        states.append(state.move(seat, move))
    return states


def rounds_under(rules):
    seeds, numbers = st.integers(0, 10**6), st.integers(1, 6)
    return st.builds(random_states, st.integers(3, 6), seeds, numbers, st.booleans(), rules)


rounds = rounds_under(st.sampled_from(EVERY_MIX))
open_states = rounds.flatmap(lambda states: st.sampled_from(states[:-1]))


def written_round(hands, plays="", number=None, rules=STANDARD_RULES):
    """A round with no pass, unless `number` gives one. Seats with short hands share the rest."""
    size = TABLE_SIZES[len(hands)]
    deal = [list(read_dominoes(hand)) for hand in hands]
    rest = [domino for domino in size.dominoes if not any(domino in hand for hand in deal)]
    while rest:
        min(deal, key=len).append(rest.pop())
    state = RoundState.start(number or size.players, deal, rules)
    for domino in read_dominoes(plays):
        state = state.play(state.turn, domino)
    return state


def redealt(state, hands):
    """The same round with `hands` held now. The engine checks every move again.

    The seat to act keeps what it passed and received; the other passes are made to fit.
    """
    players, me, count = len(hands), state.awaited[0], state.size.pass_count
    deal = [
        [*hand, *(play.domino for play in state.plays if play.seat == seat)]
        for seat, hand in enumerate(hands)
    ]
    passes = [deal[seat][:count] if chosen else [] for seat, chosen in enumerate(state.passes)]
    if state.pass_distance and not state.is_passing:
        received = [hand[:count] for hand in deal]
        received[me] = state.received(me)
        received[(me + state.pass_distance) % players] = state.passes[me]
        passes = [received[(seat + state.pass_distance) % players] for seat in range(players)]
        deal = [{*deal[seat]} - {*received[seat]} | {*passes[seat]} for seat in range(players)]
    assert {len(hand) for hand in deal} == {state.size.hand_size}
    assert {domino for hand in deal for domino in hand} == set(state.size.dominoes)
    again = RoundState.start(state.number, deal, state.rules)
    for seat, chosen in enumerate(passes):
        again = again.choose_pass(seat, chosen) if chosen else again
    for play in state.plays:
        again = again.play(*play)
    return again
