"""Replies and bounces that a mail provider posts to us, through django-anymail."""

from collections.abc import Callable
from email.policy import SMTPUTF8
from typing import Any

from anymail import signals
from anymail.webhooks import mailgun, mailjet, postmark, sendgrid, sparkpost
from django.conf import settings
from django.core.exceptions import BadRequest
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from games.inbound import posted
from games.inbound.bounces import take_report as act_on
from games.inbound.reading.reports import Report, ReportKind, bounce
from games.inbound.receiving import receive
from games.notifications.verdicts import Verdict

_WEBHOOKS: dict[str, tuple[Any, posted.Reader | None]] = {
    # Mailgun posts the raw message to an address that ends in "mime".
    "mailgun/inbound_mime": (mailgun.MailgunInboundWebhookView, posted.from_mailgun),
    "mailjet/inbound/": (mailjet.MailjetInboundWebhookView, posted.from_mailjet),
    "postmark/inbound/": (postmark.PostmarkInboundWebhookView, posted.from_postmark),
    "sendgrid/inbound/": (sendgrid.SendGridInboundWebhookView, posted.from_sendgrid),
    "sparkpost/inbound/": (sparkpost.SparkPostInboundWebhookView, posted.from_sparkpost),
    # The only one of them whose reports give the Message-ID of mail sent by SMTP.
    "sendgrid/tracking/": (sendgrid.SendGridTrackingWebhookView, None),
}
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def _behind_secret(
    webhook: Any, read: posted.Reader | None
) -> Callable[[HttpRequest], HttpResponse]:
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
        if read and request.method == "POST":
            return _take_mail(request, handler, read)
        response: HttpResponse = handler.dispatch(request)
        return response

    return view


def _take_mail(request: HttpRequest, handler: Any, read: posted.Reader) -> HttpResponse:
    """Anymail only checks who is calling: it would parse a stranger's mail without limits."""
    posted.keep_bytes(request)
    try:
        handler.run_validators(request)
        mails = list(read(request))
    except _MISSHAPEN as error:
        raise BadRequest(f"That is not {handler.esp_name}'s post of an incoming mail.") from error
    for raw in mails:
        receive(raw)
    return HttpResponse()


app_name = "anymail"
urlpatterns = [path(route, _behind_secret(*way)) for route, way in _WEBHOOKS.items()]


@receiver(signals.inbound)
def take_message(event: signals.AnymailInboundEvent, **_: Any) -> None:
    """For an anymail webhook that an operator has added to these."""
    message = event.message
    raw = message.as_bytes(policy=SMTPUTF8.clone(refold_source="none"))
    receive(posted.with_envelope(raw, message.envelope_recipient, message.envelope_sender))


@receiver(signals.tracking)
def take_report(event: signals.AnymailTrackingEvent, **_: Any) -> None:
    ours = (event.message_id or "",)
    reason = f"{event.esp_event.get('status', '')} {event.esp_event.get('reason', '')}"
    if event.event_type == signals.EventType.COMPLAINED:
        act_on(Report(ReportKind.COMPLAINT, ours))
    elif event.event_type == signals.EventType.BOUNCED:
        act_on(bounce(ours, reason))
    elif event.event_type == signals.EventType.REJECTED:
        # Dropped untried: for a "Bounced Address" and the like, or for the site's own quota.
        is_about_address = "address" in reason.lower() or reason.strip().lower() == "invalid"
        verdict = Verdict.MAILBOX_REFUSES if is_about_address else Verdict.SITE_REFUSED
        act_on(Report(ReportKind.OTHER_BOUNCE, ours, verdict, reason))
