import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from games.models import Move, Source
from games.services import absence, mail_settings
from tests.helpers import move, start_game, state_of
from tests.mailboxes import CHOICES, game_at_a_play, move_link, only_mail

pytestmark = pytest.mark.django_db


@pytest.fixture
def client():
    """Signed out, and held to the CSRF check like a browser that keeps no cookies."""
    return Client(enforce_csrf_checks=True)


def dominoes_on(page):
    return set(re.findall(r'aria-label="(\d-\d)', page.text))


def test_opening_a_link_changes_nothing_and_offers_one_button(client):
    game, _ = game_at_a_play()
    page = client.get(move_link(only_mail()), {"domino": "6-4"})
    buttons = re.findall(r"<button.*?</button>", page.text)
    assert [strip_tags(button) for button in buttons] == ["Play 6-4"]
    assert re.findall(r"<script.*?([\w.]+)\"></script>", page.text) == ["connection.js"]
    assert (state_of(game).play_count, dict(page.cookies)) == (1, {})


def test_the_button_plays_once(client):
    game, _ = game_at_a_play()
    link = move_link(only_mail())
    for _ in range(2):
        page = client.post(link, {"domino": "6-4"}, follow=True)
        assert "6-4 is played" in strip_tags(page.text)
    assert state_of(game).play_count == 2
    assert Move.objects.latest("position").source == Source.MAIL
    assert client.get(f"/games/{game.pk}/").url.startswith("/accounts/login/")


@pytest.mark.parametrize(
    ("dominoes", "reason"),
    [(["9-3"], "must follow suit"), ([], "exactly 1"), (["<x>"], "“&lt;x&gt;” isn")],
)
def test_a_bad_choice_gets_the_reason(client, dominoes, reason):
    game, _ = game_at_a_play()
    link = move_link(only_mail())
    page = client.post(link, {"domino": dominoes})
    assert (page.status_code, reason in page.text, state_of(game).play_count) == (409, True, 1)
    assert 'type="radio"' in client.get(link, {"domino": dominoes}).text


def test_a_link_cannot_make_a_later_move(client):
    game, users = game_at_a_play()
    link = move_link(only_mail())
    for user, domino in zip(users[1:], ["6-6", "6-5", "6-3"], strict=True):
        move(game, user, domino)
    page = client.post(link, {"domino": "9-3"})
    assert "too late" in page.text
    assert (state_of(game).play_count, dominoes_on(page)) == (4, {"6-6"})


def test_a_pass_can_be_changed_until_it_closes_and_is_then_a_secret(client):
    game, users = start_game()
    message = only_mail(users[0])
    link, hand = move_link(message), CHOICES.search(message.body)[2].split()
    assert client.get(link).text.count('type="checkbox"') == 13
    short = client.post(link, {"domino": hand[:2]})
    assert ("exactly 3" in short.text, short.text.count(" checked")) == (True, 2)
    for chosen in (hand[:3], hand[3:6]):
        assert "Your pass is in" in client.post(link, {"domino": chosen}, follow=True).text
        assert list(map(str, state_of(game).passes[0])) == chosen
    for user in users[1:]:
        move(game, user)
    for page in (client.get(link), client.post(link, {"domino": hand[:3]})):
        on_the_table = {str(play.domino) for play in state_of(game).plays}
        assert set(re.findall(r"\b\d-\d\b", page.text)) == on_the_table


def test_a_paused_game_shows_no_hand(client):
    game, users = game_at_a_play()
    link = move_link(only_mail())
    absence.pause(game.pk, users[0])
    page = client.post(link, {"domino": "6-4"})
    assert ("The game is paused" in page.text, dominoes_on(page)) == (True, set())


def test_a_revoked_or_mangled_link_explains_itself(client):
    game, users = game_at_a_play()
    link = move_link(only_mail())
    pages = [client.get(mangled, follow=True) for mangled in (link[:-9], f"{link}).", f"{link}x/y")]
    mail_settings.revoke_links(users[1])
    pages += [client.get(link), client.post(link, {"domino": "6-4"})]
    assert all("This link doesn't work" in page.text for page in pages)
    assert state_of(game).play_count == 1
    assert client.get(move_link(only_mail())).status_code == 200
