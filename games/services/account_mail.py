"""Codes and reset links, which go through the outbox like any other mail."""

import secrets

from django.db import transaction

from accounts.mail import AccountMail
from games.models import Notice
from games.services import dispatch
from games.services.outbox import enqueue


@transaction.atomic
def post_account_mail(mail: AccountMail, replacing: str = "") -> str:
    """Returns the notice's key. The one that it is `replacing` is dropped, if alike and unsent."""
    alike = Notice.objects.filter(sent_to=mail.address, details__template=mail.template)
    for outdated in alike.filter(key=replacing):
        dispatch.close(outdated, Notice.Status.DROPPED)
    # It names no user, so neither their quiet hours nor their mail settings hold it back.
    notice = Notice(
        key=f"account:{secrets.token_hex(8)}",
        kind=Notice.Kind.ACCOUNT,
        sent_to=mail.address,
        details={"template": mail.template, "language": mail.language},
        secrets=mail.secrets,
    )
    enqueue([notice])
    return notice.key
