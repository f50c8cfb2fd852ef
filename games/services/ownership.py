"""Handing an account to the owner of its address, when someone else may have opened it."""

from django.db import transaction

from accounts.models import User
from games.services.mail_settings import revoke_links


def confirm_owner(user: User) -> None:
    """For when whoever opened it by an invitation's link turns out to be the owner."""
    user.opened_by_link = False
    user.save(update_fields=["opened_by_link"])


@transaction.atomic
def shut_out_others(user: User, keep_password: bool = False) -> None:
    """Ends every way in but the address itself. Any new kind of credential belongs here.

    A session is tied to the stored password, so replacing that ends them all.
    """
    if not keep_password:
        user.set_unusable_password()
    user.opened_by_link = user.has_push = False
    user.save(update_fields=["password", "opened_by_link", "has_push"])
    user.push_subscriptions.all().delete()
    user.api_tokens.all().delete()
    revoke_links(user)
