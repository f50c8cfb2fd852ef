from collections import Counter
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.engine.rules import Moon, Rules
from games.models import Club, ClubGame, Game, Member, Notice
from games.selectors.clubs import standings
from games.selectors.clubs.board import Board
from games.selectors.clubs.due import due_club_ids
from games.selectors.clubs.views import club_view
from games.selectors.personal import personal_data
from games.services import away, limits, lobby, succession
from games.services.account_deletion import delete_account
from games.services.clubs import founding, membership
from games.services.clubs.locking import catch_up
from games.services.clubs.seating import table_sizes
from tests.clubs import end_deal, end_game, make_club, open_games, people, players_in
from tests.helpers import (
    awaited_users,
    make_user,
    move,
    play_on,
    refused,
)

pytestmark = pytest.mark.usefixtures("clock")


def points(club, reader):
    rows = standings.standings(club_view(club.pk, reader.pk))
    return {row.member.name: row.line.points for row in rows}


def status_of(user):
    return user.memberships.get().status


def test_seven_play_two_seasons_and_the_standings_can_be_rebuilt(clock):
    club, users = make_club(7, season_length=2)
    ann, ben, cleo, *_ = users
    assert sorted(game.seat_count for game in open_games(club)) == [3, 4]
    for game in open_games(club):
        play_on(game)
    clock.run(seconds=1)
    assert sum(points(club, ben).values()) in range(349, 352)

    newcomer = make_user("Hal")
    membership.join_club(club.join_token, newcomer)
    membership.leave_club(club.pk, cleo)
    end_deal(club)
    assert (club.season, club.season_dealt) == (2, 1)
    seated = {user for game in open_games(club) for user in players_in(game)}
    assert seated == {*users, newcomer} - {cleo}

    delete_account(ann)
    end_deal(club, {ben: 0})
    end_deal(club, {ben: 0})
    view = club_view(club.pk, ben.pk)
    assert view.me.is_host
    assert [season for season, _ in standings.past_champions(view, None)] == [2, 1]
    last = {row.member.name: row.line for row in standings.last_standings(view)}
    assert (last["Ben"].points, last["Ben"].wins, last[""].points) == (200, 2, 0)
    assert view.me in standings.champions(view, 2)
    assert last["Hal"].games == 2
    assert "Cleo" not in last
    assert not any("Ann" in row.name for row in (club, *Game.objects.all()))

    def kept():
        movements = ClubGame.objects.order_by("pk").values_list("movement", flat=True)
        return Club.objects.get().board, list(movements)

    before = kept()
    Club.objects.update(board={})
    ClubGame.objects.update(movement=[])
    call_command("rebuild_clubs", stdout=StringIO())
    assert kept() == before


def test_a_club_takes_its_games_options_and_deals_a_day_later(clock):
    rules = Rules(moon=list(Moon)[1])
    users = people(3)
    options = lobby.GameOptions(seat_count=4, turn_limit=timedelta(days=3), rules=rules)
    game = Game.objects.get(pk=lobby.create_game(users[0], options, ["easy"]))
    for user in users[1:]:
        lobby.join(game.join_token, user)
    with refused("too_soon_for_club"):
        founding.found_club(game.pk, users[1])
    end_game(game)
    club = Club.objects.get(pk=founding.found_club(game.pk, users[1]))
    assert founding.found_club(game.pk, users[0]) == club.pk
    with refused("club_deals_next"):
        lobby.rematch(game.pk, users[0])
    clock.run(hours=23)
    assert not open_games(club)
    clock.run(hours=1)
    (dealt,) = open_games(club)
    assert (dealt.rules, dealt.turn_limit, dealt.ending) == (rules, game.turn_limit, game.ending)
    assert sorted(seat.computer_level for seat in dealt.seats.all()) == ["", "", "", "easy"]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_tables_are_even_and_leave_out_less_than_one(seats):
    for members in range(3, limits.CLUB_MEMBERS + 1):
        sizes = table_sizes(members, seats, fewest=3)
        assert max(3, max(sizes) - 1) <= min(sizes) <= max(sizes) <= seats
        assert 0 <= members - sum(sizes) < 3


def test_five_at_a_table_of_four_take_turns_to_rest():
    club, users = make_club(5, season_length=10)
    played = Counter()
    for _ in range(5):
        played.update(players_in(*open_games(club)))
        end_deal(club, dict.fromkeys(users, 5))
    assert played == dict.fromkeys(users, 4)
    assert set(points(club, users[0]).values()) == {250}


def test_seats_rotate():
    club, (ann, *_) = make_club(4)
    passed_to = set()
    for _ in range(4):
        order = players_in(*open_games(club))
        passed_to.add(order[order.index(ann) - 1])
        end_deal(club)
    assert len(passed_to) > 1


def test_four_games_at_once_are_the_four_rounds_of_a_match():
    club, _ = make_club(4, at_once=4)
    games = open_games(club)
    assert [(game.end_rounds, game.rules.first_round) for game in games] == [
        (1, n) for n in (1, 2, 3, 4)
    ]
    for game in games[:3]:
        end_game(game)
    catch_up(club.pk)
    assert open_games(club) == games[3:]
    end_deal(club)
    assert (club.season, len(open_games(club))) == (2, 4)


