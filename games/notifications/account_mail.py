"""Words a code or a reset link, from the templates in templates/account/email."""

from allauth.account.adapter import get_adapter

from accounts.mail import AccountMail
from accounts.models import User
from games.models import Notice
from games.notifications.layout import Mail, language_url
from games.voice.reader import reading_in


def account_mail(notice: Notice) -> Mail:
    mail = AccountMail(notice.details["template"], notice.sent_to, notice.secrets)
    owner = User.objects.filter(email=mail.address.lower()).first()
    context = mail.context | {"language_url": language_url(owner)}
    with reading_in((owner and owner.language) or notice.details.get("language", "")):
        written = get_adapter().render_mail(mail.template, mail.address, context)
    return Mail(mail.address, written.subject, written.body, written.alternatives[0].content)
