"""Every reason is checked against the round with all its hands face up."""

from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.teaching.drawbacks import Drawback, drawback
from games.bots.teaching.hints import hint, rule_of_thumb
from games.bots.teaching.reasons import AGAINST_A_MOON, Why, reason_for_play
from games.engine.dominoes import BIG_SISTER, Domino, write_dominoes
from tests.games.bots.rounds import open_states, random_states, view_of, written_round
from tests.games.bots.test_search import HANDS, SEAT_0_TAKES_BOTH_SISTERS
from tests.helpers import EVERY_MIX

LITTLE_WORK = 1000
SISTERS = {Domino(8, 7), Domino(9, 7)}


def truth(state, move):
    me, domino, trick = state.awaited[0], move[0], state.trick
    out = {each for seat, hand in enumerate(state.hands) if seat != me for each in hand}
    rivals = [each for each in out if each.suit == domino.suit]
    follows = bool(trick.plays) and domino.suit == trick.led_suit
    best = trick.best if trick.plays else None
    return SimpleNamespace(
        state=state,
        me=me,
        move=move,
        domino=domino,
        hand=state.hands[me],
        kept=set(state.hands[me]) - set(move),
        out=out,
        suit=[each for each in state.hands[me] if each.suit == domino.suit],
        plain=[each for each in state.legal_plays() if each not in SISTERS],
        higher=sum(each > domino for each in rivals),
        lower=sum(each < domino for each in rivals),
        best=best and best.domino,
        winner=best and best.seat,
        pot=trick.points,
        leads=not trick.plays,
        sloughs=bool(trick.plays) and not follows,
        ducks=follows and domino < best.domino,
        beats=follows and domino > best.domino,
        last=len(trick.plays) == len(state.deal) - 1,
        has_all=lambda seat: state.taken[seat] == sum(state.taken) > 0,
        is_out=lambda sister, of=domino: sister in SISTERS & out and sister.suit == of.suit,
    )


def all_alike(t):
    legal = t.state.legal_plays()
    between = [d for d in (*t.out, *t.state.trick.dominoes) if min(legal) < d < max(legal)]
    return sum(t.state.taken) == 25 or (
        not between and len({(d.suit, d.points) for d in legal}) == 1
    )


def takes_anyway(t):
    lowest = min(t.suit)
    beaten = not t.last and any(d.suit == lowest.suit and d > lowest for d in t.out)
    return lowest > t.best and not beaten and t.domino == max(t.plain)


