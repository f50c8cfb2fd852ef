"""Stored rounds, replayed. These hold every hand, so they never go to a template."""

from dataclasses import dataclass

from games.engine.dominoes import Domino, read_dominoes
from games.engine.rounds import RoundState
from games.engine.tricks import Play
from games.models import Game, Hand
from games.models.game import stored_rules
from games.records import Record
from games.selectors.compiled import CompiledQuery, argument

_HANDS_AND_MOVES = CompiledQuery(
    Hand.objects.filter(round__game_id=argument("game_id"), round__number=argument("number")),
    *("position", "pk", "round_id", "dealt", "passed", "pass_source"),
    *("moves__position", "moves__domino", "moves__source"),
    *("round__game__rules_version", "round__game__house_rules"),
)


@dataclass(frozen=True)
class StoredRound:
    pk: int
    state: RoundState
    hand_pks: tuple[int, ...]
    pass_sources: tuple[str, ...] = ()
    play_sources: tuple[str, ...] = ()


def load_round(game_id: int, number: int) -> StoredRound:
    """One query, so that a reader outside the lock never sees half of a move."""
    rows = _HANDS_AND_MOVES.rows(game_id=game_id, number=number)
    _, hand_pks, round_pks, deal, passes, pass_sources = zip(
        *sorted({row[:6] for row in rows}), strict=True
    )
    moves = sorted((*row[6:9], row[0]) for row in rows if row[6] is not None)
    state = RoundState.restore(
        number,
        deal=[read_dominoes(hand) for hand in deal],
        passes=[read_dominoes(chosen) for chosen in passes],
        plays=[Play(seat, Domino.parse(domino)) for _, domino, _, seat in moves],
        rules=stored_rules(*rows[0][9:]),
    )
    play_sources = tuple(source for _, _, source, _ in moves)
    return StoredRound(round_pks[0], state, hand_pks, pass_sources, play_sources)


def finished_record(game: Game) -> Record:
    """The game's finished rounds only, since whoever asks may be playing."""
    numbers = game.rounds.filter(taken__isnull=False).values_list("number", flat=True)
    return Record(
        players=tuple(seat.name for seat in game.seats.select_related("user")),
        ending=game.ending,
        rounds=tuple(load_round(game.pk, number).state for number in numbers),
        rules=game.rules,
    )
