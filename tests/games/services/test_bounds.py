"""Random histories of absence, pauses, votes, leaving and time-outs, held to docs/pace.md.

The test keeps its own account of each wait, and knows nothing of how the clocks store theirs.
"""

import random
from collections import defaultdict
from contextlib import suppress
from datetime import time, timedelta

import pytest
from django.utils import timezone

from games.engine.scoring import Ending
from games.models import Game, Invitation, Seat
from games.services import absence, ending, lobby, succession
from games.services.errors import RefusedError
from games.sweep import sweep
from games.voice.reader import reading_as
from games.voice.times import day, when, when_in_full
from tests.helpers import (
    awaited_users,
    dealt_round,
    make_user,
    move,
    random_round,
    run_computers,
    start_game,
)
from tests.mailboxes import CHOICES, new_mail
from tests.table_pages import Visitor, forms_of, text_of

LIMIT = timedelta(days=2)
ZONES = ("America/Los_Angeles", "Europe/Berlin", "Asia/Tokyo")
STEPS = 35


class History:
    def __init__(self, seed, clock):
        self.chance, self.clock = random.Random(seed), clock
        goal = Ending(time=clock.start + timedelta(days=45)) if seed % 2 else Ending(points=200)
        people = [self.newcomer() for _ in range(3)]
        rounds = random_round(4, seed), dealt_round(4, seed, number=2)
        self.game, _ = start_game(*rounds, ending=goal, users=people)
        self.on_the_clock = defaultdict(timedelta)
        self.waited_for = defaultdict(list)

    def newcomer(self):
        quiet = self.chance.choice([{}, {"quiet_start": time(22), "quiet_end": time(7)}])
        return make_user(time_zone=self.chance.choice(ZONES), auto_play=False, **quiet)

    def seats(self):
        self.game.refresh_from_db()
        return list(self.game.seats.select_related("user"))

    def step(self):
        chance, game_id, seats = self.chance, self.game.pk, self.seats()
        if not (people := [seat.user for seat in seats if seat.user]):
            return
        user = chance.choice(awaited_users(self.game) or people)
        anyone = chance.choice(people)
        until = timezone.now() + timedelta(days=chance.choice([1, 6, 13, 21]))
        weights, acts = zip(
            (5, lambda: [move(self.game, each) for each in awaited_users(self.game)[:1]]),
            (9, lambda: self.pass_time(timedelta(hours=chance.choice([5, 30, 60, 200])))),
            (1, lambda: self.clock.run_after_outage(days=2)),
            (5, lambda: absence.go_away(game_id, user, Seat.Away.WAIT, until)),
            (1, lambda: absence.go_away(game_id, anyone, Seat.Away.PLAY, until)),
            (3, lambda: absence.come_back(game_id, anyone)),
            (1, self.pause),
            (3, lambda: absence.resume(game_id, anyone)),
            (1, lambda: ending.agree_to_end(game_id, anyone, may_end=False)),
            (1, lambda: ending.decline_to_end(game_id, anyone)),
            (0.6, lambda: self.leave(anyone)),
            strict=True,
        )
        with suppress(RefusedError):
            chance.choices(acts, weights)[0]()
        run_computers()

    def pause(self):
        if host := self.game.host:
            absence.pause(self.game.pk, host)
            for wait in [wait for wait in self.on_the_clock if wait[0] != host.pk]:
                del self.on_the_clock[wait]

    def leave(self, user):
        seat, friend = self.game.seats.get(user=user), self.newcomer()
        is_invited = self.chance.random() < 0.5
        succession.leave_seat(self.game.pk, user, friend.email * is_invited, may_end=False)
        seat.refresh_from_db()
        token = Invitation.objects.get(email=friend.email).token if is_invited else seat.offer_token
        lobby.join(token, friend)

    def pass_time(self, duration):
        """With a worker that is never late."""
        end = timezone.now() + duration
        while (now := timezone.now()) < end:
            seats = self.seats()
            then = max(now, min(end, self.game.due_at or end))
            for seat in seats:
                self.count_wait(seat, now, then)
            self.clock.set(then)
            sweep()
            run_computers()
            self.check_mail()

    def count_wait(self, seat, now, then):
        if seat.away == Seat.Away.WAIT:
            self.waited_for[seat.pk].append((now, then))
            opens = then - timedelta(days=90)
            spans = [
                end - max(start, opens) for start, end in self.waited_for[seat.pk] if end > opens
            ]
            assert sum(spans, timedelta()) <= timedelta(weeks=3)
        elif seat.decision and seat.user and self.game.status == Game.Status.PLAYING:
            wait = seat.user_id, seat.decision
            self.on_the_clock[wait] += seat.user.quiet_hours.waking_between(now, then)
            assert self.on_the_clock[wait] <= LIMIT
            assert then <= seat.deadline

    def last_moment(self, seat):
        return min(seat.deadline, self.game.end_time or seat.deadline)

    def check_mail(self):
        seats = {seat.user.email: seat for seat in self.seats() if seat.user}
        for mail in new_mail():
            if CHOICES.search(mail.body):
                seat = seats[mail.to[0]]
                assert seat.decision
                with reading_as(seat.user):
                    assert when_in_full(self.last_moment(seat)) in " ".join(mail.body.split())

    def check_page(self):
        seats = self.seats()
        is_playing = self.game.status == Game.Status.PLAYING
        if not (people := [seat for seat in seats if seat.user]):
            return
        reader = self.chance.choice(people)
        page = Visitor(reader.user, self.game).look()
        assert ("move" in forms_of(page)) == bool(is_playing and reader.decision)
        for seat in people:
            is_awaited = is_playing and bool(seat.decision)
            if seat is not reader:
                assert (f"wait-{seat.pk}" in forms_of(page)) == is_awaited
            if is_awaited:
                with reading_as(reader.user):
                    until = day(seat.back_on) if seat.away else when(self.last_moment(seat))
                assert until in text_of(page)


@pytest.mark.parametrize("seed", range(4))
def test_no_turn_outlasts_its_bound_and_every_channel_agrees(clock, monkeypatch, seed):
    for module in ("table", "flow"):
        monkeypatch.setattr(f"games.services.{module}.secure_random", random.Random(seed))
    history = History(seed, clock)
    for _ in range(STEPS):
        history.step()
        history.check_mail()
        history.check_page()
    assert history.on_the_clock
