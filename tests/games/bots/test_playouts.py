"""The bit-set copy of the rules is held equal to the engine."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.bits import to_bits, to_dominoes
from games.bots.players import role_move
from games.bots.playouts import NEVER, Role, play_out
from games.bots.positions import current_position
from games.bots.styles import BEGINNERS, Erratic, counter
from tests.games.bots.rounds import rounds_under, view_of
from tests.helpers import EVERY_MIX

pytestmark = pytest.mark.parametrize("rules", EVERY_MIX)


def roles_for(players):
    styles = st.sampled_from([*BEGINNERS, counter(players)]) | st.integers(1, 10**9).map(Erratic)
    thresholds = st.sampled_from([0, 1, 13, NEVER])
    role = st.builds(Role, styles, thresholds, thresholds)
    return st.lists(role, min_size=players, max_size=players)


@settings(max_examples=15)
@given(data=st.data())
def test_a_position_agrees_with_the_engine_at_every_play(rules, data):
    for state in data.draw(rounds_under(st.just(rules)))[:-1]:
        if not state.is_passing:
            position = current_position(view_of(state))
            assert (position.turn, position.taken) == (state.turn, state.taken)
            assert position.live == sum(map(to_bits, state.hands))
            legal = position.legal(to_bits(state.hands[state.turn]))
            assert to_dominoes(legal) == state.legal_plays()


@settings(max_examples=15)
@given(data=st.data())
def test_a_playout_ends_as_the_engine_does_with_the_same_players(rules, data):
    states = [each for each in data.draw(rounds_under(st.just(rules)))[:-1] if each.plays]
    state = data.draw(st.sampled_from(states[:2]) | st.sampled_from(states))
    roles = data.draw(roles_for(len(state.deal)))
    hands = list(map(to_bits, state.hands))
    taken = play_out(current_position(view_of(state)), hands, roles)

    while sum(state.taken) < 25:
        state = state.move(state.turn, role_move(view_of(state), roles[state.turn]))

    assert taken == state.taken
    assert tuple(map(to_dominoes, hands)) == state.hands
