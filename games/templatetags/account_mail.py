from django import template
from django.http import HttpRequest

from accounts.mail import SESSION_KEY
from games.selectors.account_mail import MailState, mail_state

register = template.Library()


@register.simple_tag
def account_mail_state(request: HttpRequest) -> MailState | None:
    return mail_state(request.session.get(SESSION_KEY, ""))
