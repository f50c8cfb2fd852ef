"""allauth's address page, made to work on a site with no mail server too."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from allauth.account.views import EmailView
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from accounts import addresses


class NewAddressForm(AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        address: str = super().clean_email()
        # With a mail server this waits for the code, so as not to tell who has an account.
        if not settings.EMAIL_URL and addresses.is_taken(address, by_other_than=self.user):
            raise get_adapter().validation_error("email_taken")
        return address

    def save(self, request: HttpRequest) -> EmailAddress:
        if settings.EMAIL_URL:
            return super().save(request)
        messages.success(request, f"Your address is now {self.cleaned_data['email']}.")
        return addresses.change_unverified(self.user, self.cleaned_data["email"])


class AddressView(EmailView):  # type: ignore[misc]
    form_class = NewAddressForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # It may have been verified on another device.
        addresses.forget_verification(self.request)
        return {**super().get_context_data(**kwargs), "is_address_page": True}
