"""What sign-up asks beyond allauth's address and password."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.languages import browser_language
from accounts.models import NAME_LENGTH, User
from accounts.text import one_line
from accounts.zones import is_zone


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Your name"),
            help_text=_("What the other players will call you."),
            max_length=NAME_LENGTH,
            widget=forms.TextInput({"autocomplete": "nickname"}),
            error_messages={
                "required": _("Type a name for the others to call you."),
                "max_length": _("A name has at most %(limit_value)d characters."),
            },
        )

    def to_python(self, value: Any) -> str:
        name = one_line(super().to_python(value) or "")
        return name if any(letter.isprintable() and letter != " " for letter in name) else ""


class SignupForm(forms.Form):
    name = NameField()
    time_zone = forms.Field(required=False, widget=forms.HiddenInput({"data-device-zone": True}))

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name, user.time_zone = self.cleaned_data["name"], self.cleaned_data["time_zone"]
        user.language = browser_language(request)
        user.save(update_fields=["name", "time_zone", "language"])

    def clean_time_zone(self) -> str:
        # The browser fills this in, so a strange one is nothing that the player could correct.
        zone = self.cleaned_data["time_zone"]
        return zone if zone and is_zone(zone) else ""
