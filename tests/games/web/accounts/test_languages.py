"""Whose language each page, mail and message is in."""

import re
from datetime import date

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from accounts.models import User
from games.engine.scoring import Ending
from games.inbound.reading.commands import read_request
from games.inbound.reading.landmarks import CHOICES_LINE
from games.inbound.reading.requests import Writer
from games.models import Game, Move, Notice, Source
from games.notifications import webhooks
from games.selectors.tables import player_table
from games.services import lobby
from games.services.api_tokens import make_token
from games.voice.times import day
from games.web.table.links import seat_poll_link
from tests.helpers import awaited_users, make_user, start_game
from tests.mailboxes import (
    REPLY_ADDRESS,
    game_at_a_play,
    html_of,
    links_in,
    move_link,
    new_mail,
    only_mail,
    reply_to,
)

pytestmark = pytest.mark.django_db

FOUR = ("en", "de", "es", "fr")


@pytest.fixture(autouse=True)
def _mail_works(settings):
    settings.EMAIL_URL, settings.REPLY_ADDRESS = "smtp://mail.example.test", REPLY_ADDRESS


def browser(language, user=None):
    client = Client(headers={"Accept-Language": language})
    if user:
        client.force_login(user)
    return client


def language_of(page_or_mail):
    is_mail = hasattr(page_or_mail, "alternatives")
    html = html_of(page_or_mail) if is_mail else page_or_mail.content.decode()
    return re.search(r'<html lang="([^"]*)"', html)[1]


def words(english, language):
    with translation.override(language):
        return translation.gettext(english)


def stored(user):
    return User.objects.get(pk=user.pk).language


def link(message, part):
    return next(each for each in links_in(message) if part in each)


@pytest.mark.parametrize(
    ("asked", "shown"),
    [("de-AT", "de"), ("it,fr;q=0.5,en;q=0.4", "fr"), ("it", "en"), ("es;q=0", "en"), ("@", "en")],
)
def test_a_visitor_gets_the_first_of_ours_that_the_browser_asks_for(asked, shown):
    page = browser(asked).get("/")
    assert language_of(page) == page["Content-Language"] == shown
    assert words("Start a game", shown) in page.content.decode()
    assert translation.get_language() == "en"


def test_an_account_learns_its_language_once_and_keeps_it_everywhere():
    user = make_user()
    browser("it", user).get("/")
    assert stored(user) == ""
    browser("es", user).get("/")
    assert stored(user) == "es"
    assert {language_of(browser("de", user).get(path)) for path in ("/", "/nowhere/")} == {"es"}


def test_the_front_page_changes_the_browsers_language_and_a_new_accounts():
    client = browser("de")
    assert client.post("/language/?next=/rules/", {"language": "fr"}).url == "/rules/"
    assert client.post("/language/?next=//example.test", {"language": "fr"}).url == "/"
    assert client.post("/language/", {"language": "it"}).status_code == 400
    assert language_of(client.get("/")) == "fr"
    client.post(reverse("account_signup"), {"name": "Ana", "email": "ana@example.test"})
    assert User.objects.get().language == language_of(only_mail()) == "fr"


def test_settings_change_it_and_say_so_in_the_new_one():
    user = make_user(language="en")
    client, form = browser("en", user), {"name": "Ana", "time_zone": "UTC"}
    page = client.post(reverse("settings"), form | {"language": "de"}, follow=True)
    assert words("Saved.", "de") in page.content.decode()
    assert client.post(reverse("settings"), form | {"language": "it"}).status_code == 200
    client.post(reverse("settings"), form)
    assert stored(user) == "de"


def test_a_mails_links_speak_its_language_and_its_footer_changes_it():
    _, users = game_at_a_play(language="es")
    turn = only_mail(users[1])
    for url in (move_link(turn), link(turn, "/unsubscribe/"), link(turn, "/games/")):
        assert language_of(browser("en").get(url, follow=True)) == "es"
    footer = link(turn, "/language/")
    browser("en").get(footer, {"language": "fr"})
    assert stored(users[1]) == "es"
    assert language_of(Client(enforce_csrf_checks=True).post(footer, {"language": "fr"})) == "fr"
    assert stored(users[1]) == "fr"
    assert Client().post(f"/language/{'a' * 32}/", {"language": "de"}).status_code == 404


def test_account_mail_is_in_its_owners_language_whoever_asks():
    user = make_user(language="de")
    browser("fr").post(reverse("account_reset_password"), {"email": user.email})
    assert language_of(only_mail()) == "de"


def invite(picked, host_language="de"):
    host = make_user(language=host_language)
    game_id = lobby.create_game(host, lobby.GameOptions("Sunday", 4))
    form = {"addresses": "ana@example.test", "language": picked}
    browser("en", host).post(reverse("lobby_invite", args=[game_id]), form)
    return only_mail()


