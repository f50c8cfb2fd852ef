"""Builds players, games and positions through the real services."""

import itertools
import random
from contextlib import contextmanager

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import User
from games.bots.careful import careful_move
from games.engine.dominoes import high_to_low, read_dominoes
from games.engine.rounds import RoundState
from games.engine.rules import STANDARD_RULES, FirstTrick, Moon, Passing, Rules
from games.engine.scoring import STANDARD_ENDING
from games.engine.sizes import TABLE_SIZES
from games.models import Game, Notice, Seat
from games.notifications.delivery import deliver
from games.records import Record
from games.selectors.rounds import load_round
from games.selectors.tables import player_table
from games.services import computers, turns
from games.services.demo import start_from_record
from games.services.errors import RefusedError

PASSWORD = "double-nine-set"
EVERY_MIX = list(itertools.starmap(Rules, itertools.product(Moon, Passing, FirstTrick)))
_numbers = itertools.count(1)


def make_user(name=None, verified=True, **fields):
    # Another process may have made users here already.
    taken = User.objects.filter
    number = next(n for n in _numbers if not taken(email=f"player{n}@example.test").exists())
    email = fields.pop("email", f"player{number}@example.test")
    # Or a browser's report of its zone would make a test depend on the time of day.
    fields.setdefault("quiet_choice", User.QuietChoice.CHOSEN)
    fields.setdefault("is_beginner", False)
    user = User.objects.create_user(email, PASSWORD, name=name or f"Player {number}", **fields)
    EmailAddress.objects.create(user=user, email=user.email, verified=verified, primary=True)
    return user


@contextmanager
def refused(code, kind=RefusedError, **params):
    """`with refused("not_host"):` expects that refusal, with `params` among its own."""
    with pytest.raises(kind) as caught:
        yield
    assert caught.value.code == code
    assert {name: caught.value.params[name] for name in params} == params
    assert str(caught.value)


def announced(game):
    """The codes of a game's announcements, in order."""
    facts = game.chat.filter(is_announcement=True).order_by("number").values_list("fact", flat=True)
    return [fact["code"] for fact in facts]


def dealt_round(players=4, seed=0, number=1, rules=STANDARD_RULES):
    size = TABLE_SIZES[players]
    shuffled = random.Random(seed).sample(size.dominoes, len(size.dominoes))
    return RoundState.start(number, size.deal(shuffled), rules)


def random_round(players=4, seed=0, plays=None, number=1, rules=STANDARD_RULES):
    """A round after random passes and `plays` random plays, or all of them."""
    state, chance = dealt_round(players, seed, number, rules), random.Random(seed)
    for seat in state.awaited if state.is_passing else ():
        state = state.choose_pass(seat, chance.sample(state.hands[seat], state.size.pass_count))
    while not state.is_over and state.play_count != plays:
        state = state.play(state.turn, chance.choice(state.legal_plays()))
    return state


def rigged_round(*hands, plays="", players=4):
    """Round 1 after its pass, where seat n holds `hands[n]` ("9-3 8-2") and the rest is filled in.

    Spare dominoes are given out from the top of the set down, starting with seat 0.
    """
    size = TABLE_SIZES[players]
    held = [list(read_dominoes(hand)) for hand in (*hands, *[""] * (players - len(hands)))]
    spare = [domino for domino in size.dominoes if not any(domino in hand for hand in held)]
    for hand in held:
        hand += [spare.pop() for _ in range(size.hand_size - len(hand))]
    passes = [high_to_low(held[(seat + 1) % players][: size.pass_count]) for seat in range(players)]
    deal = [[*held[seat][size.pass_count :], *passes[seat]] for seat in range(players)]
    state = RoundState.restore(1, deal, passes, [])
    for domino in read_dominoes(plays):
        state = state.play(state.turn, domino)
    return state


def reshuffle_hidden(state, seat, seed=0):
    """The same round for `seat`, with the dominoes that it can't see moved between the others.

    Only dominoes of one suit and equal points trade places, so every play made stays legal.
    """
    known = {*state.deal[seat], *state.received(seat), *(play.domino for play in state.plays)}
    hidden = [domino for domino in state.size.dominoes if domino not in known and domino != (6, 0)]
    swap, chance = {}, random.Random(seed)
    for kind in sorted({(domino.suit, domino.points) for domino in hidden}):
        alike = [domino for domino in hidden if (domino.suit, domino.points) == kind]
        swap |= zip(alike, chance.sample(alike, len(alike)), strict=True)
    deal, passes = (
        [high_to_low(swap.get(domino, domino) for domino in each) for each in part]
        for part in (state.deal, state.passes)
    )
    return RoundState.restore(state.number, deal, passes, state.plays, state.rules)


def start_game(*rounds, players=4, bots=0, ending=STANDARD_ENDING, users=None, **user_fields):
    """A game at the end of `rounds`, or at a seeded first pass. Returns it and its people."""
    rounds = rounds or (dealt_round(players),)
    seats = len(rounds[0].deal)
    users = users or [make_user(f"Player {n + 1}", **user_fields) for n in range(seats - bots)]
    names = [f"Computer {n + 1}" for n in range(seats - len(users))]
    record = Record((*map(str, users), *names), ending, rounds, rounds[0].rules)
    return Game.objects.get(pk=start_from_record(record, users, names)), users


def state_of(game):
    game.refresh_from_db()
    return load_round(game.pk, game.round_number).state


def awaited_users(game):
    seats = Seat.objects.filter(game=game, awaited_round__isnull=False).select_related("user")
    return [seat.user for seat in seats if seat.is_played_by_person]


def move(game, user, dominoes=None, **options):
    """Answer the open decision with `dominoes` ("9-3"), or as a careful beginner would."""
    view = player_table(game.pk, user.pk).me.view
    chosen = careful_move(view) if dominoes is None else read_dominoes(dominoes)
    turns.make_move(game.pk, user, view.decision, chosen, **options)
    return chosen


def run_computers():
    """Do the thinking that a worker would."""
    while seat := Seat.objects.filter(think_at__lte=timezone.now()).first():
        computers.think(seat.pk)


def deliver_notices():
    """Do the sending that a worker would."""
    due = Notice.objects.filter(status=Notice.Status.PENDING, due_at__lte=timezone.now())
    for key in due.order_by("pk").values_list("key", flat=True):
        deliver(key)


def play_on(game, until=lambda game: False):
    """Play carefully for everyone until the game stops or `until(game)` holds."""
    while True:
        run_computers()
        game.refresh_from_db()
        if game.status != Game.Status.PLAYING or until(game):
            return
        move(game, awaited_users(game)[0])


# Player 1 has taken both sisters, and is to lead.
SISTERS = rigged_round(
    "6-6 9-9 8-8 9-8 9-6 9-5 9-4 9-3 9-2",
    "6-0 9-7 8-7",
    "6-1 9-1 9-0 8-1",
    "6-2 2-0 8-0",
    plays="6-0 6-1 6-2 6-6  9-9 9-7 9-1 2-0  8-8 8-7 8-1 8-0",
)
