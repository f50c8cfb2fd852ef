"""Replies and bounces that a mail provider posts to us, through django-anymail."""

from collections.abc import Callable
from email.policy import SMTPUTF8
from typing import Any

from anymail import signals
from anymail.webhooks import mailgun, mailjet, postmark, sendgrid, sparkpost
from django.conf import settings
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from accounts.models import User
from accounts.text import one_line
from games.inbound.receiving import receive
from games.services.mail_stops import stop_mail

_WEBHOOKS = {
    # Mailgun posts the raw message to an address that ends in "mime".
    "mailgun/inbound_mime": mailgun.MailgunInboundWebhookView,
    "mailjet/inbound/": mailjet.MailjetInboundWebhookView,
    "postmark/inbound/": postmark.PostmarkInboundWebhookView,
    "sendgrid/inbound/": sendgrid.SendGridInboundWebhookView,
    "sparkpost/inbound/": sparkpost.SparkPostInboundWebhookView,
    # The only one of them whose reports give the Message-ID of mail sent by SMTP.
    "sendgrid/tracking/": sendgrid.SendGridTrackingWebhookView,
}


def _behind_secret(webhook: Any) -> Callable[[HttpRequest], HttpResponse]:
    """With no secret set, anymail would let anyone in."""

    @csrf_exempt
    def view(request: HttpRequest) -> HttpResponse:
        secrets = {"webhook_secret": settings.INBOUND_SECRET}
        if webhook is mailgun.MailgunInboundWebhookView:
            secrets["webhook_signing_key"] = settings.MAILGUN_SIGNING_KEY
        if not all(secrets.values()):
            raise Http404
        handler = webhook(**secrets)
        handler.setup(request)
        response: HttpResponse = handler.dispatch(request)
        return response

    return view


app_name = "anymail"
urlpatterns = [path(route, _behind_secret(view)) for route, view in _WEBHOOKS.items()]


@receiver(signals.inbound)
def take_message(event: signals.AnymailInboundEvent, **_: Any) -> None:
    message = event.message
    envelope = f"Delivered-To: {one_line(message.envelope_recipient or '')}\r\n"
    if message.envelope_sender in ("", "<>"):
        envelope += "Return-Path: <>\r\n"
    receive(envelope.encode() + message.as_bytes(policy=SMTPUTF8.clone(refold_source="none")))


@receiver(signals.tracking)
def take_report(event: signals.AnymailTrackingEvent, **_: Any) -> None:
    is_block = event.esp_event.get("type") == "blocked"
    if event.event_type == signals.EventType.COMPLAINED:
        stop_mail([event.message_id], User.MailStop.COMPLAINT)
    elif event.event_type == signals.EventType.BOUNCED and not is_block:
        stop_mail([event.message_id], User.MailStop.BOUNCE)
