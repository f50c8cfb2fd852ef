"""Checks what a game stores against a replay of its moves."""

from games.engine.errors import IllegalMoveError, UnreadableDominoError
from games.models import Game
from games.records import Record, RecordError, read_record, write_record
from games.selectors.rounds import load_round


def fault_in_game(game_id: int) -> str:
    """What is wrong with a game that has started, or nothing. It may name a domino."""
    while True:
        game = Game.objects.get(pk=game_id)
        try:
            fault = _fault(game)
        except (RecordError, IllegalMoveError, UnreadableDominoError) as error:
            fault = str(error)
        except (ValueError, LookupError):
            fault = "its rounds can't be read"
        # A move made between two of our reads is no fault.
        if not fault or Game.objects.filter(pk=game_id, version=game.version).exists():
            return fault


def _fault(game: Game) -> str:
    seats = list(game.seats.all())
    stored = tuple(load_round(game.pk, n).state for n in range(1, game.round_number + 1))
    record = read_record(write_record(Record(("",) * len(seats), game.ending, stored, game.rules)))
    taken = dict(game.rounds.values_list("number", "taken"))
    for loaded, replayed in zip(stored, record.rounds, strict=True):
        if loaded.plays != replayed.plays:
            return f"round {loaded.number}: a play is stored under the wrong seat"
        if taken[loaded.number] != (list(replayed.taken) if replayed.is_over else None):
            return f"round {loaded.number}: its stored points differ from the replay"
    if record.totals != tuple(seat.score for seat in seats):
        return "its scores differ from the replay"
    if game.status == Game.Status.PLAYING:
        state = record.rounds[-1]
        awaited = {seat.position: seat.decision for seat in seats if seat.decision}
        if not awaited or awaited != dict.fromkeys(state.awaited, state.decision):
            return "it is not waiting for the player whose turn it is"
    return ""
