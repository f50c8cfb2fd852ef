import random
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.dominoes import OPENER, Domino, read_dominoes
from games.engine.errors import IllegalMoveError, Reason
from games.engine.rounds import RoundState
from games.engine.rules import Moon, Rules
from games.engine.scoring import STANDARD_ENDING, Ending, round_scores, winners
from games.engine.sizes import TABLE_SIZES
from games.engine.views import seat_view
from tests.helpers import EVERY_MIX, dealt_round, random_round, reshuffle_hidden, rigged_round

SISTERS = {Domino(8, 7), Domino(9, 7)}
table_sizes = st.sampled_from(list(TABLE_SIZES))
every_mix = pytest.mark.parametrize(
    "rules", EVERY_MIX, ids=lambda rules: "-".join(rules.written.values())
)
mixes = st.sampled_from(EVERY_MIX)


def allowed_by_the_rule_book(state, broken):
    """The rules again, written as they are told and sharing no code with the engine."""
    hand, plays = set(state.hands[state.turn]), state.trick.plays
    sevens = {domino for domino in hand if domino.suit == 7}
    if not plays:
        return {OPENER} if not state.tricks else hand if broken else (hand - sevens) or hand
    if following := {domino for domino in hand if domino.suit == plays[0].domino.suit}:
        return following
    anything_goes = state.tricks or state.rules.first_trick == "any"
    return hand if anything_goes else (hand - sevens - SISTERS) or hand


@every_mix
@pytest.mark.parametrize("players", TABLE_SIZES)
def test_random_rounds_keep_every_rule(players, rules):
    chance, first = random.Random(players), 1 + 170 * EVERY_MIX.index(rules)
    for number in range(first, first + 170):
        state, broken = random_round(players, number, 0, number, rules), False
        while not state.is_over:
            legal, led = state.legal_plays(), state.trick.led_suit
            assert set(legal) == allowed_by_the_rule_book(state, broken)
            domino = chance.choice(legal)
            broken = broken or domino in SISTERS or (domino.suit == 7 and led != 7)
            state = state.play(state.turn, domino)
            assert state.sevens_broken == broken
        assert sorted(play.domino for play in state.plays) == list(state.size.dominoes)
        after_a_moon = 25 * (players - 1) if rules.moon == "add" else -25
        assert sum(state.scores) == (after_a_moon if 25 in state.taken else 25)
        for trick, following in zip(state.tricks, state.tricks[1:], strict=False):
            best = max(domino for domino in trick.dominoes if domino.suit == trick.led_suit)
            assert following.plays[0].seat == trick.plays[trick.dominoes.index(best)].seat


@given(table_sizes, st.integers(), st.integers(0, 55), st.integers(1, 7), mixes)
def test_restoring_a_round_equals_playing_it(players, seed, plays, number, rules):
    state = random_round(players, seed, plays, number, rules)
    assert RoundState.restore(number, state.deal, state.passes, state.plays, rules) == state


@given(table_sizes, st.integers(), st.integers(0, 50), mixes)
def test_only_listed_plays_are_accepted(players, seed, plays, rules):
    state = random_round(players, seed, plays, rules=rules)
    for domino in set(state.size.dominoes) - set(state.legal_plays()):
        with pytest.raises(IllegalMoveError):
            state.play(state.turn, domino)


@given(table_sizes, st.integers(), st.integers(0, 50), mixes)
def test_a_view_ignores_what_its_seat_cannot_see(players, seed, plays, rules):
    state, totals = random_round(players, seed, plays, rules=rules), (0,) * players
    view = seat_view(state, 1, totals, STANDARD_ENDING)
    assert seat_view(reshuffle_hidden(state, 1, seed), 1, totals, STANDARD_ENDING) == view


@every_mix
@pytest.mark.parametrize("players", TABLE_SIZES)
def test_the_pass_goes_where_the_rules_say(players, rules):
    for number in range(1, 2 * players + 1):
        distance = {"rotate": number % players, "left": 1, "none": 0}[rules.passing]
        assert dealt_round(players, number=number, rules=rules).is_passing == bool(distance)
        state = random_round(players, plays=0, number=number, rules=rules)
        for seat, passed in enumerate(state.passes):
            assert set(passed) <= set(state.hands[(seat + distance) % players])
        assert OPENER in state.hands[state.turn]


def test_nobody_sees_a_pass_until_all_have_chosen_and_the_latest_stands():
    state = dealt_round(3)
    state = state.choose_pass(0, state.hands[0][:4]).choose_pass(0, state.hands[0][4:8])
    state = state.choose_pass(1, state.hands[1][:4])
    assert (state.received(1), state.hands, state.awaited) == ((), state.deal, (2,))
    assert state.choose_pass(2, state.hands[2][:4]).received(1) == state.deal[0][4:8]


def test_refusals_give_their_reason():
    passing, playing = dealt_round(), rigged_round("6-0")
    own, other = passing.hands[0], passing.hands[1]
    for reason, attempt in {
        Reason.WRONG_COUNT: lambda: passing.move(0, own[:2]),
        Reason.NAMED_TWICE: lambda: passing.move(0, own[:2] + own[:1]),
        Reason.NOT_IN_HAND: lambda: passing.move(0, other[:3]),
        Reason.STILL_PASSING: lambda: passing.play(0, own[0]),
        Reason.PASSING_CLOSED: lambda: playing.choose_pass(0, playing.hands[0][:3]),
        Reason.NOT_YOUR_TURN: lambda: playing.move(1, playing.hands[1][:1]),
        Reason.ROUND_OVER: lambda: random_round().move(0, read_dominoes("6-0")),
    }.items():
        with pytest.raises(IllegalMoveError) as refusal:
            attempt()
        assert refusal.value.reason == reason


def test_shooting_the_moon_gives_everyone_else_25():
    assert round_scores((0, 25, 0, 0)) == (25, 0, 25, 25)
    assert round_scores((1, 24, 0, 0)) == (1, 24, 0, 0)


def test_by_a_house_rule_the_shooter_takes_25_off():
    assert round_scores((0, 25, 0, 0), Rules(moon=Moon.SUBTRACT)) == (0, -25, 0, 0)
    assert round_scores((1, 24, 0, 0), Rules(moon=Moon.SUBTRACT)) == (1, 24, 0, 0)


def test_tied_players_share_the_win():
    assert winners((57, 79, 57)) == (0, 2)


def test_endings():
    noon = datetime(2030, 1, 1, 12, tzinfo=UTC)
    assert STANDARD_ENDING.is_reached((77, 0, 0), 4)
    assert not STANDARD_ENDING.is_reached((76, 76, 76), 40)
    assert Ending(rounds=2).is_reached((0, 0, 50), 2)
    assert not Ending(rounds=9).is_reached((0, 0, 200), 8)
    assert Ending(time=noon).is_reached((0, 0, 25), 1, noon)
    assert not Ending(time=noon).is_reached((0, 0, 200), 8, noon - timedelta(seconds=1))
    assert [Ending(time=noon).cutoff(number) for number in (1, 2)] == [None, noon]
    assert Ending(time=noon, finish_round=True).cutoff(2) is None
