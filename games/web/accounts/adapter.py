"""Keeps the mail server out of the request: a slow address must delay nobody else."""

from accounts.adapter import AccountAdapter
from accounts.mail import SESSION_KEY, AccountMail
from games.services.account_mail import post_account_mail


class OutboxAdapter(AccountAdapter):
    def post(self, mail: AccountMail) -> None:
        session = self.request.session
        session[SESSION_KEY] = post_account_mail(mail, replacing=session.get(SESSION_KEY, ""))
