"""Looking back on a round. Hands are turned face up only once it has been played to its end."""

from dataclasses import dataclass

from games.engine.dominoes import Dominoes, high_to_low
from games.engine.rounds import RoundState
from games.engine.scoring import points_taken
from games.engine.tricks import Play, Trick
from games.models import Game
from games.records import write_record
from games.selectors.rounds import finished_record, load_round
from games.selectors.summaries import GameSummary, Player
from games.selectors.tables import RoundStory, round_story


@dataclass(frozen=True)
class FaceUpHand:
    """`held` is the hand that was played: after the pass."""

    player: Player
    held: Dominoes
    passed: Dominoes
    passed_to: Player
    received: Dominoes
    received_from: Player
    taken: int
    score: int


@dataclass(frozen=True)
class Moment:
    """A finished round after `step` plays."""

    step: int
    trick: Trick
    latest: Play | None
    hands: tuple[Dominoes, ...]
    taken: tuple[int, ...]


@dataclass(frozen=True)
class Recap:
    """`hands` is empty unless the round is finished."""

    story: RoundStory
    hands: tuple[FaceUpHand, ...]

    def after(self, step: int) -> Moment:
        plays, players = self.story.plays[:step], len(self.hands)
        # A full trick stays on the table until the next lead.
        swept = max(step - 1, 0) // players
        gone = {play.domino for play in plays}
        return Moment(
            step=step,
            trick=Trick(swept + 1, plays[swept * players :]),
            latest=plays[-1] if plays else None,
            hands=tuple(high_to_low(set(hand.held) - gone) for hand in self.hands),
            taken=points_taken(self.story.tricks[: step // players], players),
        )


def recap(game: GameSummary, number: int, viewer: int) -> Recap:
    """Raises `Game.DoesNotExist` for a round that hasn't been dealt."""
    if not 1 <= number <= game.round_number:
        raise Game.DoesNotExist
    stored = load_round(game.id, number)
    face_up = game.players if stored.state.is_over else ()
    return Recap(
        story=round_story(stored, game.players[viewer]),
        hands=tuple(_face_up(game, stored.state, player.position) for player in face_up),
    )


def record_text(game_id: int) -> str:
    return write_record(finished_record(Game.objects.get(pk=game_id)))


def _face_up(game: GameSummary, state: RoundState, seat: int) -> FaceUpHand:
    players = len(game.players)
    return FaceUpHand(
        player=game.players[seat],
        held=high_to_low(play.domino for play in state.plays if play.seat == seat),
        passed=state.passes[seat],
        passed_to=game.players[(seat + state.pass_distance) % players],
        received=state.received(seat),
        received_from=game.players[(seat - state.pass_distance) % players],
        taken=state.taken[seat],
        score=state.scores[seat],
    )
