"""The table as one player, or a watcher, may see it. Pages and mail are drawn from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext

from games.bots.teaching.reasons import Point
from games.engine.dominoes import Domino, Dominoes, read_dominoes
from games.engine.plans import Plan
from games.engine.scoring import moon_shooter
from games.engine.tricks import Play, Trick
from games.engine.views import PublicView, SeatView, public_view, seat_view
from games.models import Game, Seat, Source
from games.selectors.hints import may_have_hint
from games.selectors.presence import present
from games.selectors.rounds import StoredRound, load_round
from games.selectors.seating import load_seating, seated_game
from games.selectors.stamps import stamp
from games.selectors.summaries import GameSummary, Player, summarize

_PRIVATE_SOURCES = (Source.AUTOMATIC, Source.PLAN, Source.HABIT)


class Mark(NamedTuple):
    """A point in a game: after this many plays of this round."""

    round: int
    plays: int


@dataclass(frozen=True)
class RoundStory:
    """A round's plays so far, the open trick included. `scores` is set once it is finished.

    `played_for` gives the `Source` of the viewer's own automatic, planned and safe plays,
    and of anyone's stand-in plays. It says nothing of the rest.
    """

    number: int
    tricks: tuple[Trick, ...]
    played_for: Mapping[Domino, str]
    stand_in_passes: tuple[int, ...]
    scores: tuple[int, ...] | None
    moon_shooter: int | None

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(play for trick in self.tricks for play in trick.plays)

    def tricks_after(self, mark: Mark, players: int) -> tuple[Trick, ...]:
        """The tricks that hold a play made after `mark`."""
        if mark.round < self.number:
            return self.tricks
        if mark >= (self.number, len(self.plays)):
            return ()
        return self.tricks[mark.plays // players :]


@dataclass(frozen=True)
class Me:
    """What is private to the viewer."""

    player: Player
    view: SeatView
    plan: Plan
    hint: Dominoes
    hint_is_coming: bool
    notes: str
    seen: Mark
    moved: Mark
    chat_read: int
    chat_mailed: int
    private_version: int = 0
    plan_stamp: str = ""
    # None until the habit has been taken or declined.
    plays_safe: bool | None = None
    plays_safe_everywhere: bool = False
    may_have_hint: bool = False
    # In a practice game, or in their first round on the site.
    is_learning: bool = False
    hint_reason: Point | None = None

    @property
    def notes_stamp(self) -> str:
        return stamp(self.notes)


@dataclass(frozen=True)
class TableView:
    """`me` is None for a watcher. In a finished game, `round` is the last one dealt."""

    game: GameSummary
    round: PublicView
    story: RoundStory
    me: Me | None
    # The other seats whose players are at the table and show it. Watchers aren't told.
    present: frozenset[int] = frozenset()

    @property
    def viewer(self) -> int | None:
        """The viewer's seat."""
        return self.me.player.position if self.me else None

    @property
    def names(self) -> list[str]:
        """In seat order, with the viewer as "You"."""
        viewer, you = self.viewer, gettext("You")
        return [you if each.position == viewer else each.name for each in self.game.players]

    @property
    def mark(self) -> Mark:
        return Mark(self.story.number, len(self.story.plays))

    @property
    def is_my_move(self) -> bool:
        return self.me is not None and self.game.is_playing and self.me.view.is_awaited

    @property
    def can_change_pass(self) -> bool:
        if self.me is None or not self.game.is_playing:
            return False
        return self.round.is_passing and bool(self.me.view.passed)

    @property
    def can_choose(self) -> bool:
        """Whether there is a move to make, or a pass to change."""
        return self.is_my_move or self.can_change_pass


class NotStartedError(LookupError):
    """The player has a seat, but the game is in its lobby or was cancelled there."""


def player_table(game_id: int, user_id: int) -> TableView:
    """Raises `Game.DoesNotExist` unless the user has a seat in the game."""
    game, seats = seated_game(game_id, user_id)
    return _table(game, seats, next(seat for seat in seats if seat.user_id == user_id))


def watcher_table(watch_token: str) -> TableView:
    game_id = Game.objects.values_list("pk", flat=True).get(watch_token=watch_token)
    return _table(*load_seating(game_id), None)


def news_since(table: TableView, mark: Mark) -> list[tuple[RoundStory, tuple[Trick, ...]]]:
    """The rounds that moved on after `mark`, each with its new tricks: the last two at most."""
    stories = [table.story]
    if mark.round < table.story.number:
        previous = load_round(table.game.id, table.story.number - 1)
        stories.insert(0, round_story(previous, table.me.player if table.me else None))
    news = [(story, story.tricks_after(mark, table.round.players)) for story in stories]
    return [(story, tricks) for story, tricks in news if tricks]


def round_story(stored: StoredRound, viewer: Player | None) -> RoundStory:
    state = stored.state

    def is_viewers(play: Play, index: int) -> bool:
        # How the seat's earlier player made their moves stays private to them.
        if viewer is None or play.seat != viewer.position:
            return False
        return Mark(state.number, index) >= viewer.joined

    return RoundStory(
        number=state.number,
        tricks=(*state.tricks, state.trick) if state.trick.plays else state.tricks,
        played_for={
            play.domino: source
            for index, (play, source) in enumerate(
                zip(state.plays, stored.play_sources, strict=True)
            )
            if source == Source.STAND_IN or (source in _PRIVATE_SOURCES and is_viewers(play, index))
        },
        stand_in_passes=tuple(
            seat for seat, source in enumerate(stored.pass_sources) if source == Source.STAND_IN
        ),
        scores=state.scores if state.is_over else None,
        moon_shooter=moon_shooter(state.taken) if state.is_over else None,
    )


def _table(game: Game, seats: Sequence[Seat], seat: Seat | None) -> TableView:
    if not game.round_number:
        raise NotStartedError
    summary, stored = summarize(game, seats), load_round(game.pk, game.round_number)
    if seat is None:
        public = public_view(stored.state, summary.totals, summary.ending)
        return TableView(summary, public, round_story(stored, None), me=None)
    view = seat_view(stored.state, seat.position, summary.totals, summary.ending)
    me = Me(
        player=summary.players[seat.position],
        view=view,
        plan=seat.plan.remaining(view),
        hint=read_dominoes(seat.hint),
        hint_reason=Point(**seat.hint_reason) if seat.hint_reason else None,
        hint_is_coming=seat.think_at is not None and not seat.out_of_time and not seat.has_stand_in,
        notes=seat.notes,
        seen=Mark(seat.seen_round, seat.seen_plays),
        moved=Mark(seat.moved_round, seat.moved_plays),
        chat_read=seat.chat_read,
        chat_mailed=seat.chat_mailed,
        private_version=seat.private_version,
        plan_stamp=stamp(seat.stored_plan),
        plays_safe=seat.plays_safe,
        plays_safe_everywhere=bool(seat.user and seat.user.habit_choice),
        may_have_hint=may_have_hint(game, seats, seat),
        is_learning=game.is_practice or bool(seat.user and seat.user.is_beginner),
    )
    here = present(
        (each.position, each.watching_at, each.user.shows_presence)
        for each in seats
        if each.user and each is not seat
    )
    return TableView(summary, view, round_story(stored, me.player), me, here)