def test_a_shared_win_counts_for_both_and_can_share_the_title():
    club, (ann, ben, cleo, dev) = make_club(4, season_length=1)
    end_deal(club, {ann: 3, ben: 3, cleo: 9, dev: 10})
    view = club_view(club.pk, ann.pk)
    rows = standings.last_standings(view)
    assert [(row.place, row.line.points, row.line.wins) for row in rows] == [
        (1, 83, 1),
        (1, 83, 1),
        (3, 33, 0),
        (4, 0, 0),
    ]
    assert rows[0].rating == rows[1].rating > rows[2].rating > rows[3].rating
    assert [each.name for each in standings.champions(view, 1)] == ["Ann", "Ben"]
    assert [(each.ahead, each.level) for each in standings.rivalries(view)] == [
        (0, 1),
        (1, 0),
        (1, 0),
    ]


def test_a_game_with_no_round_scored_counts_for_nothing():
    club, users = make_club(4)
    end_deal(club, dict.fromkeys(users, 0))
    assert Board.load(club.board) == Board()
    assert club.season_dealt == 2


def test_members_are_placed_among_themselves_when_a_computer_wins():
    club, (ann, ben) = make_club(2)
    end_deal(club, {None: 0, ann: 5, ben: 20})
    rows = standings.standings(club_view(club.pk, ann.pk))
    assert [(row.line.points, row.line.wins) for row in rows] == [(100, 0), (0, 0)]


def test_a_seat_that_changed_hands_comes_last_and_counts_for_no_successor():
    club, (ann, ben, *_) = make_club(4)
    (game,), friend = open_games(club), make_user("Friend")
    succession.leave_seat(game.pk, ben, friend.email)
    lobby.join(game.invitations.get().token, friend)
    end_deal(club, {friend: 0})
    assert points(club, ann) == {"Ann": 100, "Cleo": 67, "Dev": 33, "Ben": 0}
    assert status_of(ben) == Member.Status.OUT


def test_someone_whose_seat_the_stand_in_kept_is_sat_out(clock):
    club, (*present, absent) = make_club(4)
    (game,) = open_games(club)
    while not game.seats.get(user=absent).kept_by_stand_in:
        if waiting := set(awaited_users(game)) & set(present):
            move(game, waiting.pop())
        else:
            clock.miss_a_turn()
    end_deal(club)
    assert set(players_in(*open_games(club))) == set(present)
    membership.deal_in(club.pk, absent)
    end_deal(club)
    assert absent in players_in(*open_games(club))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"at_once": 4},
        {"computer_level": "easy", "seat_count": 5},
        {"turn_limit": None},
        {"ending": None, "length": timedelta(days=1)},
    ],
)
def test_a_forgotten_club_goes_quiet(clock, options):
    club, _ = make_club(4, **options)
    dealt = Game.objects.count()
    for _ in range(24):
        clock.run(days=2)
    notices = Notice.objects.count()
    clock.run(days=20)
    club.refresh_from_db()
    assert (Game.objects.count(), club.due_at) == (dealt, None)
    assert Notice.objects.count() <= notices


def test_a_table_that_stands_still_holds_up_nobody_else(clock):
    club, _ = make_club(7, turn_limit=None)
    stalled, brisk = open_games(club)
    end_game(brisk)
    clock.run(days=6)
    assert open_games(club) == [stalled]
    clock.run(days=1)
    assert set(players_in(open_games(club)[1])) == set(players_in(brisk))


def test_a_quiet_club_wakes_and_gives_the_others_a_day(clock):
    club, users = make_club(4)
    for user in users:
        membership.sit_out(club.pk, user)
    end_deal(club)
    for user in users[:3]:
        assert not open_games(club)
        membership.deal_in(club.pk, user)
    told = Notice.objects.filter(kind=Notice.Kind.CLUB).latest("pk")
    assert (told.user, told.details["news"][0]["code"]) == (users[3], "club_wakes")
    clock.run(days=1)
    assert set(players_in(*open_games(club))) == set(users[:3])


def test_a_member_who_is_away_is_away_in_the_game_that_is_dealt():
    club, (ann, ben, *_) = make_club(4, deals=False)
    away.go_away(ben, timezone.localdate() + timedelta(days=5))
    founding.deal_now(club.pk, ann)
    assert open_games(club)[0].seats.get(user=ben).away == "wait"


def test_a_club_has_a_most_and_a_removed_member_needs_the_new_link(monkeypatch):
    monkeypatch.setattr(limits, "CLUB_MEMBERS", 4)
    club, (ann, ben, *_) = make_club(4, deals=False)
    with refused("club_is_full"):
        membership.join_club(club.join_token, make_user())
    with refused("not_club_host"):
        membership.remove_member(club.pk, ben, ann.memberships.get().pk)
    membership.remove_member(club.pk, ann, ben.memberships.get().pk)
    with pytest.raises(Club.DoesNotExist):
        membership.join_club(club.join_token, ben)


def test_a_players_data_has_their_part_and_no_link():
    club, (ann, *_) = make_club(4, season_length=1)
    end_deal(club)
    (mine,) = personal_data(ann)["clubs"]
    assert (mine["name"], mine["champion_of"], len(mine["games"])) == (club.name, [1], 2)
    assert club.join_token not in str(mine)


def test_a_club_that_fails_is_put_off_and_stops_no_other(clock):
    damaged, sound = (make_club(4, deals=True)[0] for _ in range(2))
    Club.objects.filter(pk=damaged.pk).update(board={"lines": {"1": {"unknown": 1}}})
    for club in (damaged, sound):
        end_game(*open_games(club))
    clock.run(seconds=1)
    assert (len(open_games(damaged)), len(open_games(sound))) == (0, 1)
    assert not due_club_ids(timezone.now())
    call_command("rebuild_clubs", stdout=StringIO())
    assert len(open_games(damaged)) == 1
