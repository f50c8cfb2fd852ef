"""Joining, playing and playing again with nothing but email."""

import pytest

from accounts.models import User
from games.bots.levels import Level
from games.engine.scoring import Ending
from games.inbound.receiving import receive
from games.models import Game, Move, Notice, Source
from games.services import invitations, lobby
from tests.helpers import make_user, play_on, run_computers, start_game
from tests.invited import GUEST, invite, mail_to, path_in, site_with_mail  # noqa: F401
from tests.mailboxes import CHOICES, new_mail, raw_reply, reply_to

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_computers")]


@pytest.fixture
def host():
    return make_user("North")


@pytest.fixture
def room(host):
    return Game.objects.get(pk=lobby.create_game(host, lobby.GameOptions()))


def answered():
    """The code of the last answer's heading, and those of its sentences."""
    answer = Notice.objects.filter(kind__endswith="answer").latest("pk").details
    return [each["code"] for each in (answer["heading"], *answer["sentences"])]


def is_seated(game):
    return game.seats.filter(user__email=GUEST).exists()


@pytest.mark.parametrize(
    "typed", ["yes", "Yes please", "Yes please, North!\n\nSouth", "Count me in", "I'd love to."]
)
def test_yes_seats_a_newcomer(room, host, settings, typed):
    settings.INVITED_ONLY = True

    reply_to(invite(room, host), typed)

    assert is_seated(room)
    assert answered()[:3] == ["heading_seated", "place_waiting", "mail_will_follow"]
    assert mail_to().extra_headers["In-Reply-To"]


@pytest.mark.parametrize(
    ("invited_as", "sender", "name"),
    [
        ("Sam", f"S. Pole <{GUEST}>", "Sam"),
        ("", f'"Pole, Zoë" <{GUEST}>', "Zoë Pole"),
        ("", f'"{GUEST}" <{GUEST}>', "South"),
        ("", GUEST, "South"),
    ],
)
def test_the_name_is_the_invitations_or_the_from_lines(room, host, invited_as, sender, name):
    reply_to(invite(room, host, invitations.NamedAddress(GUEST, invited_as)), "yes", From=sender)

    assert User.objects.get(email=GUEST).name == name


@pytest.mark.parametrize("typed", ["no", "No thanks", "Sorry, not this time"])
def test_no_declines(room, host, typed):
    reply_to(invite(room, host), typed)

    assert room.invitations.get().closed_as == "declined"
    assert answered() == ["heading_declined", "you_declined"]
    assert not User.objects.filter(email=GUEST).exists()


@pytest.mark.parametrize(
    "typed",
    ["", "What is this?", "Yes, but not until June", "Of course not", "yes no", "9-3", "👍"],
)
def test_anything_else_gets_a_question_that_can_be_answered(room, host, typed):
    reply_to(invite(room, host), typed)
    assert (is_seated(room), answered()[1]) == (False, "which_answer")

    reply_to(mail_to(), "yes")

    assert is_seated(room)


def test_a_signature_costs_one_question_and_no_more(room, host):
    typed = "Yes\n\nHead of Ice, Polar Ventures"
    reply_to(invite(room, host), typed)
    assert not is_seated(room)

    reply_to(mail_to(), typed)

    assert is_seated(room)


def test_a_reply_from_another_address_is_put_to_the_invited_one(room, host):
    reply_to(invite(room, host), "yes", From="stranger@example.test")

    assert (User.objects.count(), answered()[1]) == (1, "not_from_guest")
    assert [each.to for each in new_mail()] == [[GUEST]]


def test_an_out_of_office_reply_does_nothing(room, host):
    reply_to(invite(room, host), "yes", Auto_Submitted="auto-replied")

    assert (is_seated(room), new_mail()) == (False, [])


def test_a_reply_to_the_from_address_counts_and_a_second_delivery_does_not(room, host):
    thread = invite(room, host).extra_headers["Message-ID"]
    raw = raw_reply(GUEST, "play@example.test", "yes", In_Reply_To=thread)

    receive(raw)
    receive(raw)

    assert (is_seated(room), len(new_mail())) == (True, 1)


def test_a_no_after_a_yes_gives_the_seat_up_and_a_late_yes_is_told_why(room, host):
    mail = invite(room, host)
    reply_to(mail, "yes")
    reply_to(mail, "no")
    assert (is_seated(room), answered()[1]) == (False, "you_gave_up_seat")

    reply_to(mail, "yes")

    assert (is_seated(room), answered()[1]) == (False, "invitation_closed")


def test_a_guest_who_has_yet_to_answer_hears_that_the_game_started(room, host):
    reply_to(invite(room, host, "declined@example.test"), "no")
    reply_to(invite(room, host, "joined@example.test"), "yes")
    invite(room, host)

    for _ in range(room.seat_count - 2):
        lobby.add_computer(room.pk, host, Level.EASY)

    told = [each.to for each in new_mail() if "started without you" in each.subject]
    assert told == [[GUEST]]


def test_an_account_with_the_address_is_seated_as_it_is(room, host):
    user = make_user("Sam", email=GUEST)

    reply_to(invite(room, host), "yes", From=f"Other <{GUEST}>")

    assert room.seats.filter(user=user, user__name="Sam").exists()


def test_a_rematch_can_be_started_and_joined_by_the_result_mails_link(client):
    game, users = start_game(bots=2, ending=Ending(rounds=1))
    play_on(game)
    first, second = (path_in(each, "/rematch/") for each in new_mail() if "/rematch/" in each.body)
    assert "Start a rematch" in client.get(first).text
    assert Game.objects.count() == 1

    client.post(first)
    assert "Join the rematch" in client.get(second).text
    page = client.post(second, {"joining": ""}, follow=True)

    assert page.context["standing"][0].code == "place_playing"
    assert Game.objects.latest("pk").seats.filter(user__in=users).count() == 2
    assert "_auth_user_id" not in client.session


def test_a_rematch_asked_for_too_soon_is_refused():
    start_game(users=[make_user(email=GUEST)], bots=3)

    reply_to(mail_to(), "rematch")

    assert answered()[1] == "too_soon_for_rematch"


def test_two_addresses_play_a_whole_game_and_a_rematch_by_reply(host):
    guests = [GUEST, "east@example.test"]
    game_id = lobby.create_game(host, lobby.GameOptions(seat_count=3, ending=Ending(rounds=2)))
    invitations.invite(game_id, host, *guests)
    for invitation in new_mail():
        reply_to(invitation, "Yes please")

    results = {}
    while mails := new_mail():
        for mail in mails:
            if "/rematch/" in mail.body:
                results[mail.to[0]] = mail
            elif asked := CHOICES.search(mail.body):
                count = 1 if asked[1] == "You can play" else int(asked[1].split()[1])
                reply_to(mail, " ".join(asked[2].split()[:count]))
        run_computers()

    game = Game.objects.get()
    assert (game.status, game.round_number) == (Game.Status.FINISHED, 2)
    assert set(Move.objects.values_list("source", flat=True)) == {Source.MAIL, Source.AUTOMATIC}

    reply_to(results[GUEST], "Rematch please!")
    invitation = mail_to(guests[1])
    reply_to(invitation, "yes")
    reply_to(results[host.email], "play again")

    assert Game.objects.latest("pk").status == Game.Status.PLAYING
    for user in User.objects.filter(email__in=guests):
        assert (user.has_usable_password(), user.last_login, user.seats.count()) == (False, None, 2)
