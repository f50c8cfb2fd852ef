import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from games.models import Club
from games.services.clubs import membership
from tests.clubs import club_with_history, end_deal, end_game, make_club, open_games, people
from tests.helpers import PASSWORD, make_user, start_game
from tests.table_pages import text_of

pytestmark = pytest.mark.django_db


def test_one_tap_on_a_finished_game_makes_a_club(client):
    game, users = start_game(users=people(4))
    end_game(game)
    client.force_login(users[1])
    found = reverse("found_club", args=[game.pk])
    assert found in client.get(reverse("game", args=[game.pk])).text
    pages = [client.post(found, follow=True) for _ in range(2)]
    club = Club.objects.get()
    assert all(club.join_token in page.text for page in pages)
    for url in (reverse("home"), reverse("game", args=[game.pk])):
        assert f'href="/clubs/{club.pk}/"' in client.get(url).text


def test_a_member_sits_out_comes_back_and_leaves(client):
    club, (_, ben, *_) = make_club(4)
    client.force_login(ben)
    for route, status in [("sit_out", "out"), ("deal_in", "in"), *[("leave", "left")] * 2]:
        assert client.post(reverse(f"club_{route}", args=[club.pk]), follow=True).status_code == 200
        assert ben.memberships.get().status == status
    assert client.get(reverse("club", args=[club.pk]))["Location"] == reverse("home")


def test_the_host_changes_the_options_and_a_bad_one_changes_nothing(client):
    club, (ann, *_) = make_club(4, deals=False)
    client.force_login(ann)
    url = reverse("club_options", args=[club.pk])
    form = client.get(url).context["form"]
    typed = {name: each for name in form.fields if (each := form[name].value())}
    typed |= {"name": "Sunday", "at_once": 2}
    assert client.post(url, typed | {"season_length": 0}).context["form"].errors.keys() == {
        "season_length"
    }
    assert Club.objects.get().name == club.name
    client.post(url, typed)
    client.post(reverse("club_deal", args=[club.pk]))
    assert [game.name for game in open_games(club)] == ["Sunday, game 1", "Sunday, game 2"]


def test_the_link_admits_a_newcomer_to_a_site_that_is_by_invitation(client, settings):
    settings.INVITED_ONLY, settings.EMAIL_URL = True, ""
    settings.ACCOUNT_EMAIL_VERIFICATION = "none"
    club, _ = make_club(4)
    link = reverse("club_join", args=[club.join_token])
    assert "Cleo" not in client.get(link).text
    typed = {"name": "Hal", "email": "hal@example.test", "password1": PASSWORD, "next": link}
    assert client.post(reverse("account_signup"), typed)["Location"] == f"/clubs/{club.pk}/"
    assert User.objects.get(name="Hal").memberships.get().club == club


def test_a_link_that_was_replaced_is_closed(client):
    club, (ann, *_) = make_club(4, deals=False)
    membership.renew_link(club.pk, ann)
    client.force_login(make_user())
    assert client.post(reverse("club_join", args=[club.join_token])).status_code == 404


def test_players_text_stays_text(client):
    markup = "<x-b a='\"&amp;>"
    club, users = make_club(4, season_length=1)
    end_deal(club)
    User.objects.update(name=markup)
    Club.objects.update(name=markup)
    join_page = client.get(reverse("club_join", args=[club.join_token]))
    client.force_login(users[0])
    pages = [client.get(reverse(route, args=[club.pk])) for route in ("club", "club_options")]
    for page in (join_page, client.get("/"), *pages):
        assert "<x-b" not in page.text
        assert markup in text_of(page)


def test_a_thousand_games_take_no_more_queries_than_four(client):
    counts = []
    for games in (4, 1000):
        club, users = club_with_history(games)
        client.force_login(users[0])
        with CaptureQueriesContext(connection) as queries:
            page = client.get(reverse("club", args=[club.pk]))
        assert sum(each.games for each in page.context["club"].board.careers.values()) == games * 4
        counts.append(len(queries))
    assert counts == [5, 5]
