"""A player's settings, their data, and the end of their account."""

from http import HTTPStatus
from typing import Any

from allauth.account.signals import user_signed_up
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.dispatch import receiver
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import format_lazy
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.languages import language_choices, speak
from accounts.models import User
from accounts.onward import back_or_home
from accounts.signup import NameField
from accounts.zones import is_zone, zone_choices, zone_label
from games.services import account_deletion, habits, preferences
from games.services.downloads import gather_data
from games.services.errors import RefusedError
from games.voice import shortcuts
from games.web.lobby.actions import posted, submit
from games.web.players import PlayerRequest, player_view


class ZoneField(forms.ChoiceField):
    def valid_value(self, value: str) -> bool:
        return is_zone(value)


class SettingsForm(forms.Form):
    name = NameField()
    numerals = forms.BooleanField(
        label=_("Numerals in place of pips"),
        help_text=_("Quicker to read than nine dots."),
        required=False,
    )
    auto_play = forms.BooleanField(
        label=_("Play for me when there is no real choice"),
        help_text=_(
            "That is, when only one domino is legal or all are alike. Games go much faster, "
            "but an instant play can hint that you are short in a suit."
        ),
        required=False,
    )
    habit_choice = forms.BooleanField(
        label=_("Play safe for me in all my games"),
        help_text=format_lazy("{} {}", shortcuts.DOES, shortcuts.ASKS),
        required=False,
    )

    def __init__(self, data: Any, user: User) -> None:
        zone = user.time_zone or "UTC"
        super().__init__(data, initial={name: getattr(user, name) for name in self.base_fields})
        self.fields["language"] = forms.ChoiceField(
            label=_("Language"),
            choices=language_choices(),
            initial=get_language(),
            required=False,
            error_messages={"invalid_choice": _("Choose a language from the list.")},
        )
        self.fields["time_zone"] = ZoneField(
            label=_("Time zone"),
            help_text=_("For deadlines and quiet hours."),
            choices=zone_choices(zone),
            initial=zone,
            error_messages={"invalid_choice": _("Choose a time zone from the list.")},
        )


class DeleteForm(forms.Form):
    address = forms.CharField(
        label=_("Type your email address to confirm"),
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_address(self) -> None:
        if self.cleaned_data["address"].lower() != self.user.email.lower():
            advice = _("This account’s address is %(address)s.")
            raise forms.ValidationError(advice, params={"address": self.user.email})


@player_view
def settings_page(request: PlayerRequest) -> HttpResponse:
    form = SettingsForm(posted(request), request.user)

    def save() -> None:
        if not request.user.time_zone:
            preferences.learn_time_zone(request.user, form.cleaned_data["time_zone"])
        # An empty box that was never ticked declines nothing.
        if (plays_safe := form.cleaned_data.pop("habit_choice")) != bool(request.user.habit_choice):
            habits.choose_habit_everywhere(request.user, plays_safe)
        if not form.cleaned_data["language"]:
            del form.cleaned_data["language"]
        preferences.save_preferences(request.user, **form.cleaned_data)
        speak(request.user.language)

    if submit(form, save):
        messages.success(request, _("Saved."))
        return redirect("settings")
    return render(request, "lobby/settings.html", {"form": form})


@require_POST
@player_view
def learn_time_zone(request: PlayerRequest) -> HttpResponse:
    """The browser's word is taken only while the account has no zone."""
    zone = request.POST.get("time_zone", "")
    if request.user.time_zone or not is_zone(zone):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    preferences.learn_time_zone(request.user, zone)
    return HttpResponse(zone_label(zone), content_type="text/plain")


@receiver(user_signed_up)
def suggest_quiet_hours(user: User, **kwargs: Any) -> None:
    preferences.learn_time_zone(user, user.time_zone)


@require_POST
@player_view
def answer_quiet_hours(request: PlayerRequest) -> HttpResponse:
    preferences.answer_quiet_suggestion(request.user, keeps="keep" in request.POST)
    if not request.user.quiet_hours.length:
        messages.success(request, _("You have no quiet hours. You can set some in Settings."))
    return back_or_home(request.POST.get("next", ""))


@login_required
def my_data(request: PlayerRequest) -> HttpResponseBase:
    try:
        file = gather_data(request.user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("settings")
    return FileResponse(file, as_attachment=True, filename="unlucky7s-my-data.json")


@player_view
def delete_account(request: PlayerRequest) -> HttpResponse:
    form = DeleteForm(posted(request), request.user)
    if submit(form, lambda: account_deletion.delete_account(request.user)):
        auth.logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("home")
    return render(request, "lobby/ask/delete_account.html", {"form": form})
