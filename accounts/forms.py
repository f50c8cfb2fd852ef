"""allauth's forms, with our check on addresses, and no need of a password where mail works."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.signals import user_signed_up
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import addresses
from accounts.models import User
from accounts.onward import destination, onward_path
from accounts.sendable import checked_address

# Tells the page that asks for the code where "Start again" leads.
_IS_SIGNING_UP = "is_signing_up"


class RequestCodeForm(allauth_forms.RequestLoginCodeForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        checked_address(self.cleaned_data["email"])
        return str(super().clean_email())


class CorrectedAddressForm(allauth_forms.ChangeEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        checked_address(self.cleaned_data["email"])
        return str(super().clean_email())


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    """With no password, it mails a code."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].required = not settings.EMAIL_URL

    def clean_password(self) -> str:
        # A browser may have filled in an old one.
        return "" if "by_code" in self.data else str(self.cleaned_data["password"])

    def clean_login(self) -> str:
        address: str = super().clean_login()
        is_for_code = "by_code" in self.data or not self.data.get("password")
        return checked_address(address) if is_for_code else address

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        request.session.pop(_IS_SIGNING_UP, None)
        response: HttpResponse = super().login(request, redirect_url)
        return response


class NewAccountForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].required = not settings.EMAIL_URL

    def try_save(self, request: HttpRequest) -> Any:
        """With no password, a new address and a known one both get a sign-in code."""
        if self.cleaned_data["password1"]:
            return super().try_save(request)
        address = self.cleaned_data["email"]
        by_code = LoginForm({"login": address}, request=request)
        if not self.account_already_exists:
            user_signed_up.send(User, request=request, user=self.save(request))
        elif (user := User.objects.filter(email=address).first()) and addresses.is_unclaimed(user):
            self.signup(request, user)
        if not by_code.is_valid():
            messages.error(request, str(by_code.errors["login"][0]))
            return None, redirect(onward_path(request, "account_signup"))
        response = by_code.login(request, destination(request))
        request.session[_IS_SIGNING_UP] = True
        return None, response
