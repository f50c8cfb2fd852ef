import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from games.engine.rounds import Decision
from games.notifications.links import reply_address
from games.notifications.tokens import (
    Purpose,
    find_subscriber,
    find_ticket,
    seat_token,
    unsubscribe_token,
)
from games.services import absence, mail_settings
from tests.helpers import start_game

pytestmark = pytest.mark.django_db
DECISION = Decision(3, 11)


def seat_and_token(purpose=Purpose.REPLY):
    _, users = start_game()
    seat = users[1].seats.get()
    return seat, seat_token(purpose, users[1].link_key, seat.pk, DECISION)


def test_the_formats_never_change():
    """Mail that was sent by any release must work in every later one."""
    key = "0123456789abcdef0123456789abcdef01234567"
    assert seat_token(Purpose.REPLY, key, 1234, DECISION) == "aaaaabgsaabqx6dgsrusrakj32hkwsok"
    assert seat_token(Purpose.LINK, key, 1234, DECISION) == "aaaaabgsaabqwf6p6xhum6joeum4nbqm"
    assert unsubscribe_token(User(pk=56, link_key=key)) == "aaaaaabyaaaab6hbybtpkki3xspnggki"


def test_a_token_names_one_decision_of_one_seat_in_any_case():
    seat, token = seat_and_token()
    ticket = find_ticket(Purpose.REPLY, token.upper())
    assert (ticket.user, ticket.seat_id, ticket.decision) == (seat.user, seat.pk, DECISION)


def test_no_token_serves_another_purpose():
    seat, reply = seat_and_token()
    assert find_ticket(Purpose.LINK, reply) is None
    for purpose in (Purpose.REPLY, Purpose.LINK):
        lookalike = seat_token(purpose, seat.user.link_key, seat.user_id, Decision(0, 0))
        assert find_subscriber(lookalike) is None
    assert find_subscriber(unsubscribe_token(seat.user)) == seat.user


def test_every_character_counts():
    _, token = seat_and_token()
    for index, letter in enumerate(token):
        changed = token[:index] + ("b" if letter == "a" else "a") + token[index + 1 :]
        assert find_ticket(Purpose.REPLY, changed) is None


def test_leaving_the_seat_revokes_a_token():
    seat, token = seat_and_token()
    absence.leave_seat(seat.game_id, seat.user)
    assert find_ticket(Purpose.REPLY, token) is None


def test_a_new_key_revokes_a_token():
    seat, token = seat_and_token()
    mail_settings.revoke_links(seat.user)
    assert find_ticket(Purpose.REPLY, token) is None


def test_the_longest_gmail_name_leaves_room_for_the_token(settings):
    settings.REPLY_ADDRESS = f"{'a' * 30}@example.test"
    address = reply_address(User(), 2**40 - 1, Decision(65535, 18))
    assert len(address.partition("@")[0]) <= 64


@given(st.text() | st.from_regex(r"[a-zA-Z2-7ſK]{32}", fullmatch=True))
def test_nonsense_is_no_token(text):
    assert find_ticket(Purpose.LINK, text) is None
    assert find_subscriber(text) is None
