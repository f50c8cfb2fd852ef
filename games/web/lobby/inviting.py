"""Sending, repeating and withdrawing invitations, before the start or for a vacated seat."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.text import keep_order
from games.notifications.links import page_url
from games.selectors.guests import sharing_of
from games.selectors.home import my_game
from games.services import invitations
from games.voice import sendings
from games.voice.refusals import LobbyRefusal
from games.web.lobby.actions import button, posted, small_number, submit
from games.web.lobby.invite_form import InviteForm
from games.web.players import PlayerRequest, player_view


def link_to(route: str, token: str) -> str:
    return page_url(route, token) if token else ""


def send_invitations(
    request: PlayerRequest, form: InviteForm, game_id: int, seat_id: int | None = None
) -> bool:
    def send() -> None:
        language = form.cleaned_data["language"]
        outcomes = invitations.invite(
            game_id, request.user, *form.guests, seat_id=seat_id, language=language
        )
        report(request, outcomes)

    return submit(form, send)


def report(request: PlayerRequest, outcomes: list[invitations.Invited]) -> None:
    for state in dict.fromkeys(each.state for each in outcomes):
        guests = [keep_order(each.guest) for each in outcomes if each.state == state]
        if state is None:
            messages.info(request, sendings.already_invited(guests))
        else:
            level = messages.SUCCESS if state.is_pending else messages.WARNING
            messages.add_message(request, level, sendings.invited(guests, state))


@player_view
def offer_seat(request: PlayerRequest, game_id: int, seat_id: int) -> HttpResponse:
    sharing = sharing_of(game_id, request.user.pk)
    if seat_id not in sharing.seat_tokens:
        messages.info(request, str(LobbyRefusal.seat_not_free()))
        return redirect("game_options", game_id)
    form = InviteForm(posted(request), request.user, game_id)
    if send_invitations(request, form, game_id, seat_id):
        return redirect("game_options", game_id)
    context = {
        "game": my_game(game_id, request.user.pk).game,
        "seat_id": seat_id,
        "link": link_to("join", sharing.seat_tokens[seat_id]),
        "form": form,
    }
    return render(request, "lobby/offer_seat.html", context)


# Before the start, the options page leads on to the waiting room.
@button(back="game_options")
def withdraw(request: PlayerRequest, game_id: int, invitation_id: int) -> None:
    invitations.withdraw(game_id, request.user, invitation_id)
    messages.success(request, _("That invitation is withdrawn."))


@button(back="game_options")
def send_again(request: PlayerRequest, game_id: int, invitation_id: int) -> None:
    mails_seen = small_number(request.POST.get("mails_seen", ""))
    invitations.send_again(game_id, request.user, invitation_id, mails_seen)
    messages.success(request, _("Trying again. The list below shows whether the mail goes out."))
