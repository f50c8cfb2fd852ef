"""Turning web push on and off for one browser."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from accounts.text import one_line
from games.services import push_devices
from games.services.errors import RefusedError
from games.web.players import PlayerRequest, player_view


@player_view
@require_POST
def turn_on(request: PlayerRequest) -> HttpResponse:
    subscription = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        push_devices.add_device(request.user, *subscription)
        messages.success(request, gettext("Notifications are on for this device."))
    except RefusedError as error:
        messages.error(request, str(error))
    return redirect("mail_settings")


@player_view
@require_POST
def turn_off(request: PlayerRequest) -> HttpResponse:
    endpoint = one_line(request.POST.get("endpoint", ""))
    push_devices.remove_device(request.user.pk, endpoint)
    messages.success(request, gettext("This device will no longer be notified."))
    return redirect("mail_settings")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At a fixed address, unlike static files, because a browser keeps it between releases."""
    return render(request, "mail/sw.js", content_type="text/javascript")
