"""Acts on what comes back about our mail, by whichever way it came."""

from accounts.models import User
from games.inbound.reading.reports import Report, ReportKind
from games.notifications.errors import refusal
from games.notifications.setbacks import note_bounce
from games.services.mail_stops import stop_mail


def take_report(report: Report) -> None:
    if report.kind == ReportKind.COMPLAINT:
        stop_mail(report.message_ids, User.MailStop.COMPLAINT)
    else:
        note_bounce(report.message_ids, refusal(report.verdict, f"It bounced: {report.reason}"))
