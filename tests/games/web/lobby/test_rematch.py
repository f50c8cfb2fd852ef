"""The button under a result, and what it does, in each state of the rematch."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.engine.scoring import Ending
from games.models import Game
from games.services import invitations, lobby
from tests.helpers import make_user, play_on, random_round, start_game


class Story:
    def __init__(self, as_user):
        self.game, self.users = start_game(random_round(), ending=Ending(rounds=1))
        self.host, self.me = self.users[:2]
        self.rematch = Game.objects.get(pk=lobby.rematch(self.game.pk, self.host))
        self.invitation = self.rematch.invitations.get(user=self.me)
        self.client = as_user(self.me)

    def page(self):
        return self.client.get(f"/games/{self.game.pk}/")

    def tap(self, **form):
        return self.client.post(f"/games/{self.game.pk}/rematch/", form, follow=True)

    def start_with(self, *users):
        for user in users:
            lobby.join(self.rematch.join_token, user)


@pytest.fixture
def story(as_user):
    return Story(as_user)


@pytest.mark.parametrize("has_declined", [False, True])
def test_joining_takes_a_seat_in_the_one_rematch(story, has_declined):
    if has_declined:
        invitations.decline(story.invitation.token)
    assertContains(story.page(), "Join the rematch")

    assertNotContains(story.tap(joining="on"), "Declined")

    assert story.rematch.name == "Demo game (2)"
    assert story.rematch.seats.filter(user=story.me).exists()
    assert Game.objects.count() == 2
    assertContains(story.page(), "Go to the rematch")


def test_a_cancelled_rematch_is_replaced_only_on_purpose(story):
    lobby.cancel(story.rematch.pk, story.host)

    assertContains(story.tap(joining="on"), "That rematch was cancelled")
    assert Game.objects.count() == 2
    assertContains(story.page(), "Start a new rematch")
    story.tap()
    assert Game.objects.latest("pk").host == story.me


@pytest.mark.parametrize("how", ["started", "withdrawn"])
@pytest.mark.parametrize("form", [{}, {"joining": "on"}])
def test_a_rematch_that_has_no_seat_for_me_says_so(story, how, form):
    if how == "started":
        story.start_with(*story.users[2:], make_user())
    else:
        invitations.withdraw(story.rematch.pk, story.host, story.invitation.pk)

    assertNotContains(story.page(), "Join the rematch")
    assertContains(story.tap(**form), "without you. You can set up")
    assert Game.objects.count() == 2


def test_a_finished_rematch_leads_to_its_result(story):
    story.start_with(*story.users[1:])
    play_on(story.rematch)

    assertContains(story.page(), "See how the rematch ended")
    assert story.tap(joining="on").redirect_chain[-1][0] == f"/games/{story.rematch.pk}/"
    assert Game.objects.count() == 2