@pytest.mark.parametrize(
    ("picked", "mailed", "asked", "kept"),
    [("es", "es", "en", "es"), ("", "de", "fr", "fr"), ("", "de", "it", "de")],
)
def test_a_newcomer_by_link_keeps_the_language_that_they_saw(picked, mailed, asked, kept):
    invitation, client = invite(picked), browser(asked)
    assert language_of(invitation) == mailed
    url = re.search(r"http://\S+/join/\S+/", invitation.body)[0]
    assert language_of(client.get(url)) == language_of(client.get("/rules/")) == kept
    client.post(url, {"name": "Ana"})
    assert User.objects.get(name="Ana").language == kept


def test_a_newcomer_can_change_language_from_the_invitations_footer():
    client = browser("en")
    page = client.post(link(invite("es"), "/language/"), {"language": "fr"}, follow=True)
    assert (page.resolver_match.url_name, language_of(page)) == ("invited", "fr")


def test_a_newcomer_by_reply_inherits_the_invitations_language():
    reply_to(invite("es"), "¡Sí, gracias!")
    assert User.objects.get(email="ana@example.test").language == "es"
    assert {language_of(each) for each in new_mail() if each.to == ["ana@example.test"]} == {"es"}


def test_a_player_is_invited_in_their_own():
    make_user(email="ana@example.test", language="fr")
    assert language_of(invite("es")) == "fr"


def test_a_webhook_speaks_the_hosts_language(monkeypatch):
    posted = []
    monkeypatch.setattr(webhooks, "post", lambda *_, json: posted.append(json["content"]) or 204)
    game, users = game_at_a_play(language="de")
    game.webhook_url = "https://discord.com/api/webhooks/1/hook"
    notice = Notice.objects.get(user=users[1])
    notice.game = game
    for language in FOUR:
        game.host.language = language
        webhooks.send(notice)
    assert len(set(posted)) == len(FOUR)


def test_the_api_speaks_its_callers_language_and_never_calls_another_unchanged():
    game, users = game_at_a_play(language="de")
    client = Client(headers={"Authorization": f"Bearer {make_token(users[1], 'bot')}"})
    url = f"/api/v1/games/{game.pk}"
    tag, german = client.get(url)["ETag"], client.get(f"{url}9").json()
    assert client.get(url, headers={"If-None-Match": tag}).status_code == 304
    User.objects.update(language="fr")
    assert client.get(url, headers={"If-None-Match": tag}).status_code == 200
    french = client.get(f"{url}9").json()
    assert french["code"] == german["code"]
    assert french["message"] != german["message"]


def test_a_poll_loads_no_session_and_the_admin_site_stays_english():
    game, users = game_at_a_play(language="de", is_staff=True, is_superuser=True)
    client = browser("de", users[1])
    with CaptureQueriesContext(connection) as queries:
        client.get(seat_poll_link(game.pk, users[1].pk))
    assert len(queries) == 1
    assert language_of(client.get("/admin/")) == "en"


def test_demo_sets_the_accounts_language(capsys):
    call_command("demo", "--language", "fr", "--players", "3")
    assert set(User.objects.values_list("language", flat=True)) == {"fr"}
    assert {language_of(each) for each in new_mail()} == {"fr"}
    assert "password" in capsys.readouterr().out


@pytest.mark.parametrize("language", FOUR)
def test_a_day_as_we_write_it_can_be_typed_back(language):
    for month in range(1, 13):
        back = date(2027, month, 9)
        with translation.override(language):
            typed = f"away until {day(back)}"
        writer = Writer(language=language, today=back.replace(day=1))
        assert read_request(typed, writer).away.days == (back,), typed


PASSES = {"en": "pass {}", "de": "Ich gebe {} weiter", "es": "Paso {}", "fr": "Je passe {}, merci"}
PLAYS = {"en": "play {}", "de": "Spiele {} bitte", "es": "Juego el {}", "fr": "Je joue le {} !"}


def test_a_round_by_reply_at_a_table_of_four_languages():
    users = [make_user(language=language) for language in FOUR]
    game, _ = start_game(users=users, ending=Ending(rounds=1))
    inbox = {user.email: [] for user in users}
    while True:
        for message in new_mail():
            inbox[message.to[0]].append(message)
        if not (awaited := awaited_users(game)):
            break
        user, latest = awaited[0], inbox[awaited[0].email][-1]
        is_pass = player_table(game.pk, user.pk).me.view.decision.is_pass
        choices = next(filter(CHOICES_LINE.match, latest.body.splitlines()))
        named = " ".join(re.findall(r"\d-\d", choices)[: 3 if is_pass else 1])
        made = Game.objects.get(pk=game.pk).version
        reply_to(latest, (PASSES if is_pass else PLAYS)[user.language].format(named))
        assert Game.objects.get(pk=game.pk).version > made
    assert Game.objects.get(pk=game.pk).status == Game.Status.FINISHED
    by_reply = Move.objects.filter(source=Source.MAIL).values_list("hand", flat=True)
    assert len(set(by_reply)) == len(FOUR)
    for user in users:
        assert {language_of(each) for each in inbox[user.email]} == {user.language}
    assert len({mails[-1].subject for mails in inbox.values()}) == len(FOUR)