CLAIMS = {
    Why.NO_CHOICE: lambda t: t.state.legal_plays() == t.move,
    Why.ALL_ALIKE: all_alike,
    Why.MOON: lambda t, taken, left, unbeatable: (
        t.has_all(t.me)
        and (taken, left) == (t.state.taken[t.me], 25 - taken)
        and left > 0
        and unbeatable == sum(all(o.suit != d.suit or o < d for o in t.out) for d in t.hand)
    ),
    Why.PASSES_SISTER: lambda t, sister, guards: (
        sister in SISTERS & {*t.move}
        and guards == sum(d.suit == sister.suit and d.value < 7 for d in t.hand)
    ),
    Why.PASSES_CATCHER: lambda t, domino, sister: (
        domino in t.move and t.is_out(sister, domino) and domino > sister
    ),
    Why.PASSES_SUIT: lambda t, suit: suit in {d.suit for d in t.move} - {d.suit for d in t.kept},
    Why.PASSES_HIGH: lambda t: all(
        d > k for d in t.move for k in t.kept - SISTERS if k.suit == d.suit
    ),
    Why.LEADS_LOSER: lambda t, higher: t.leads and higher == t.higher > 0 == t.lower,
    Why.DRAWS_SISTER: lambda t, sister: t.leads and t.is_out(sister) and t.domino < sister,
    Why.LEADS_LOW: lambda t, higher, lower: t.leads and t.higher == higher >= lower == t.lower > 0,
    Why.LEADS_LAST_OF_SUIT: lambda t, suit: (
        t.leads and [d.suit for d in t.suit] == [suit] and t.higher + t.lower
    ),
    Why.LEADS_BEATABLE: lambda t, higher: t.leads and higher == t.higher > 0,
    Why.LEADS_WINNER: lambda t: t.leads and not t.higher,
    Why.GIVES_SISTER: lambda t, sister, best: (
        t.ducks and best == t.best and t.domino == sister in SISTERS
    ),
    Why.DUCKS_POINTS: lambda t, best, points: t.ducks and best == t.best and points == t.pot > 0,
    Why.DUCKS_SISTER_OUT: lambda t, best, sister: (
        t.ducks and best == t.best and t.is_out(sister) and not t.last
    ),
    Why.DUCKS: lambda t, best: t.ducks and best == t.best,
    Why.FIRST_TRICK_HIGH: lambda t: (
        not (t.state.tricks or t.sloughs or t.leads)
        and t.state.rules.first_trick == "clean"
        and t.domino == max(t.suit)
    ),
    Why.STOPS_MOON: lambda t, seat, points: (
        t.beats and t.winner == seat and t.has_all(seat) and points == t.pot + t.domino.points > 0
    ),
    Why.TAKES_CLEAN: lambda t: t.beats and t.last and not t.pot + t.domino.points,
    Why.TAKES_ANYWAY: takes_anyway,
    Why.UNDER_SISTER: lambda t, sister: (
        t.beats and not t.last and t.is_out(sister) and t.domino < sister
    ),
    Why.LOWEST_OVER: lambda t, best, higher: (
        min(t.suit) > best == t.best
        and t.domino == min(t.plain)
        and not t.last
        and higher == t.higher > 0
    ),
    Why.SPENDS_HIGH: lambda t, best: t.beats and best == t.best,
    Why.SPLITS_POINTS: lambda t, seat: (
        t.sloughs and t.domino.points and t.has_all(seat) and seat not in (t.winner, t.me)
    ),
    Why.WITHHOLDS_POINTS: lambda t, seat: (
        t.sloughs
        and t.has_all(seat)
        and seat == t.winner
        and not t.domino.points
        and any(d.points for d in t.hand)
    ),
    Why.SLOUGHS_POINTS: lambda t, points: t.sloughs and points == t.domino.points > 0,
    Why.SLOUGHS_CATCHER: lambda t, sister: t.sloughs and t.is_out(sister) and t.domino > sister,
    Why.SLOUGHS_LAST_OF_SUIT: lambda t, suit: (
        t.sloughs and [d.suit for d in t.suit] == [suit] and t.higher + t.lower
    ),
    Why.SLOUGHS_HIGH: lambda t, lower: (
        t.sloughs and t.domino == max(t.suit) and lower == t.lower > 0
    ),
    Why.SLOUGHS: lambda t: t.sloughs,
    Drawback.FEEDS_MOON: lambda t, seat: (
        t.has_all(seat) and t.winner == seat and not t.beats and t.pot + t.domino.points
    ),
    Drawback.OWN_SISTER: lambda t, sister: (t.leads or t.beats) and t.domino == sister in SISTERS,
    Drawback.TAKES_OWN_SISTER: lambda t, sister: (
        (t.leads or t.beats) and t.domino == sister in SISTERS and (t.last or not t.higher)
    ),
    Drawback.TAKES_POINTS: lambda t, points: t.beats and points == t.pot > 0,
    Drawback.OVER_SISTER: lambda t, sister: (
        (t.leads or t.beats) and not t.last and t.is_out(sister) and t.domino > sister
    ),
    Drawback.KEEPS_SISTER: lambda t, sister: (
        sister in t.kept & SISTERS and (sister.suit != t.best.suit or sister < t.best)
    ),
    Drawback.LEADS_INTO_VOID: lambda t, seat, suit: (
        t.leads and suit == t.domino.suit and all(d.suit != suit for d in t.state.hands[seat])
    ),
    Drawback.SURE_TO_WIN: lambda t: (t.leads or t.beats) and (t.last or not t.higher),
}


