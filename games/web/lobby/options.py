"""What can be changed about a game once it has begun."""

from datetime import UTC, date, datetime, time, timedelta

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Seat
from games.selectors.absences import last_day_back
from games.selectors.guests import sharing_of
from games.selectors.home import my_game
from games.selectors.successors import game_joined_at_next_deal
from games.services import absence, host_options, succession, webhooks
from games.voice.times import day
from games.web.lobby.actions import button, gone_home, leaving, posted, submit
from games.web.lobby.invite_form import AddressesField
from games.web.lobby.inviting import link_to
from games.web.players import PlayerRequest, player_view, was_warned


class AwayForm(forms.Form):
    choice = forms.TypedChoiceField(
        choices=Seat.Away.choices,
        coerce=Seat.Away,
        error_messages={"required": _("Choose whether the table waits or a stand-in plays.")},
    )
    back_on = forms.DateField(
        label=_("Back on"),
        help_text=_("You can come back sooner, with one tap."),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages=dict.fromkeys(
            ("required", "invalid"), _("Choose the day that you’re back.")
        ),
    )

    def clean_back_on(self) -> datetime:
        # Far-off years would overflow. The service refuses them all the same.
        today, reach = timezone.localdate(), timedelta(days=1000)
        chosen: date = min(max(self.cleaned_data["back_on"], today - reach), today + reach)
        return timezone.make_aware(datetime.combine(chosen, time.min)).astimezone(UTC)


class LeaveForm(forms.Form):
    friend = AddressesField(
        label=_("Offer the seat to a friend (optional)"),
        help_text=_("Their email address. The computer plays until they take over."),
        max_length=400,
        required=False,
        widget=forms.TextInput({"inputmode": "email", "autocapitalize": "off"}),
    )

    def clean_friend(self) -> str:
        if len(self.cleaned_data["friend"]) > 1:
            raise forms.ValidationError(_("There is one seat, so give one address."))
        return "".join(self.cleaned_data["friend"])


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook address"),
        max_length=300,
        widget=forms.URLInput({"autocomplete": "off"}),
    )


@player_view
def game_options(request: PlayerRequest, game_id: int) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    game = mine.game
    if not game.round_number:
        return redirect("game", game_id)
    sharing, now = sharing_of(game_id, request.user.pk), timezone.now()
    others = [each for each in game.players if each != mine.me]
    context = {
        "game": game,
        "me": mine.me,
        "sharing": sharing,
        "watch_link": link_to("watch", sharing.watch_token),
        "can_resume": game.can_resume(mine.me, now),
        "vanished": [each for each in others if each.has_vanished(now)],
        "long_gone": [each for each in game.seats_to_offer(now) if each != mine.me],
        "has_another_deal": game.has_another_deal(now),
        "host": next((each for each in others if each.is_host), None),
    }
    return render(request, "lobby/options.html", context)


@player_view
def go_away(request: PlayerRequest, game_id: int) -> HttpResponse:
    mine, form = my_game(game_id, request.user.pk), AwayForm(posted(request))

    def go() -> None:
        chosen = form.cleaned_data
        absence.go_away(game_id, request.user, chosen["choice"], chosen["back_on"])

    if submit(form, go):
        return redirect("game_options", game_id)
    form.fields["back_on"].widget.attrs["min"] = str(timezone.localdate() + timedelta(days=1))
    last_day = last_day_back(mine.me.seat_id, timezone.now(), request.user.zone)
    context = {"game": mine.game, "form": form, "last_day": last_day and day(last_day)}
    return render(request, "lobby/away.html", context)


@leaving
def leave_seat(request: PlayerRequest, game_id: int) -> HttpResponse:
    mine, form = my_game(game_id, request.user.pk), LeaveForm(posted(request))

    def leave() -> None:
        friend = form.cleaned_data["friend"]
        succession.leave_seat(game_id, request.user, friend, may_end=was_warned(request))

    if submit(form, leave):
        return gone_home(request, game_id)
    context = {"game": mine.game, "me": mine.me, "form": form}
    return render(request, "lobby/ask/leave_seat.html", context)


@button(back="game_options")
def offer_kept_seat(request: PlayerRequest, game_id: int, seat_id: int) -> HttpResponse:
    succession.offer_kept_seat(game_id, request.user, seat_id)
    return redirect("offer_seat", game_id, seat_id)


@player_view
def stand_down(request: PlayerRequest, game_id: int) -> HttpResponse:
    if request.method == "POST" and game_joined_at_next_deal(game_id, request.user.pk):
        succession.stand_down(game_id, request.user)
        messages.success(request, _("You have given up the seat."))
    return redirect("home")


@player_view
def ask_to_end(request: PlayerRequest, game_id: int) -> HttpResponse:
    mine = my_game(game_id, request.user.pk)
    if mine.game.is_finished or mine.me.agrees_to_end or not mine.game.round_number:
        return redirect("game", game_id)
    return render(request, "lobby/ask/end.html", {"game": mine.game, "me": mine.me})


@button(back="game_options")
def pause(request: PlayerRequest, game_id: int) -> None:
    absence.pause(game_id, request.user)


@button(back="game_options")
def share_watch_link(request: PlayerRequest, game_id: int) -> None:
    host_options.share_watch_link(game_id, request.user)


@button(back="game_options", asks="lobby/ask/revoke.html")
def revoke_watch_link(request: PlayerRequest, game_id: int) -> None:
    host_options.revoke_watch_link(game_id, request.user)
    messages.success(request, _("The link for watching no longer works."))


@button(back="game_options")
def set_memory_aid(request: PlayerRequest, game_id: int) -> None:
    is_on = "on" in request.POST
    host_options.set_memory_aid(game_id, request.user, is_on)
    messages.success(request, _("Memory panel is on") if is_on else _("Memory panel is off"))


@button(back="game_options")
def set_hints(request: PlayerRequest, game_id: int) -> None:
    host_options.set_hints(game_id, request.user, "on" in request.POST)


@player_view
def set_webhook(request: PlayerRequest, game_id: int) -> HttpResponse:
    game, form = my_game(game_id, request.user.pk).game, WebhookForm(posted(request))
    if submit(form, lambda: webhooks.set_webhook(game_id, request.user, form.cleaned_data["url"])):
        messages.success(request, _("The address is saved. We’ll try it at the next turn."))
        return redirect("game_options", game_id)
    return render(request, "lobby/webhook.html", {"game": game, "form": form})


@button(back="game_options", asks="lobby/ask/remove_webhook.html")
def remove_webhook(request: PlayerRequest, game_id: int) -> None:
    webhooks.set_webhook(game_id, request.user, "")
    messages.success(request, _("The channel is disconnected."))
