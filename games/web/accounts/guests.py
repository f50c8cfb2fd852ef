"""The page behind an invitation's mail: a seat for its address, with no password and no code."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language

from accounts.addresses import needs_verifying
from accounts.languages import speak
from accounts.names import name_from_address
from accounts.signup import SignupForm
from games.models import Invitation
from games.notifications.guest_tokens import find_invitation
from games.notifications.tokens import Purpose
from games.selectors.guests import offer_view
from games.selectors.invited import guest_of
from games.services import guests
from games.services.errors import RefusedError
from games.voice.guests import standing_in
from games.voice.refusals import GuestRefusal
from games.web.accounts.owners import note_opened_here
from games.web.lobby import joining


def invited(request: HttpRequest, token: str, proof: str) -> HttpResponse:
    invitation = find_invitation(Purpose.GUEST_LINK, proof)
    if not (invitation and invitation.token == token and settings.EMAIL_URL):
        return redirect("join", token)
    offer, guest = offer_view(token, request.user.pk), guest_of(invitation)
    if request.user.is_authenticated and (request.method == "POST" or offer.is_seated):
        return joining.join(request, token)
    joining.greet(request, offer)
    if guest.account:
        speak(guest.account.language)
    typed = request.POST if request.method == "POST" else None
    form = SignupForm(typed, initial={"name": _likely_name(invitation)})
    if form.is_bound and (guest.account or form.is_valid()):
        details = guests.Newcomer("") if guest.account else _newcomer(form)
        return redirect(_accept(request, invitation, details))
    context = {"guest": guest, "form": form, "table_path": reverse("game", args=[offer.game.id])}
    if guest.account and guest.place:
        context["standing"] = standing_in(offer.game.id, guest.account)
    elif guest.account and needs_verifying(guest.account):
        context["obstacle"] = GuestRefusal.guest_must_sign_in()
    return joining.offer_page(request, offer, "lobby/join_invited.html", context)


def _likely_name(invitation: Invitation) -> str:
    return invitation.name or name_from_address(invitation.email)


def _newcomer(form: SignupForm) -> guests.Newcomer:
    typed = form.cleaned_data
    return guests.Newcomer(
        typed["name"], typed["time_zone"], came_by_link=True, language=get_language()
    )


def _accept(request: HttpRequest, invitation: Invitation, newcomer: guests.Newcomer) -> str:
    """Returns where to go next. Only an account made just now is signed in to."""
    try:
        user, is_new = guests.accept(invitation, newcomer)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return request.path
    if not is_new:
        return request.path
    auth.login(request, user)
    note_opened_here(request, user)
    return reverse("game", args=[invitation.game_id])
