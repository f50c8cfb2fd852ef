import re

import pytest
from django.db import transaction

from games.engine.dominoes import write_dominoes
from games.engine.rules import Passing, Rules
from games.inbound.receiving import receive
from games.models import Hand, Member, Notice
from games.notifications import smtp
from games.notifications.errors import DeliveryError
from games.services import chat
from games.services.clubs import founding, membership
from tests.clubs import end_deal, end_game, make_club, open_games, people
from tests.helpers import awaited_users, move, reshuffle_hidden, start_game, state_of
from tests.mailboxes import html_of, links_in, new_mail, only_mail, raw_reply, reply_to

pytestmark = pytest.mark.usefixtures("clock")


def words(message):
    return " ".join(message.body.split())


def status_of(user):
    return user.memberships.get().status


def founding_mail(user):
    return next(each for each in new_mail(user) if "now a club" in each.subject)


def test_the_last_mail_of_a_game_offers_a_club():
    game, users = start_game(users=people(4))
    end_game(game)
    assert "Make this table a club" in words(only_mail(users[0]))


def test_the_last_mail_of_a_club_game_says_how_the_standings_moved():
    club, (ann, ben, cleo, dev) = make_club(4, season_length=2)
    end_deal(club, {ann: 1, ben: 2, cleo: 3, dev: 4})
    new_mail()
    end_game(*open_games(club), {ben: 1, cleo: 2, dev: 3, ann: 4})
    result = next(each for each in new_mail(ben) if "Game over" in each.subject)
    assert "earned you 100 points. You moved up from place 2 to place 1." in words(result)
    assert "Season 1 is over. You are the champion!" in words(result)
    assert "You have been dealt 1 new game." in words(result)
    assert "rematch" not in result.body + html_of(result)


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("sit out", "out"),
        ("I'll sit out for a while, thanks", "out"),
        ("Leave the club", "left"),
        ("don't sit out", "in"),
        ("sit out if Ann does", "in"),
    ],
)
@pytest.mark.parametrize("deals", [True, False])
def test_a_reply_to_a_clubs_mail_or_a_turn_acts_only_if_it_is_sure(typed, status, deals):
    _, (_, ben, *_) = make_club(4, deals=deals)
    reply_to(new_mail(ben)[-1], typed)
    assert status_of(ben) == status
    assert ("sitting out" in words(only_mail(ben))) == (status == "out")


@pytest.mark.parametrize("typed", ["deal me in", "Yes, deal me back in please", "rematch"])
def test_a_reply_to_a_result_deals_a_member_back_in(typed):
    club, (_, ben, *_) = make_club(4)
    membership.sit_out(club.pk, ben)
    new_mail()
    end_deal(club)
    reply_to(only_mail(ben), typed)
    assert status_of(ben) == Member.Status.IN


def test_thanks_for_the_answer_does_not_undo_sitting_out():
    _, (_, ben, *_) = make_club(4, deals=False)
    reply_to(founding_mail(ben), "count me out")
    reply_to(only_mail(ben), "Yes, OK, thanks")
    assert status_of(ben) == Member.Status.OUT


def test_a_reply_to_a_shared_mail_sits_out():
    _, (ann, *_) = four_at_once()
    reply_to(only_mail(ann), "sit out")
    assert "sitting out" in words(only_mail(ann))


def test_a_reply_from_another_address_changes_nothing_and_tells_the_member():
    _, (_, ben, *_) = make_club(4, deals=False)
    receive(raw_reply("other@example.test", founding_mail(ben).reply_to[0], "sit out"))
    assert status_of(ben) == Member.Status.IN
    assert "Nothing was changed" in only_mail(ben).subject


def test_sitting_out_with_no_club_is_refused():
    _, users = start_game()
    reply_to(only_mail(users[0]), "sit out")
    assert "which club" in words(only_mail(users[0]))


def test_a_mails_link_acts_only_on_a_post(client):
    _, (_, ben, *_) = make_club(4, deals=False)
    (link,) = (each for each in links_in(founding_mail(ben)) if "/clubs/member/" in each)
    assert client.get(link, {"do": "out"}).status_code == 200
    assert status_of(ben) == Member.Status.IN
    for act, status in [("out", "out"), ("in", "in"), ("leave", "left"), ("in", "left")]:
        assert client.post(link, {"do": act}, follow=True).status_code == 200
        assert status_of(ben) == status


def four_at_once():
    club, users = make_club(4, deals=False, at_once=4, rules=Rules(passing=Passing.LEFT))
    new_mail()
    founding.deal_now(club.pk, users[0])
    return open_games(club), users


def test_a_deal_of_four_games_is_one_mail_with_an_address_for_each():
    games, (ann, ben, *_) = four_at_once()
    chat.say(games[2].pk, ann, "Good luck all")
    message = only_mail(ben)
    assert message.subject.startswith("4 games wait for you")
    assert "Good luck all" in message.body
    assert len(html_of(message)) < 100_000
    assert not Notice.objects.filter(status=Notice.Status.PENDING)
    address = re.findall(r"Or mail it to (\S+)", message.body)[1]
    position = games[1].seats.get(user=ben).position
    hand = state_of(games[1]).hands[position]
    receive(raw_reply(ben.email, address, " ".join(map(str, hand[:3]))))
    assert [ben in awaited_users(game) for game in games] == [True, False, True, True]


def test_a_turn_waits_a_little_for_the_others_and_no_longer(clock):
    games, users = four_at_once()
    new_mail()
    for game in games:
        for user in users:
            move(game, user)
    leaders = {user for game in games for user in awaited_users(game)}
    early = new_mail()
    assert len(early) == (len(leaders) == 1)
    clock.run(minutes=5)
    mailed = [each.to[0] for each in (*early, *new_mail())]
    assert sorted(mailed) == sorted(user.email for user in leaders)


def test_reminders_share_a_mail_too(clock):
    _, (ann, *_) = four_at_once()
    new_mail()
    clock.run(hours=36)
    clock.run(minutes=1)
    assert only_mail(ann).subject.startswith("Time is running out: 4 games wait for you")


def test_a_shared_mail_does_not_depend_on_hidden_hands():
    games, users = four_at_once()
    for game in games:
        for user in users:
            move(game, user)
    reader = users[0]
    for game in games:
        while reader not in (awaited := awaited_users(game)):
            move(game, awaited[0])

    def mail():
        with transaction.atomic():
            message = only_mail(reader)
            transaction.set_rollback(True)
        return message.subject + message.body + html_of(message)

    before = mail()
    for game in games:
        state = state_of(game)
        other = reshuffle_hidden(state, game.seats.get(user=reader).position)
        assert other.hands != state.hands
        for position, (dealt, passed) in enumerate(zip(other.deal, other.passes, strict=True)):
            hand = Hand.objects.filter(round__game=game, position=position)
            hand.update(dealt=write_dominoes(dealt), passed=write_dominoes(passed))
    assert before.startswith("4 games wait")
    assert mail() == before


def test_a_shared_mail_that_fails_loses_no_turn(clock, monkeypatch):
    _, (ann, *_) = four_at_once()

    def refuse(*_):
        raise DeliveryError("Try later")

    with monkeypatch.context() as patch:
        patch.setattr(smtp, "send", refuse)
        assert not new_mail()
    clock.run(minutes=1)
    assert only_mail(ann).subject.startswith("4 games wait")
