"""A player's settings, their data, and the end of their account."""

import json
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.signup import NameField
from accounts.zones import is_zone, zone_choices, zone_label
from games.selectors.personal import personal_data
from games.services import departure
from games.services.preferences import save_preferences
from games.web.lobby.actions import posted, submit
from games.web.lobby.looking_back import json_download
from games.web.players import PlayerRequest, player_view


class ZoneField(forms.ChoiceField):
    def valid_value(self, value: str) -> bool:
        return is_zone(value)


class SettingsForm(forms.Form):
    name = NameField()
    numerals = forms.BooleanField(
        label="Numerals in place of pips",
        help_text="Quicker to read than nine dots.",
        required=False,
    )
    auto_play = forms.BooleanField(
        label="Play for me when there is no real choice",
        help_text="That is, when only one domino is legal or all are alike. Games go much faster, "
        "but an instant play can hint that you are short in a suit.",
        required=False,
    )

    def __init__(self, data: Any, user: User) -> None:
        zone = user.time_zone or "UTC"
        super().__init__(data, initial={name: getattr(user, name) for name in self.base_fields})
        self.fields["time_zone"] = ZoneField(
            label="Time zone",
            help_text="For deadlines and quiet hours.",
            choices=zone_choices(zone),
            initial=zone,
            error_messages={"invalid_choice": "Choose a time zone from the list."},
        )


class DeleteForm(forms.Form):
    address = forms.CharField(
        label="Type your email address to confirm",
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_address(self) -> None:
        if self.cleaned_data["address"].lower() != self.user.email.lower():
            raise forms.ValidationError(f"This account’s address is {self.user.email}.")


@player_view
def settings_page(request: PlayerRequest) -> HttpResponse:
    form = SettingsForm(posted(request), request.user)
    if submit(form, lambda: save_preferences(request.user, **form.cleaned_data)):
        messages.success(request, "Saved.")
        return redirect("settings")
    return render(request, "lobby/settings.html", {"form": form})


@require_POST
@player_view
def learn_time_zone(request: PlayerRequest) -> HttpResponse:
    """The browser's word is taken only while the account has no zone."""
    zone = request.POST.get("time_zone", "")
    if request.user.time_zone or not is_zone(zone):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    save_preferences(request.user, time_zone=zone)
    return HttpResponse(zone_label(zone), content_type="text/plain")


@player_view
def my_data(request: PlayerRequest) -> HttpResponse:
    data = personal_data(request.user)
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
    return json_download(text, "unlucky7s-my-data.json")


@player_view
def delete_account(request: PlayerRequest) -> HttpResponse:
    form = DeleteForm(posted(request), request.user)
    if submit(form, lambda: departure.delete_account(request.user)):
        auth.logout(request)
        messages.success(request, "Your account is deleted. Thank you for playing.")
        return redirect("home")
    return render(request, "lobby/ask/delete_account.html", {"form": form})
