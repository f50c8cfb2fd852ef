"""What sign-up asks beyond allauth's address and password."""

from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.models import NAME_LENGTH, User
from accounts.text import one_line
from accounts.zones import is_zone


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Your name",
            help_text="What the other players will call you.",
            max_length=NAME_LENGTH,
            widget=forms.TextInput({"autocomplete": "nickname"}),
            error_messages={
                "required": "Type a name for the others to call you.",
                "max_length": f"A name has at most {NAME_LENGTH} characters.",
            },
        )

    def to_python(self, value: Any) -> str:
        name = one_line(super().to_python(value) or "")
        return name if any(letter.isprintable() and letter != " " for letter in name) else ""


class SignupForm(forms.Form):
    name = NameField()
    time_zone = forms.Field(required=False, widget=forms.HiddenInput({"data-device-zone": True}))

    def signup(self, request: HttpRequest, user: User) -> None:
        zone = self.cleaned_data["time_zone"]
        user.name = self.cleaned_data["name"]
        # The browser fills this in, so a strange one is nothing that the player could correct.
        user.time_zone = zone if zone and is_zone(zone) else ""
        user.save(update_fields=["name", "time_zone"])
