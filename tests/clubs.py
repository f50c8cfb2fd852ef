"""Builds clubs, and ends their games without playing them out."""

import random
from dataclasses import replace

from django.utils import timezone

from games.engine.scoring import Ending
from games.models import Club, ClubGame, Entry, Game, Seat
from games.selectors.clubs.views import options_of
from games.services import ending
from games.services.clubs import founding, membership
from games.services.clubs.locking import catch_up, rebuild
from tests.helpers import make_user, start_game

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus")


def end_game(game, scores=None):
    """By agreement. `scores` maps people to scores, which otherwise rise with their ids."""
    seats = list(game.seats.select_related("user"))
    for seat in seats:
        seat.score = (scores or {}).get(seat.user, 100 + (seat.user_id or 0))
        seat.save(update_fields=["score"])
    for seat in seats:
        if seat.user and not seat.kept_by_stand_in:
            ending.agree_to_end(game.pk, seat.user)
    game.refresh_from_db()
    assert game.status == Game.Status.FINISHED


def people(count, **fields):
    return [make_user(NAMES[n] if n < len(NAMES) else None, **fields) for n in range(count)]


def make_club(members=4, deals=True, user_fields=None, **options):
    """Returns the club and its people, host first. `options` are those of `ClubOptions`."""
    users = people(members, **(user_fields or {}))
    game, _ = start_game(users=users[:4], players=max(3, min(members, 4)), ending=Ending(rounds=1))
    end_game(game)
    club = Club.objects.get(pk=founding.found_club(game.pk, users[0]))
    for user in users[4:]:
        membership.join_club(club.join_token, user)
    founding.change_options(club.pk, users[0], "", replace(options_of(club), **options))
    if deals:
        founding.deal_now(club.pk, users[0])
    club.refresh_from_db()
    return club, users


def open_games(club):
    dealt = Game.objects.filter(club_game__club=club, finished_at=None)
    return list(dealt.order_by("pk"))


def players_in(game):
    return [seat.user for seat in game.seats.all() if seat.user]


def end_deal(club, scores=None):
    for game in open_games(club):
        end_game(game, scores)
    catch_up(club.pk)
    club.refresh_from_db()


def club_with_history(games, members=7):
    """A club with `games` results, stored in bulk with no rounds, and a deal under way."""
    club, users = make_club(members, deals=False)
    chance, now, everyone = random.Random(0), timezone.now(), list(club.members.all())
    over = {"status": Game.Status.FINISHED, "finished_at": now, "club": club}
    rows = Game.objects.bulk_create(
        Game(name=f"Game {n}", seat_count=4, end_rounds=1, **over) for n in range(games)
    )
    ClubGame.objects.bulk_create(
        ClubGame(game=row, club=club, deal=n + 1, result_number=n + 1, season=n // 4 + 1)
        for n, row in enumerate(rows)
    )
    seated = [
        (member, Seat(game=row, position=n, user_id=member.user_id, score=n * 4, won=not n))
        for row in rows
        for n, member in enumerate(chance.sample(everyone, 4))
    ]
    Seat.objects.bulk_create(seat for _, seat in seated)
    Entry.objects.bulk_create(
        Entry(club_game_id=seat.game_id, member=member, seat=seat) for member, seat in seated
    )
    counts = dict.fromkeys(("deal_count", "game_count", "result_count"), games)
    Club.objects.filter(pk=club.pk).update(season=(games - 1) // 4 + 1, **counts)
    rebuild(club.pk)
    founding.deal_now(club.pk, users[0])
    club.refresh_from_db()
    return club, users
