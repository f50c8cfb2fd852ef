"""A seeded random walk over the services, checking after each step that nothing stalls."""

import random
from contextlib import suppress
from datetime import time, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.engine.plans import Plan, queue_trick
from games.engine.scoring import Ending
from games.models import Game, Notice, Seat
from games.selectors.audit import fault_in_game
from games.selectors.tables import player_table
from games.services import absence, account_deletion, computers, lobby, plans, turns
from games.services.errors import RefusedError
from games.sweep import sweep
from tests.helpers import (
    awaited_users,
    dealt_round,
    deliver_notices,
    make_user,
    move,
    run_computers,
    start_game,
)

SEEDS = 6
STEPS = 150


class Walk:
    def __init__(self, seed, clock):
        self.chance, self.clock = random.Random(seed), clock
        players = self.chance.randint(3, 6)
        users = [self.newcomer() for _ in range(self.chance.randint(1, 3))]
        soon = timezone.now() + timedelta(days=60)
        ending = self.chance.choice([Ending(points=77), Ending(rounds=2), Ending(time=soon)])
        self.game, _ = start_game(dealt_round(players, seed), ending=ending, users=users)
        if self.chance.random() < 0.25:
            Game.objects.update(turn_limit=None)
            Seat.objects.update(deadline=None, warn_at=None)

    def newcomer(self):
        quiet = {"quiet_start": time(22), "quiet_end": time(7)}
        return make_user(
            turn_mail=self.chance.choice(["each", "each", "digest"]),
            auto_play=self.chance.random() < 0.7,
            **self.chance.choice([quiet, {}]),
        )

    def step(self):
        """Workers run only as steps of their own, so that anything can come in between."""
        game_id, chance = self.game.pk, self.chance
        seats = list(self.game.seats.select_related("user"))
        people = [seat.user for seat in seats if seat.user]
        if not people:
            with suppress(RefusedError):
                self.take_over()
            run_computers()
            return
        user, other = chance.choice(people), chance.choice(seats).pk
        until = timezone.now() + timedelta(days=chance.randint(1, 20))
        weights, acts = zip(
            (30, self.move),
            (25, run_computers),
            (10, deliver_notices),
            (14, self.wait),
            (1, lambda: self.clock.run_after_outage(days=3)),
            (5, lambda: self.plan(user)),
            (3, lambda: absence.go_away(game_id, user, chance.choice(list(Seat.Away)), until)),
            (6, lambda: absence.come_back(game_id, user)),
            (1, lambda: absence.pause(game_id, user)),
            (6, lambda: absence.resume(game_id, user)),
            (2, lambda: absence.call_stand_in(game_id, user, other)),
            (0.5, lambda: absence.agree_to_end(game_id, user)),
            (2, lambda: absence.decline_to_end(game_id, user)),
            (1, lambda: absence.leave_seat(game_id, user)),
            (0.5, lambda: account_deletion.delete_account(user)),
            (3, self.take_over),
            (2, lambda: turns.nudge(game_id, user, other)),
            (2, lambda: computers.ask_for_hint(game_id, user)),
            strict=True,
        )
        with suppress(RefusedError):
            chance.choices(acts, weights)[0]()

    def move(self):
        for user in awaited_users(self.game)[:1]:
            move(self.game, user)

    def wait(self):
        self.clock.set(timezone.now() + timedelta(hours=self.chance.choice([1, 13, 40, 200])))
        sweep()

    def plan(self, user):
        view = player_table(self.game.pk, user.pk).me.view
        if view.hand:
            first, second, third = self.chance.choices(view.hand, k=3)
            trick = 0 if view.is_awaited else queue_trick(view) or 0
            plan = Plan(first if trick else None, trick, second, sloughs=(third,), duck=True)
            plans.change_plan(self.game.pk, user, view.round_number, lambda _: plan)

    def take_over(self):
        if seat := self.game.seats.exclude(offer_token=None).first():
            lobby.join(seat.offer_token, self.newcomer())

    def check(self):
        game = Game.objects.get(pk=self.game.pk)
        seats = list(game.seats.select_related("user"))
        assert not Notice.objects.exclude(last_error="").exists()
        if game.is_under_way:
            times = [at for s in seats for at in (s.deadline, s.warn_at, s.remind_at, s.away_until)]
            assert all(game.due_at and game.due_at <= at for at in times if at)
        anyone_plays = any(seat.is_played_by_person or seat.successor_id for seat in seats)
        if game.status != Game.Status.PLAYING:
            assert not (game.paused_for_absence and anyone_plays)
            assert not any(seat.deadline or seat.think_at or seat.remind_at for seat in seats)
            return
        assert anyone_plays
        assert game.host_id in ([seat.user_id for seat in seats if seat.user] or [None])
        assert any(seat.decision for seat in seats)
        for seat in seats:
            if not seat.decision:
                assert not any((seat.deadline, seat.think_at, seat.hint))
            elif not seat.is_played_by_person or seat.out_of_time:
                assert seat.think_at
            else:
                assert seat.deadline or not game.turn_limit
                assert seat.away or is_told_once(seat)


def is_told_once(seat):
    live = Notice.objects.filter(user=seat.user).exclude(status=Notice.Status.DROPPED)
    if seat.user.turn_mail == User.TurnMail.DIGEST:
        return live.filter(kind=Notice.Kind.DIGEST, status=Notice.Status.PENDING).exists()
    if timezone.now() - seat.awaited_since > timedelta(days=29):  # Old notices are pruned.
        return True
    about = live.filter(
        round_number=seat.awaited_round,
        trick_number=seat.awaited_trick,
        created_at__gte=seat.awaited_since,
    )
    sent = about.filter(kind=Notice.Kind.TURN, status=Notice.Status.SENT)
    return about.exists() and sent.count() <= 1


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_run_of_events_stalls_a_game_or_leaves_a_player_untold(clock, monkeypatch, seed):
    for module in ("table", "flow"):
        monkeypatch.setattr(f"games.services.{module}.secure_random", random.Random(seed))
    walk = Walk(seed, clock)
    for _ in range(STEPS):
        # Time never stands still, and notices are told apart by when they were made.
        clock.set(timezone.now() + timedelta(seconds=1))
        walk.step()
        walk.check()
    deliver_notices()
    walk.check()
    assert not fault_in_game(walk.game.pk)
