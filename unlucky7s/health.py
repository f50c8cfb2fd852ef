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
    # Mail that is held for quiet hours or a digest is not late.
    now = timezone.now()
    overdue = Q(due_at__lt=now - MAIL_OVERDUE_AFTER)
    failing = Q(created_at__lt=now - MAIL_FAILING_AFTER) & ~Q(last_error="")
    late = Notice.objects.filter(
        overdue | failing, status=Notice.Status.PENDING, channel=Notice.Channel.MAIL
    ).count()
    return f"old unsent mail: {late}" if late else ""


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
    if settings.REDIS_URL:
        problems["redis"] = redis_problem()
    failing = any(problems.values())
    return JsonResponse(
        {"status": "failing" if failing else "ok"}
        | {part: problem or "ok" for part, problem in problems.items()},
        status=HTTPStatus.SERVICE_UNAVAILABLE if failing else HTTPStatus.OK,
    )
