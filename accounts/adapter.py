"""Fits allauth to the site: its words, its links, and a mail server that may be down."""

import logging
from smtplib import SMTPRecipientsRefused
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from accounts import addresses
from accounts.addresses import ADDRESS_LENGTH
from accounts.models import User

logger = logging.getLogger(__name__)

_PERMANENT_FAILURE = 500


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "account_inactive": "This account is switched off.",
        "duplicate_email": "That is already your address.",
        "email_password_mismatch": "That address and password don't match an account.",
        "email_taken": "That address already has an account.",
        "enter_current_password": "That isn't your current password.",
        "incorrect_code": "That isn't the code. Use the one in our latest mail.",
        "rate_limited": "Wait a few seconds, then ask again.",
        "too_many_login_attempts": "Too many tries. Wait a few minutes, then try again.",
    }

    def clean_email(self, email: str) -> str:
        if len(email) > ADDRESS_LENGTH:
            raise ValidationError(f"An email address has at most {ADDRESS_LENGTH} characters.")
        return email

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            # A double click: both requests found the address free.
            messages.info(request, "Your account is ready. Sign in to go on.")
            raise ImmediateHttpResponse(redirect(self._onward("account_login"))) from None
        return user

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        user = email_address.user
        if addresses.is_taken(email_address.email, by_other_than=user):
            messages.error(request, self.error_messages["email_taken"])
            return False
        is_new = email_address.email != user.email
        addresses.forget_verification(request)
        with transaction.atomic():
            is_confirmed: bool = super().confirm_email(request, email_address)
            if is_confirmed and is_new:
                addresses.leave_old_address(user)
        return is_confirmed

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # A mangled ?next= that isn't a URL at all.
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        paths = {name: urlsplit(url).path for name, url in context.items() if name.endswith("_url")}
        paths |= {"login_url": self._onward("account_login"), "site_url": "/"}
        links = {name: settings.SITE_URL + path for name, path in paths.items()}
        mail = self.render_mail(
            template_prefix, email, context | links, {"Auto-Submitted": "auto-generated"}
        )
        try:
            mail.send()
        except (OSError, ValueError) as error:
            logger.warning("An account mail could not be sent: %s", type(error).__name__)
            self._explain_unsent_mail(error)

    def _explain_unsent_mail(self, error: Exception) -> None:
        messages.error(
            self.request,
            "We couldn't send the mail: that address was refused. Check its spelling."
            if _blames_address(error)
            else "We couldn't send the mail: this site's mail server isn't working just now. "
            "Ask again in a few minutes.",
        )
        # Any other step goes on to a page that can ask for a new code.
        for form in ("account_reset_password", "account_request_login_code"):
            if self.request.path == reverse(form):
                raise ImmediateHttpResponse(redirect(self._onward(form)))

    def _onward(self, route: str) -> str:
        """A route's path, keeping the page that the visitor is on their way to."""
        path: str = passthrough_next_redirect_url(self.request, reverse(route), "next")
        return path


def _blames_address(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= _PERMANENT_FAILURE for code, _ in error.recipients.values())
    return isinstance(error, ValueError)
