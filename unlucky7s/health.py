"""Quick checks that the site is doing its job. Each returns what is wrong, or nothing."""

from datetime import timedelta
from http import HTTPStatus

import redis
from django.conf import settings
from django.db import DatabaseError
from django.db.models import Q
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.models import Heartbeat, Notice
from games.selectors.uptime import OUTAGE_GAP, mailbox_failing_since
from games.services.leases import destination_of
from unlucky7s import data_folder

MAIL_OVERDUE_AFTER = timedelta(minutes=15)
MAIL_FAILING_AFTER = timedelta(hours=1)


def sweep_problem() -> str:
    heartbeat = Heartbeat.objects.first()
    if heartbeat is None:
        return "has never run"
    silence = timezone.now() - heartbeat.swept_at
    if silence > OUTAGE_GAP:
        return f"stalled for {silence // timedelta(minutes=1)} minutes"
    return ""


def outbox_problem() -> str:
    """One address in trouble is its owner's problem, and not the site's."""
    # Mail that is held for quiet hours or a digest is not late.
    now = timezone.now()
    stuck = Notice.objects.filter(
        Q(due_at__lt=now - MAIL_OVERDUE_AFTER) | ~Q(last_error=""),
        status=Notice.Status.PENDING,
        channel=Notice.Channel.MAIL,
    ).select_related("user", "invitation")
    failing = [mail for mail in stuck if mail.last_error]
    if refused := sum(mail.trouble == Notice.Trouble.REFUSED for mail in failing):
        return f"mail refused for the site's own trouble: {refused}"
    excused = _addresses(failing, Notice.Trouble.RECIPIENT)
    if len(unclear := _addresses(failing, Notice.Trouble.UNCLEAR)) == 1:
        excused |= unclear
    late = sum(
        mail.due_at < now - MAIL_OVERDUE_AFTER or mail.created_at < now - MAIL_FAILING_AFTER
        for mail in stuck
        if destination_of(mail) not in excused
    )
    return f"old unsent mail: {late}" if late else ""


def _addresses(mails: list[Notice], trouble: Notice.Trouble) -> set[str]:
    return {destination_of(mail) for mail in mails if mail.trouble == trouble}


def mailbox_problem() -> str:
    since = mailbox_failing_since()
    if since and (trouble := timezone.now() - since) > MAIL_OVERDUE_AFTER:
        return f"unreadable for {trouble // timedelta(minutes=1)} minutes"
    return ""


def redis_problem() -> str:
    timeout = settings.REDIS_TIMEOUT
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_timeout=timeout, socket_connect_timeout=timeout
        ) as client:
            client.ping()
    except redis.AuthenticationError:
        return "refuses the password"
    except redis.RedisError:
        return "does not answer"
    return ""


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        problems = {"database": "", "sweep": sweep_problem(), "mail": outbox_problem()}
        if settings.IMAP_URL:
            problems["mailbox"] = mailbox_problem()
    except DatabaseError:
        problems = {"database": "does not answer"}
    if data_folder.is_full(settings.DATA_DIR):
        problems["disk"] = "is full"
    if settings.REDIS_URL:
        problems["redis"] = redis_problem()
    failing = any(problems.values())
    return JsonResponse(
        {"status": "failing" if failing else "ok"}
        | {part: problem or "ok" for part, problem in problems.items()},
        status=HTTPStatus.SERVICE_UNAVAILABLE if failing else HTTPStatus.OK,
    )
