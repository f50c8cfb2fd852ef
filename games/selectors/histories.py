"""The finished rounds of many games, in three queries. They hold every hand of those rounds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef, Subquery

from games.engine.dominoes import Domino, read_dominoes
from games.engine.rounds import RoundState
from games.engine.tricks import Play
from games.models import Game, Hand, Move, Round


@dataclass(frozen=True)
class FinishedRound:
    state: RoundState
    ended_at: datetime


def finished_rounds(games: Sequence[Game]) -> Iterator[list[FinishedRound]]:
    """Each game's rounds in turn, replayed only as they are asked for."""
    last_move = Move.objects.filter(round=OuterRef("pk")).order_by("-position").values("made_at")
    rows = Round.objects.filter(game__in=games, taken__isnull=False)
    rounds, hands, plays = defaultdict(list), defaultdict(list), defaultdict(list)
    for game_id, *row in rows.values_list("game_id", "pk", "number", Subquery(last_move[:1])):
        rounds[game_id].append(row)
    dealt = Hand.objects.filter(round__in=rows).order_by("round_id", "position")
    for round_id, *hand in dealt.values_list("round_id", "dealt", "passed"):
        hands[round_id].append([read_dominoes(each) for each in hand])
    moves = Move.objects.filter(round__in=rows).order_by("round_id", "position")
    for round_id, seat, domino in moves.values_list("round_id", "hand__position", "domino"):
        plays[round_id].append(Play(seat, Domino.parse(domino)))

    def replay(game: Game, pk: int, number: int) -> RoundState:
        deal, passes = zip(*hands[pk], strict=True)
        return RoundState.restore(number, deal, passes, plays[pk], rules=game.rules)

    for game in games:
        yield [FinishedRound(replay(game, pk, number), end) for pk, number, end in rounds[game.pk]]
