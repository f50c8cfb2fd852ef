import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from games.models import ChatMessage, Club, Game, Notice, Seat
from tests.clubs import make_club
from tests.helpers import deliver_notices, make_user, random_round, start_game
from unlucky7s.admin import site

pytestmark = pytest.mark.django_db


def make_admin(email):
    printed = StringIO()
    call_command("make_admin", email, stdout=printed)
    return printed.getvalue()


@pytest.fixture
def operator(client):
    user = make_user()
    make_admin(user.email.upper())
    client.force_login(user)
    return client


def test_the_first_admin_signs_in_through_the_usual_form(client):
    password = re.search(r"password (\S+)", make_admin("first@example.test"))[1]
    form = client.get("/admin/", follow=True).redirect_chain[-1][0]
    assert form.startswith(reverse("account_login"))
    page = client.post(form, {"login": "first@example.test", "password": password}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/admin/")


def test_make_admin_wants_an_address():
    with pytest.raises(CommandError, match="not an email address"):
        make_admin("first")


def test_no_page_shows_a_secret(operator):
    make_club(deals=False)
    Club.objects.update(join_token="secret-club")
    game, users = start_game(random_round(plays=9))
    Game.objects.filter(pk=game.pk).update(
        watch_token="secret-watch", webhook_url="https://example.test/secret"
    )
    Seat.objects.update(notes="secret note", stored_plan={"lead": "9-3"})
    ChatMessage.objects.create(game=game, number=99, author=users[0], text="secret chat")
    Notice.objects.update(
        status=Notice.Status.FAILED, details={"text": "secret"}, last_error="550 play+secret@x.test"
    )
    assert set(site._registry) == {User, Game, Club, Notice}
    for model in site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages = [reverse(f"{route}_change", args=[row.pk]) for row in model.objects.all()]
        assert pages
        for page in (reverse(f"{route}_changelist"), *pages):
            response = operator.get(page)
            assert response.status_code == 200
            text = re.sub(r"<svg.*?</svg>", "", response.text, flags=re.DOTALL)
            assert not re.search(r"secret|\b\d-\d\b|automatic|md5\$", text)
            assert not any(key in text for key in (game.join_token, users[0].link_key))


@pytest.mark.parametrize(
    "query", ["games/game/?join_token__startswith=a", "accounts/user/?link_key__gt=7"]
)
def test_the_address_bar_cannot_filter_on_a_secret(operator, query):
    assert operator.get(f"/admin/{query}").status_code == 400


def test_the_listed_filters_and_search_work(operator):
    start_game()
    assert "Demo game" in operator.get("/admin/games/game/?status__exact=playing&q=demo").text


def test_an_address_cannot_be_changed_but_an_account_can_be_closed(operator):
    user = make_user()
    page = reverse("admin:accounts_user_change", args=[user.pk])
    operator.post(page, {"name": "Renamed", "email": "operator@example.test"})
    assert User.objects.filter(name="Renamed", email=user.email, is_active=False).exists()


def test_failed_mail_is_listed_alone_and_can_be_sent_again(operator, mailoutbox):
    start_game()
    failed, *others = Notice.objects.order_by("pk")
    Notice.objects.update(status=Notice.Status.SENT)
    Notice.objects.filter(pk=failed.pk).update(status=Notice.Status.FAILED, attempts=9)
    page = reverse("admin:games_notice_changelist")
    assert list(operator.get(page).context["cl"].result_list) == [failed]
    operator.post(page, {"action": "retry", "_selected_action": [failed.pk, others[0].pk]})
    deliver_notices()
    assert [message.to for message in mailoutbox] == [[failed.user.email]]
