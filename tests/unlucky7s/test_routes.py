"""Every route, by GET and POST, as each kind of visitor. A new route must be listed here."""

import re
from collections import namedtuple
from types import SimpleNamespace

import pytest
import time_machine
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from games.engine.dominoes import write_dominoes
from games.models import (
    ChatMessage,
    Club,
    ClubGame,
    Game,
    Hand,
    Invitation,
    Member,
    Move,
    Round,
    Seat,
)
from games.services import api_tokens, chat, host_options, lobby, own_seat
from tests.helpers import make_user, random_round, reshuffle_hidden, start_game, state_of

pytestmark = pytest.mark.django_db

ROUTES = {
    "anyone": """
        healthz home rules lesson service_worker account_login account_logout account_inactive
        account_signup account_email_verification_sent account_confirm_email
        account_request_login_code account_confirm_login_code account_reset_password
        account_reset_password_done account_reset_password_from_key
        account_reset_password_from_key_done account_mail_state language""",
    "signed in": """
        next stand_down results new_game practice settings learn_time_zone my_data delete_account
        away_everywhere come_back quiet_hours api_tokens revoke_api_token
        mail_settings mail_test mail_resume mail_revoke push_on push_off account_email
        account_change_password account_set_password account_reauthenticate
        account_request_reauthentication_code account_confirm_reauthentication_code""",
    "players": """
        game table_plan table_hint table_chat table_chat_read table_notes table_seen table_nudge
        table_presence table_shortcuts table_plan_shortcuts
        table_stand_in table_back table_resume table_agree table_decline lobby_poll lobby_leave
        game_options go_away leave_seat offer_seat offer_kept_seat
        ask_to_end rematch scores record round replay review found_club""",
    "host": """
        lobby_invite lobby_computer lobby_remove lobby_start lobby_cancel withdraw pause
        invite_again set_hints
        share_watch_link revoke_watch_link set_memory_aid set_webhook remove_webhook""",
    "members": "club club_sit_out club_deal_in club_leave",
    "club host": "club_options club_deal club_link club_remove",
    "watch link": "watch watch_poll",
    # These are tried with the only token that an outsider has: the watch link's.
    "own token": """
        poll seat_poll join invited decline mail_move mail_shortcuts mail_answer mail_rematch
        unsubscribe dead_link mail_language club_join mail_member""",
    "program": "api not_found",
    "provider": "anymail",
    "operator": "admin",
}
AUDIENCE = {name: audience for audience, names in ROUTES.items() for name in names.split()}
CLUBS = ("members", "club host")
VISITORS = ("signed out", "stranger", "watcher", "other player")

Route = namedtuple("Route", "name pattern")


def routes(patterns, prefix="", namespace=None):
    for entry in patterns:
        pattern = prefix + str(entry.pattern).lstrip("^").rstrip("$")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, pattern, namespace or entry.namespace)
        else:
            yield Route(namespace or entry.name or entry.callback.__name__, pattern)


ALL_ROUTES = list(routes(get_resolver().url_patterns))


def test_every_route_is_known():
    assert {route.name for route in ALL_ROUTES} == AUDIENCE.keys()


@pytest.fixture
def world(settings):
    """A club's game in play and a game in its lobby, with a host whose secrets are at stake."""
    settings.INBOUND_SECRET = "provider:password"
    with time_machine.travel(timezone.now(), tick=False):
        playing, users = start_game(
            random_round(), random_round(number=2, plays=9), auto_play=False
        )
        host, other = users[0], users[1]
        waiting = Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions("Private", 5)))
        for guest in users[1:3]:
            lobby.join(waiting.join_token, guest)
        for game in (playing, waiting):
            Invitation.objects.create(game=game, sender=host, email="guest@example.test")
        host_options.share_watch_link(playing.pk, host)
        own_seat.save_notes(playing.pk, host, "private notes")
        chat.say(playing.pk, host, "private chat")
        Game.objects.update(webhook_url="https://discord.com/api/webhooks/1/private-hook")
        club = Club.objects.create(name="private club", host=host, seat_count=4, end_rounds=1)
        for user in users:
            club.members.create(user=user)
        ClubGame.objects.create(game=playing, club=club, deal=1)
        Game.objects.filter(pk=playing.pk).update(club=club)
        playing.refresh_from_db()
        yield SimpleNamespace(playing=playing, waiting=waiting, host=host, other=other, club=club)


