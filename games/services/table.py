"""A locked game in memory. Services change it, and `save` writes what changed."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from games.engine.dominoes import Domino, write_dominoes
from games.engine.errors import IllegalMoveError
from games.engine.rounds import RoundState
from games.engine.sizes import TABLE_SIZES
from games.engine.views import SeatView, seat_view
from games.models import ChatMessage, Game, Hand, Move, Notice, Round, Seat, Source
from games.selectors.rounds import StoredRound, load_round
from games.services.errors import RefusedError
from games.services.outbox import enqueue
from games.voice.facts import Fact
from games.voice.refusals import GameRefusal, against_the_rules

secure_random = secrets.SystemRandom()


class Table:
    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game = game
        self.seats = seats
        self.now = timezone.now()
        self.notices: list[Notice] = []
        self._moves: list[Move] = []
        self._round: StoredRound | None = None
        self._state: RoundState | None = None
        self._as_loaded: list[tuple[Model, dict[str, Any]]] = [
            (row, vars(row).copy()) for row in (game, *seats)
        ]

    @property
    def round(self) -> StoredRound:
        if self._round is None:
            self._round = load_round(self.game.pk, self.game.round_number)
        return self._round

    @property
    def state(self) -> RoundState:
        return self._state or self.round.state

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(seat.score for seat in self.seats)

    def view(self, seat: Seat) -> SeatView:
        return seat_view(self.state, seat.position, self.totals, self.game.ending)

    def seat_of(self, user: User) -> Seat:
        """To anyone without a seat, the game doesn't exist."""
        for seat in self.seats:
            if seat.user_id == user.pk:
                return seat
        raise Game.DoesNotExist

    def has_player(self, user: User) -> bool:
        return any(seat.user_id == user.pk for seat in self.seats)

    def seat_by_id(self, seat_id: int) -> Seat:
        for seat in self.seats:
            if seat.pk == seat_id:
                return seat
        raise RefusedError(GameRefusal.player_gone())

    def require_host(self, user: User) -> None:
        if self.seat_of(user).user_id != self.game.host_id:
            raise RefusedError(GameRefusal.not_host())

    def require_status(self, *allowed: Game.Status) -> None:
        if self.game.status not in allowed:
            raise RefusedError(_STATUS_REFUSALS[Game.Status(self.game.status)])

    def require_under_way(self) -> None:
        self.require_status(Game.Status.PLAYING, Game.Status.PAUSED)

    def add_seat(self, seat: Seat) -> None:
        seat.save()
        self.seats.append(seat)
        self._as_loaded.append((seat, vars(seat).copy()))
        self.touch()

    def seat_in_order(self, seats: list[Seat]) -> None:
        """Fills a new game whose places are already drawn."""
        for position, seat in enumerate(seats):
            seat.game, seat.position = self.game, position
            self.add_seat(seat)

    def remove_seat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        self._as_loaded = [(row, loaded) for row, loaded in self._as_loaded if row is not seat]
        seat.delete()
        self.touch()

    def deal(self, hands: Iterable[Iterable[Domino]] | None = None) -> None:
        """Start the next round, with a fresh shuffle unless `hands` are given."""
        size = TABLE_SIZES[len(self.seats)]
        shuffled = secure_random.sample(size.dominoes, len(size.dominoes))
        self.game.round_number += 1
        state = RoundState.start(
            self.game.round_number, hands or size.deal(shuffled), self.game.rules
        )
        row = Round.objects.create(game=self.game, number=state.number)
        stored_hands = Hand.objects.bulk_create(
            Hand(round=row, position=position, dealt=write_dominoes(hand))
            for position, hand in enumerate(state.deal)
        )
        self._round = StoredRound(row.pk, state, tuple(hand.pk for hand in stored_hands))
        self._state = state

    def apply(self, seat: Seat, dominoes: Sequence[Domino], source: Source) -> None:
        """Answer the open decision for `seat`, if the engine allows it."""
        before = self.state
        try:
            self._state = before.move(seat.position, dominoes)
        except IllegalMoveError as error:
            raise RefusedError(against_the_rules(error)) from error
        hand_pk = self.round.hand_pks[seat.position]
        if before.is_passing:
            passed = write_dominoes(self._state.passes[seat.position])
            Hand.objects.filter(pk=hand_pk).update(passed=passed, pass_source=source)
        else:
            self._moves.append(
                Move(
                    round_id=self.round.pk,
                    hand_id=hand_pk,
                    position=before.play_count,
                    domino=str(dominoes[0]),
                    source=source,
                    made_at=self.now,
                )
            )
        # A change of pass is nobody else's business.
        if seat.position in before.awaited:
            self.touch()
        else:
            self.touch_own(seat)

    def touch(self) -> None:
        """Make open pages reload."""
        self.game.version += 1

    def touch_own(self, seat: Seat) -> None:
        """Make one player's open pages reload, unknown to anyone else."""
        seat.private_version += 1

    def say(self, author: User | None, text: str, is_announcement: bool = False) -> None:
        self._add_to_chat(ChatMessage(author=author, text=text, is_announcement=is_announcement))

    def report(self, subject: User | None, fact: Fact) -> None:
        """Put an `Announcement` about `subject` on record, in the chat."""
        self._add_to_chat(ChatMessage(author=subject, fact=fact.stored, is_announcement=True))

    def announce(self, subject: User | None, text: str) -> None:
        """Released, for words that are no `Announcement`. They go on from the subject's name."""
        self.say(subject, text, is_announcement=True)

    def _add_to_chat(self, message: ChatMessage) -> None:
        self.game.chat_count += 1
        message.game, message.number = self.game, self.game.chat_count
        message.save()
        self.touch()

    def save(self) -> None:
        Move.objects.bulk_create(self._moves)
        # Changed columns only: leases and reading marks are written without the lock.
        for row, loaded in self._as_loaded:
            changes = {
                name: value
                for name, value in vars(row).items()
                if not name.startswith("_") and value != loaded[name]
            }
            if changes:
                type(row)._default_manager.filter(pk=row.pk).update(**changes)
        enqueue(self.notices)


_STATUS_REFUSALS = {
    Game.Status.LOBBY: GameRefusal.not_started(),
    Game.Status.PLAYING: GameRefusal.already_started(),
    Game.Status.PAUSED: GameRefusal.game_paused(),
    Game.Status.FINISHED: GameRefusal.game_over(),
    Game.Status.CANCELLED: GameRefusal.game_cancelled(),
}
