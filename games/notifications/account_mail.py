"""Words a code or a reset link, from the templates in templates/account/email."""

from allauth.account.adapter import get_adapter

from accounts.mail import AccountMail
from games.models import Notice
from games.notifications.layout import Mail


def account_mail(notice: Notice) -> Mail:
    mail = AccountMail(notice.details["template"], notice.sent_to, notice.secrets)
    written = get_adapter().render_mail(mail.template, mail.address, mail.context)
    return Mail(mail.address, written.subject, written.body, written.alternatives[0].content)
