"""Where signing in meets the games: the outbox, and the seat that someone came for."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts.adapter import AccountAdapter
from accounts.mail import SESSION_KEY, AccountMail
from accounts.models import User
from games.services.account_mail import post_account_mail
from games.web.clubs.joining import join_club_on_arrival
from games.web.lobby.joining import join_on_arrival


class OutboxAdapter(AccountAdapter):
    def post_login(self, request: HttpRequest, user: User, **login: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **login)
        join_on_arrival(request, response, user)
        join_club_on_arrival(request, response, user)
        return response

    def post(self, mail: AccountMail) -> None:
        """Keeps the mail server out of the request: a slow address must delay nobody else."""
        session = self.request.session
        session[SESSION_KEY] = post_account_mail(mail, replacing=session.get(SESSION_KEY, ""))