def address(route, world, game):
    values = {
        "game_id": game.pk,
        "seat_id": game.seats.last().pk,
        "invitation_id": game.invitations.get().pk,
        "user_id": world.host.pk,
        "token_id": 1,
        "club_id": world.club.pk,
        "member_id": world.club.members.last().pk,
        "number": 2,
        "object_id": game.pk,
        "app_label": "games",
    }

    def fill(parameter):
        return str(values.get(parameter[1] or parameter[2], world.playing.watch_token))

    if route.name == "dead_link":
        return "/move/cut/short"
    return "/" + re.sub(r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>", fill, route.pattern).rstrip("?")


def stored():
    models = (Game, Seat, Round, Hand, Move, Invitation, ChatMessage, Club, Member)
    return [list(model.objects.order_by("pk").values()) for model in models]


def visit(client, method, url, form):
    """The response, and the games as it left them. Any change is then undone."""
    cookies = client.cookies.copy()
    with transaction.atomic():
        response = client.post(url, form) if method == "POST" else client.get(url)
        after = stored()
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    return response, after


def is_sent_to_sign_in(response):
    forms = (reverse("account_login"), reverse("admin:login"))
    return response.status_code == 302 and response["Location"].startswith(forms)


def browser_of(visitor, world):
    client = Client()
    if visitor != "signed out":
        client.force_login(user := world.other if visitor == "other player" else make_user())
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {api_tokens.make_token(user, 'Bot')}"
    if visitor == "watcher":
        assert client.get(reverse("watch", args=[world.playing.watch_token])).status_code == 200
    return client


def is_kept_out(audience, visitor, response):
    method = response.request["REQUEST_METHOD"]
    if response.status_code == 405:
        return True
    if audience == "operator":
        is_sent_to_index = response.get("Location") == reverse("admin:index")
        return response.status_code == 403 or is_sent_to_sign_in(response) or is_sent_to_index
    if audience == "program" and "/games/" in response.request["PATH_INFO"]:
        return visitor == "other player" or response.status_code in (401, 404, 422)
    if audience in ("provider", "own token"):
        return response.status_code in (400, 401, 403, 404, 410)
    if visitor == "signed out" and audience in ("signed in", "players", "host", *CLUBS):
        return is_sent_to_sign_in(response)
    if visitor != "other player" and audience in CLUBS:
        return response.status_code == 404
    if audience == "club host":
        return response.status_code == 302
    if visitor != "other player" and audience in ("players", "host"):
        is_sent_to_table = re.fullmatch(r"/games/\d+/(\?.*|#.*)?", response.get("Location", ""))
        return response.status_code == 404 or (method == "GET" and bool(is_sent_to_table))
    return True


@pytest.mark.parametrize("visitor", VISITORS)
def test_nobody_sees_or_changes_what_is_not_theirs(visitor, world):
    client, state = browser_of(visitor, world), state_of(world.playing)
    assert state.turn != 1
    # Enough for most actions to succeed, if the visitor were allowed them.
    form = {
        **{"round": 2, "plays": 9, "trick": state.trick.number, "domino": state.legal_plays()[0]},
        **{"text": "hello", "notes": "mine", "level": "easy", "seats_seen": 3},
        **{"addresses": "friend@example.test", "url": "https://discord.com/api/webhooks/2/mine"},
    }
    secrets = ["private notes", "private-hook", world.host.email, world.host.link_key]
    if visitor != "other player":
        secrets += ["private chat", "guest@example.test", world.waiting.join_token]
        secrets += ["private club", world.club.join_token]
    before, faults = stored(), []
    for route in ALL_ROUTES:
        audience = AUDIENCE[route.name]
        for url in {address(route, world, game) for game in (world.playing, world.waiting)}:
            for method in ("GET", "POST"):
                response, after = visit(client, method, url, form)
                is_theirs = audience == "signed in" or (
                    visitor == "other player"
                    and audience in ("players", "members")
                    and route.name not in ("game", "club")
                )
                text = response.getvalue().decode()
                found = {
                    "lets them in": not is_kept_out(audience, visitor, response),
                    "changes a game": after != before and not (method == "POST" and is_theirs),
                    "shows a secret": any(secret in text for secret in secrets),
                    "may be cached": route.name != "service_worker"
                    and "no-store" not in response["Cache-Control"],
                }
                faults += [
                    f"{method} {url} ({response.status_code}) {fault}"
                    for fault, is_found in found.items()
                    if is_found
                ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("visitor", VISITORS)
def test_no_page_depends_on_hidden_dominoes(visitor, world):
    client, state = browser_of(visitor, world), state_of(world.playing)

    def pages():
        urls = [address(route, world, world.playing) for route in ALL_ROUTES]
        texts = {url: visit(client, "GET", url, None)[0].getvalue().decode() for url in urls}
        return {
            url: re.sub(r'value="[\w-]{16,}"', "a fresh token", text) for url, text in texts.items()
        }

    before, shuffled = pages(), reshuffle_hidden(state, seat=1)
    assert shuffled.hands != state.hands
    for position, (dealt, passed) in enumerate(zip(shuffled.deal, shuffled.passes, strict=True)):
        hand = Hand.objects.filter(round__number=2, position=position)
        hand.update(dealt=write_dominoes(dealt), passed=write_dominoes(passed))
    assert pages() == before
