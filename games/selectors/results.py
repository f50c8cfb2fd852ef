"""How a player has done over all their games. Practice rounds don't count."""

from collections import defaultdict
from dataclasses import dataclass

from games.engine.scoring import moon_shooter, round_scores
from games.models import Game, Round, Seat
from games.models.game import stored_rules


@dataclass(frozen=True)
class Standing:
    """How often the viewer finished ahead of, behind and level with one friend."""

    name: str
    ahead: int
    behind: int
    level: int

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


@dataclass(frozen=True)
class Moon:
    game_id: int
    game_name: str
    round_number: int


@dataclass(frozen=True)
class Results:
    games: int
    wins: int
    rounds: int
    clean_rounds: int
    points_a_round: float
    moons: tuple[Moon, ...]
    standings: tuple[Standing, ...]


def results(user_id: int) -> Results:
    my_seats = Seat.objects.filter(user_id=user_id, game__is_practice=False)
    # A game that ended before any round was scored has no winner, and no result.
    decided = my_seats.filter(game__status=Game.Status.FINISHED, game__seats__won=True).distinct()
    finishes = {pk: (score, won) for pk, score, won in decided.values_list("game", "score", "won")}
    seats = {seat.game_id: seat for seat in my_seats}
    rounds = Round.objects.filter(game__in=seats).order_by("-pk")
    scores, moons = [], []
    columns = ("game", "game__name", "number", "taken", "game__rules_version", "game__house_rules")
    for game_id, name, number, taken, *rules in rounds.values_list(*columns):
        seat = seats[game_id]
        # A round that someone else began in this seat is not the player's own.
        if taken is None or (number, 0) < (seat.joined_round, seat.joined_plays):
            continue
        scores.append(round_scores(taken, stored_rules(*rules))[seat.position])
        if moon_shooter(taken) == seat.position:
            moons.append(Moon(game_id, name, number))
    return Results(
        games=len(finishes),
        wins=sum(won for _, won in finishes.values()),
        rounds=len(scores),
        clean_rounds=sum(score <= 0 for score in scores),
        points_a_round=sum(scores) / len(scores) if scores else 0,
        moons=tuple(moons),
        standings=_standings(user_id, {pk: score for pk, (score, _) in finishes.items()}),
    )


def _standings(user_id: int, my_scores: dict[int, int]) -> tuple[Standing, ...]:
    friends = Seat.objects.filter(game__in=my_scores, user__isnull=False).exclude(user_id=user_id)
    my_leads: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for friend, name, game_id, score in friends.values_list("user", "user__name", "game", "score"):
        my_leads[friend, name].append(score - my_scores[game_id])
    standings = (
        Standing(
            name,
            ahead=sum(lead > 0 for lead in leads),
            behind=sum(lead < 0 for lead in leads),
            level=leads.count(0),
        )
        for (_, name), leads in my_leads.items()
    )
    return tuple(sorted(standings, key=lambda standing: (-standing.games, standing.name)))
