import random
import re
from dataclasses import replace

import pytest

from games.engine.dominoes import Domino, read_dominoes
from games.engine.plans import Plan, orders_are_paused, queue_trick
from games.engine.scoring import STANDARD_ENDING
from games.engine.views import seat_view
from games.selectors.tables import player_table
from games.services import plans
from games.voice.plans import caveats, read_back
from tests.helpers import SISTERS, move, random_round, refused, rigged_round, start_game, state_of
from tests.mailboxes import only_mail
from tests.table_pages import Visitor


def set_plan(game, user, **parts):
    plans.change_plan(game.pk, user, 1, lambda _: Plan(**parts))


def told(game, user):
    """What the page says, and the turn mail."""
    return Visitor(user, game).read(), " ".join(only_mail(user).body.split())


@pytest.mark.django_db
def test_a_queued_domino_is_said_to_be_played_under_a_moon_threat_and_is():
    game, users = start_game(SISTERS, auto_play=False)
    queued = max(tile for tile in SISTERS.hands[1] if not tile.points)
    set_plan(game, users[1], queued=queued, queued_trick=4, duck=True)
    page = Visitor(users[1], game).read()
    assert f"{queued} is played if it fits" in page
    assert "the rest of your plan is on hold" in page
    move(game, users[0], "9-2")
    assert queued in state_of(game).trick.dominoes


@pytest.mark.django_db
def test_a_queued_domino_that_no_longer_fits_says_why():
    state = rigged_round("6-0 6-6 5-5", "6-1 5-1 5-2 9-9", "6-2", "6-3 6-4 6-5")
    for tile in read_dominoes("6-0 6-1 6-2 6-3"):
        state = state.play(state.turn, tile)
    game, users = start_game(state, auto_play=False)
    led = next(tile for tile in state.legal_plays() if tile.suit == 6)
    set_plan(game, users[0], queued=Domino(5, 5), queued_trick=2)
    assert "can’t play" not in Visitor(users[0], game).read()
    move(game, users[3], str(led))
    for words in told(game, users[0]):
        assert "can’t play 5-5 to this trick. You must follow suit: 6s were led." in words


@pytest.mark.django_db
def test_a_planned_lead_that_does_not_fit_says_why():
    game, users = start_game(
        rigged_round("6-0", "6-6 7-3 5-5", "6-2", "6-3", plays="6-0"), auto_play=False
    )
    set_plan(game, users[1], lead=Domino(7, 3))
    for user, tile in zip(users[1:], ["6-6", "6-2", "6-3"], strict=True):
        move(game, user, tile)
    for words in told(game, users[1]):
        assert "can’t play 7-3 to this trick. A 7 can't be led until 7s are broken." in words


@pytest.mark.django_db
def test_a_plan_never_names_a_domino_in_the_pass():
    game, (me, *_) = start_game()
    hand = state_of(game).hands[0]

    def pass_on(tiles):
        move(game, me, " ".join(map(str, tiles)))
        return player_table(game.pk, me.pk).me.plan

    set_plan(game, me, lead=hand[0], follows=hand[1:2], sloughs=hand[2:5])
    assert pass_on(hand[:3]) == Plan(sloughs=hand[3:5])
    assert set(pass_on(hand[3:6]).dominoes).isdisjoint(hand[3:6])
    with refused("planned_but_passed", domino=str(hand[3])):
        set_plan(game, me, lead=hand[3])


def random_plan(view, chance):
    def some(most):
        return tuple(chance.sample(view.hand, min(chance.randint(0, most), len(view.hand))))

    plan = Plan(
        lead=next(iter(some(1)), None),
        follows=tuple({tile.suit: tile for tile in some(3)}.values()),
        sloughs=some(3),
        duck=chance.random() < 0.5,
    )
    if chance.random() < 0.4:
        return replace(plan, queued=chance.choice(view.hand), queued_trick=view.trick.number)
    return plan


def test_a_plan_does_what_its_words_say():
    """The words are read at any point of a trick, and checked when that seat's turn comes."""
    chance, met = random.Random(7), set()
    for seed in range(400):
        players = 3 + seed % 4
        state = random_round(players, seed, plays=chance.randrange(1, 45))
        views = [seat_view(state, seat, (0,) * players, STANDARD_ENDING) for seat in range(players)]
        early = chance.choice([view for view in views if queue_trick(view)])
        while state.turn != early.seat:
            state = state.play(state.turn, chance.choice(state.legal_plays()))
        now = seat_view(state, early.seat, early.totals, STANDARD_ENDING)
        for _ in range(5):
            plan = random_plan(early, chance)
            chosen = plan.choose(now)
            assert chosen is None or chosen in now.legal
            assert not chosen or plan.duck or str(chosen) in read_back(plan)
            for view in (early, now):
                words = caveats(plan, view)
                for name in re.findall(r"can’t play (\d-\d)", words):
                    met.add("unfit")
                    assert Domino.parse(name) not in now.legal
                if "on hold" in words:
                    met.add("held")
                    assert chosen in (None, plan.queued)
                if "is played if it fits" in words:
                    met.add("queued")
                    assert chosen == (plan.queued if plan.queued in now.legal else None)
                if "can’t duck" in words:
                    met.add("duck")
                    assert min(now.legal) > now.trick.best.domino
                assert ("on hold" in words) == (orders_are_paused(now) and plan.has_standing_orders)
            follows_suit = now.trick.plays and now.legal[0].suit == now.trick.led_suit
            applies = plan.duck if follows_suit else plan.sloughs if now.trick.plays else plan.lead
            if (plan.queued or applies) and not chosen:
                assert caveats(plan, now)
    assert met == {"unfit", "held", "queued", "duck"}
