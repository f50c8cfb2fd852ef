"""The mail settings page, and unsubscribing from a mail."""

from typing import Any

from allauth.account.signals import email_changed
from django.conf import settings
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.addresses import needs_verifying
from accounts.languages import speak
from accounts.models import User
from games.notifications import vapid
from games.notifications.tokens import find_subscriber
from games.selectors.mail import push_fingerprints
from games.selectors.sendings import latest_test, mail_state
from games.services import mail_settings as services
from games.services.errors import RefusedError
from games.services.mail_stops import resend_waiting_turns, resume_mail
from games.voice.times import when
from games.web.mail.forms import MailSettingsForm
from games.web.mail.moves import dead_link
from games.web.players import PlayerRequest, player_view


@player_view
def mail_settings(request: PlayerRequest) -> HttpResponse:
    user = request.user
    form = MailSettingsForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        services.save_choices(user, form.choices())
        messages.success(request, gettext("Your mail settings are saved."))
        return redirect("mail_settings")
    test = latest_test(user)
    context = {
        "last_test": test and {"at": when(test.created_at), "state": mail_state(test)},
        "form": form,
        "needs_verifying": needs_verifying(user),
        "has_mail_server": bool(settings.EMAIL_URL),
        "takes_replies": bool(settings.REPLY_ADDRESS),
        "push_key": vapid.public_key(),
        "push_devices": push_fingerprints(user.pk),
    }
    return render(request, "mail/pages/settings.html", context)


@player_view
@require_POST
def send_test(request: PlayerRequest) -> HttpResponse:
    user = request.user
    try:
        services.send_test(user)
    except RefusedError as error:
        messages.error(request, str(error))
    else:
        if settings.EMAIL_URL:
            words = gettext("Sending a test to %(address)s. This page shows how it fares, below.")
            messages.success(request, words % {"address": user.email})
        else:
            messages.warning(request, gettext("Nothing was mailed: this site has no mail server."))
    return redirect("mail_settings")


@player_view
@require_POST
def resume(request: PlayerRequest) -> HttpResponse:
    user = request.user
    resume_mail(user)
    words = gettext("Mail to %(address)s is no longer stopped.")
    messages.success(request, words % {"address": user.email})
    return redirect("mail_settings")


@player_view
@require_POST
def revoke(request: PlayerRequest) -> HttpResponse:
    services.revoke_links(request.user)
    messages.success(
        request, gettext("The links and reply addresses in your old mail no longer work.")
    )
    return redirect("mail_settings")


@receiver(email_changed)
def follow_to_new_address(user: User, **_: Any) -> None:
    """The links in mail to the old address no longer work."""
    resend_waiting_turns(user)


# A mail provider posts here with no cookie, and must not be redirected (RFC 8058).
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if not (user := find_subscriber(token)):
        return dead_link(request)
    speak(user.language)
    if request.method == "POST":
        services.unsubscribe(user)
    context = {"is_done": user.turn_mail == User.TurnMail.NONE}
    return render(request, "mail/pages/unsubscribe.html", context)
