"""Fits allauth to the site: its words, its links and its rules about addresses."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import addresses
from accounts.mail import AccountMail
from accounts.models import User
from accounts.onward import destination, onward_path
from accounts.sendable import checked_address


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "account_inactive": _("This account is switched off."),
        "duplicate_email": _("That is already your address."),
        "email_password_mismatch": _("That address and password don't match an account."),
        "email_taken": _("That address already has an account."),
        "enter_current_password": _("That isn't your current password."),
        "incorrect_code": _("That isn't the code. Use the one in our latest mail."),
        "outdated_code": _("The account's address has changed, so that code no longer works."),
        "rate_limited": _(
            "A code for that address was asked for a moment ago. Wait ten seconds, then ask again."
        ),
        "too_many_login_attempts": _(
            "Too many tries. Wait a few minutes, then try again. "
            "If you have asked for many mails today, wait until tomorrow."
        ),
    }

    def clean_email(self, email: str) -> str:
        return checked_address(email)

    def pre_login(self, request: HttpRequest, user: User, **login: Any) -> HttpResponse | None:
        if (login["email"] or user.email).lower() != user.email.lower():
            # Signing out forgets the code.
            self.logout(request)
            messages.error(request, self.error_messages["outdated_code"])
            return redirect("account_login")
        response: HttpResponse | None = super().pre_login(request, user, **login)
        return response

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            # A double click: both requests found the address free.
            messages.info(request, _("Your account is ready. Sign in to go on."))
            raise ImmediateHttpResponse(redirect(onward_path(request, "account_login"))) from None
        return user

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        user = email_address.user
        if addresses.is_taken(email_address.email, by_other_than=user):
            messages.error(request, self.error_messages["email_taken"])
            return False
        is_new = email_address.email != user.email
        if is_new and not addresses.was_change_asked(request, user, email_address.email):
            messages.error(request, self.error_messages["outdated_code"])
            return False
        addresses.forget_verification(request)
        with transaction.atomic():
            is_confirmed: bool = super().confirm_email(request, email_address)
            if is_confirmed and is_new:
                addresses.leave_old_address(user)
            elif is_confirmed:
                addresses.note_code_arrived(user)
        return is_confirmed

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # A mangled ?next= that isn't a URL at all.
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        onward = destination(self.request)
        self.post(AccountMail.from_allauth(template_prefix, email, context, onward))

    def post(self, mail: AccountMail) -> None:
        """Sends at once. The site's own adapter, in `games`, uses the outbox instead."""
        self.render_mail(mail.template, mail.address, mail.context).send()
