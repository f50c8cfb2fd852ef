"""A club's results, read from its games."""

from collections import Counter, defaultdict
from collections.abc import Collection

from games.engine.scoring import moon_shooter
from games.models import Entry, Hand, Move, Round, Seat, Source
from games.selectors.clubs.board import Finish, Result

_BY_HAND = (Source.PAGE, Source.MAIL, Source.API)


def results_of(game_ids: Collection[int]) -> dict[int, Result]:
    """Of finished games, in three queries."""
    scored = set(Seat.objects.filter(game__in=game_ids, won=True).values_list("game", flat=True))
    rounds = Round.objects.filter(game__in=scored).values_list("game", "taken")
    moons = Counter((game_id, moon_shooter(taken)) for game_id, taken in rounds if taken)
    finishes, rested = defaultdict[int, list[Finish]](list), defaultdict[int, list[int]](list)
    entries = Entry.objects.filter(club_game__in=scored).order_by("member_id")
    for game_id, member, gave_up_seat, position, score, won in entries.values_list(
        "club_game", "member", "gave_up_seat", "seat__position", "seat__score", "seat__won"
    ):
        if position is None:
            rested[game_id].append(member)
        elif gave_up_seat:
            finishes[game_id].append(Finish(member, score, gave_up_seat=True))
        else:
            finishes[game_id].append(Finish(member, score, won, moons[game_id, position]))
    return {pk: Result(tuple(finishes[pk]), tuple(rested[pk])) for pk in game_ids}


def recent_tables(club_id: int, since_deal: int) -> list[list[int]]:
    """The members at each table, in seat order."""
    entries = Entry.objects.filter(
        club_game__club=club_id, club_game__deal__gte=since_deal, seat__isnull=False
    )
    tables = defaultdict(list)
    for game_id, member in entries.order_by("seat__position").values_list("club_game", "member"):
        tables[game_id].append(member)
    return list(tables.values())


def never_moved(seat: Seat) -> bool:
    hands = Hand.objects.filter(round__game=seat.game_id, position=seat.position)
    plays = Move.objects.filter(round__game=seat.game_id, hand__in=hands, source__in=_BY_HAND)
    return not (hands.filter(pass_source__in=_BY_HAND).exists() or plays.exists())
