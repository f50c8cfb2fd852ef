"""Play safe for me, and the leads that are suggested with it."""

import random

import pytest

from games.engine.dominoes import Domino, read_dominoes
from games.engine.habit import Ask, drop_order, safe_play
from games.engine.leads import suggested_leads
from games.engine.plans import Plan
from games.engine.rules import FirstTrick, Rules
from games.engine.scoring import STANDARD_ENDING
from games.engine.sizes import TABLE_SIZES
from games.engine.tricks import Play, Trick
from games.engine.views import seat_view
from tests.helpers import EVERY_MIX, SISTERS, random_round, reshuffle_hidden, rigged_round

tile = Domino.parse


def view_of(state, seat=None):
    seat = state.turn if seat is None else seat
    return seat_view(state, seat, (0,) * len(state.deal), STANDARD_ENDING)


def positions(players):
    """Each turn of a seeded round under each mix of house rules. Seat 0 goes for moons."""
    for seed, rules in enumerate(EVERY_MIX):
        state, chance = random_round(players, seed, 0, rules=rules), random.Random(seed)
        while not state.is_over:
            yield state
            legal = state.legal_plays()
            greedy = drop_order(legal)[0] if state.turn else max(legal, key=lambda each: each.value)
            state = state.play(state.turn, greedy if seed % 2 else chance.choice(legal))


def someone_has_every_point(state):
    return max(state.taken) == sum(state.taken) >= 13


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_the_habit_sees_one_seat_plays_what_it_showed_and_asks_where_it_promised(players):
    outcomes = set()
    for state in positions(players):
        if not state.play_count:
            shown = [drop_order(hand) for hand in state.hands]
        seat, played = state.turn, safe_play(view_of(state), Plan())
        disguised = reshuffle_hidden(state, seat, seed=state.play_count)
        assert safe_play(view_of(disguised), Plan()) == played

        def stays_under(domino, state=state, seat=seat):
            return Trick(0, (*state.trick.plays, Play(seat, domino))).best.seat != seat

        safe = [each for each in shown[seat] if each in state.legal_plays() and stays_under(each)]
        if someone_has_every_point(state) or not state.trick.plays or not safe:
            assert isinstance(played, Ask)
        else:
            assert played == safe[0]
        outcomes.add(played if isinstance(played, Ask) else Domino)
    assert outcomes == {Domino, Ask.LEAD, Ask.MOON, Ask.NOTHING_LOWER}


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_suggested_leads_come_from_one_seat_and_could_lose_the_trick(players):
    suggested = 0
    for state in positions(players):
        seat = (state.turn + 1) % players
        view = view_of(state, seat)
        if not (leads := suggested_leads(view, Plan())):
            continue
        suggested += 1
        assert suggested_leads(view_of(reshuffle_hidden(state, seat), seat), Plan()) == leads
        assert len(set(leads)) == len(leads) <= min(2, len(view.hand) - 1)
        assert not someone_has_every_point(state)
        for lead in leads:
            assert lead in view.hand
            assert lead.points <= 1
            assert any(rival.suit == lead.suit and rival > lead for rival in view.unseen)
    assert suggested > 100


def test_the_drop_order():
    order = read_dominoes("9-7 8-7 9-9 9-8 7-6 7-0 5-5 9-6 9-0")
    assert drop_order(sorted(order)) == order


def test_it_asks_the_shooter_too():
    state = SISTERS.play(0, tile("9-2"))
    assert safe_play(view_of(SISTERS), Plan()) is safe_play(view_of(state), Plan()) is Ask.MOON


NO_SIXES = "9-7 9-9 7-0 9-1 9-2 9-3 9-4 5-1 5-2 5-3 4-1 4-2 4-3"


@pytest.mark.parametrize(("rule", "dropped"), [(FirstTrick.CLEAN, "9-9"), (FirstTrick.ANY, "9-7")])
def test_it_follows_the_house_rule_for_the_first_trick(rule, dropped):
    state = rigged_round("6-0", NO_SIXES, plays="6-0")
    state = state.restore(1, state.deal, state.passes, state.plays, Rules(first_trick=rule))
    assert safe_play(view_of(state), Plan()) == tile(dropped)


def test_it_gives_way_to_a_plan_for_this_turn_even_one_that_does_not_fit():
    view = view_of(rigged_round("6-0", NO_SIXES, plays="6-0"))
    assert safe_play(view, Plan(sloughs=(tile("9-7"),))) is Ask.PLANNED
    assert safe_play(view, Plan(lead=tile("5-1"), follows=(tile("9-1"),))) == tile("9-9")


def test_a_players_own_lead_is_kept_and_a_full_plan_gets_no_suggestion():
    view = view_of(rigged_round("6-0", "6-1", NO_SIXES, plays="6-0"), 2)
    first, second = suggested_leads(view, Plan(lead=tile("9-9")))
    assert first == tile("9-9")
    assert suggested_leads(view, Plan(lead=first, next_lead=second)) == ()


def test_the_second_lead_moves_up_once_the_first_is_gone():
    plan = Plan(lead=tile("9-9"), next_lead=tile("9-2"))
    assert plan.remaining(view_of(SISTERS)) == Plan(lead=tile("9-2"))
    assert Plan(lead=tile("9-3"), next_lead=tile("9-2")).choose(view_of(SISTERS)) == tile("9-3")