def holds(point, state, move):
    params = {
        name: Domino.parse(value) if isinstance(value, str) else value
        for name, value in point.params.items()
    }
    return CLAIMS[point.code](truth(state, move), **params)


def test_every_reason_and_drawback_is_true_and_comes_up():
    said = Counter()
    for seed in range(120):
        for state in random_states(3 + seed % 4, seed, 1, seed % 5 == 0, EVERY_MIX[seed // 4 % 12])[
            :-1
        ]:
            view = view_of(state)
            points = [(reason_for_play(view, each), (each,)) for each in view.legal]
            for played in view.legal[1:]:
                points.append((drawback(view, played, view.legal[0]), (played,)))
                points.append((drawback(view, view.legal[0], played), view.legal[:1]))
            if view.is_passing or view.moon_threat == view.seat:
                given = hint(view, seed, LITTLE_WORK)
                points.append((given.why, given.move))
            for point, move in points:
                if point:
                    assert holds(point, state, move), (point, move, view)
                    said[point.code] += 1
    assert set(said) == {*Why, *Drawback}


@given(open_states, st.integers())
def test_a_hint_is_legal_true_and_by_the_book_unless_a_moon_is_on(state, seed):
    view = view_of(state)
    given = hint(view, seed, LITTLE_WORK)

    assert view.allows(given.move)
    assert holds(given.why, state, given.move)
    assert given == hint(view, seed, LITTLE_WORK)
    if given.why.code in (Why.MOON, *AGAINST_A_MOON):
        assert view.moon_threat is not None
    elif not view.is_passing:
        assert given.move[0] in rule_of_thumb(view)


OPENING = "6-0 6-6 6-1 6-2"
NINES = ["6-0 9-2 9-3", "6-6 9-0 9-5 9-9", "6-1 9-1 9-4 9-8", "6-2 9-6 9-7"]


@pytest.mark.parametrize(
    ("plays", "move", "why"),
    [
        ("9-5", "9-4", Why.DUCKS_SISTER_OUT.of(best=Domino(9, 5), sister=BIG_SISTER)),
        ("9-0", "9-1", Why.LOWEST_OVER.of(best=Domino(9, 0), higher=6)),
    ],
)
def test_a_hint_in_a_plain_position(plays, move, why):
    given = hint(view_of(written_round(NINES, f"{OPENING} {plays}")), 0)

    assert (write_dominoes(given.move), given.why) == (move, why)


def test_a_hint_stops_a_moon_and_says_so():
    plays = f"6-0 6-1 6-2 6-3 6-4 6-6 {SEAT_0_TAKES_BOTH_SISTERS} 7-7 7-0 7-1 7-2 7-3 7-4"
    given = hint(view_of(written_round(HANDS, f"{plays} 5-3 7-5 7-6 5-0 5-1")), 0)

    assert (write_dominoes(given.move), given.why) == ("5-5", Why.STOPS_MOON.of(seat=0, points=2))


def test_a_hint_goes_on_with_a_moon_that_is_there_for_the_taking():
    hands = [
        "6-6 9-9 8-8 7-7 7-6 5-5 4-4 3-3 2-0",
        "6-0 9-7 8-7",
        *HANDS[2:5],
        "6-4 9-4 8-3 7-4 2-2",
    ]
    hands[2] = "6-1 9-1 8-0 7-1"
    state = written_round(hands, f"6-0 6-1 6-2 6-3 6-4 6-6 {SEAT_0_TAKES_BOTH_SISTERS}")
    given = hint(view_of(state), 0)

    assert given.why == Why.MOON.of(taken=17, left=8, unbeatable=5)
    assert given.move != (Domino(2, 0),)
