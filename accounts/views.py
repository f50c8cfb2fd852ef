"""allauth's pages, where they need more than a template."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from allauth.account.views import ConfirmEmailVerificationCodeView, EmailView, PasswordResetView
from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import addresses
from accounts.onward import leading_to


def owner_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Whoever came by an invitation's link must type a code before they change the ways in."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if settings.EMAIL_URL and request.user.is_authenticated and request.user.opened_by_link:
            asking = reverse("account_request_reauthentication_code")
            return redirect(leading_to(asking, request.path))
        return view(request, *args, **kwargs)

    return guarded


class NewAddressForm(AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        address: str = super().clean_email()
        # With a mail server this waits for the code, so as not to tell who has an account.
        if not settings.EMAIL_URL and addresses.is_taken(address, by_other_than=self.user):
            raise get_adapter().validation_error("email_taken")
        return address

    def save(self, request: HttpRequest) -> EmailAddress:
        address = self.cleaned_data["email"]
        if settings.EMAIL_URL:
            new = super().save(request)
            addresses.note_asked_change(request, self.user, address)
            return new
        messages.success(request, _("Your address is now %(address)s.") % {"address": address})
        return addresses.change_unverified(self.user, address)


class AddressView(EmailView):  # type: ignore[misc]
    form_class = NewAddressForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # It may have been verified on another device.
        addresses.forget_verification(self.request)
        return {**super().get_context_data(**kwargs), "is_address_page": True}


class ResetView(PasswordResetView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        """`next` is for after the reset, and travels in the mail."""
        return reverse("account_reset_password_done")


class VerifyView(ConfirmEmailVerificationCodeView):  # type: ignore[misc]
    def _change_form_invalid(self, form: Form) -> HttpResponse:
        """allauth calls this when a corrected address is refused, but doesn't define it."""
        page: HttpResponse = self.render_to_response(self.get_context_data(form=form))
        return page
