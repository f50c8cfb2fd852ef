"""The slow and thorough checks behind `unlucky7s doctor`."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from django.conf import settings
from django.core import checks, mail
from django.db import DatabaseError, connection
from imap_tools import AND
from kombu.exceptions import OperationalError

from games.inbound.imap import MAILBOX_ERRORS, open_mailbox
from games.management.database import needs_migrating
from games.models import Game, Notice
from games.selectors.audit import fault_in_game
from unlucky7s import health
from unlucky7s.celery import QUEUES, app
from unlucky7s.logs import hide_secrets

LOW_DISK_BYTES = 200 * 1024 * 1024
ROUND_TRIP_SECONDS = 45


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    text: str
    fix: str = ""


def examine(mail_to: str, games: int) -> Iterator[Finding]:
    yield from _settings()
    yield _data_folder()
    yield (database := _database())
    if settings.REDIS_URL:
        yield _redis_and_workers()
    yield from _mail(mail_to)
    if database.verdict is Verdict.OK:
        yield from _background_work()
        yield from _games(games)


def _settings() -> Iterator[Finding]:
    is_public = settings.SITE_URL.startswith("https:")
    for issue in checks.run_checks(include_deployment_checks=is_public):
        verdict = Verdict.FAULT if issue.is_serious() else Verdict.NOTE
        yield Finding(verdict, f"Django says: {issue.msg}", issue.hint or "")
    if is_public:
        yield Finding(Verdict.OK, f"The site's address is {settings.SITE_URL}")
    else:
        fix = "Before it goes on the internet, put it behind HTTPS and set SITE_URL."
        yield Finding(Verdict.NOTE, f"The site's address is {settings.SITE_URL}", fix)
    if settings.DEBUG:
        yield Finding(Verdict.FAULT, "Error pages can show hands.", "Unset UNLUCKY7S_DEBUG.")
    if (settings.IMAP_URL or settings.INBOUND_SECRET) and not settings.REPLY_ADDRESS:
        fix = "Set REPLY_ADDRESS to the address at which replies arrive."
        yield Finding(Verdict.NOTE, "Mail doesn't invite a reply.", fix)


def _data_folder() -> Finding:
    folder, free = settings.DATA_DIR, shutil.disk_usage(settings.DATA_DIR).free
    if not os.access(folder, os.W_OK):
        fix = "Run as the user who owns it, or change UNLUCKY7S_DATA."
        return Finding(Verdict.FAULT, f"The data folder {folder} can't be written to.", fix)
    text = f"The data folder is {folder}, with {free // 2**20:,} MB free."
    if free < LOW_DISK_BYTES:
        return Finding(Verdict.FAULT, text, "Make room on that disk.")
    return Finding(Verdict.OK, text)


def _database() -> Finding:
    name = connection.display_name
    try:
        is_behind = needs_migrating()
    except DatabaseError as error:
        fix = "Check that it is running, and that DATABASE_URL is right."
        return Finding(Verdict.FAULT, f"{name} can't be opened: {_reason(error)}", fix)
    if is_behind:
        return Finding(Verdict.FAULT, f"{name} is not up to date.", "Run `unlucky7s migrate`.")
    return Finding(Verdict.OK, f"{name} is up to date.")


def _redis_and_workers() -> Finding:
    fix = "Check that it is running, and that REDIS_URL is right. Until then, mail waits."
    if problem := health.redis_problem():
        return Finding(Verdict.FAULT, f"Redis {problem}.", fix)
    try:
        workers = app.control.inspect(timeout=3).active_queues() or {}
    except OperationalError as error:
        return Finding(Verdict.FAULT, f"Redis failed: {_reason(error)}", fix)
    served = {queue["name"] for queues in workers.values() for queue in queues}
    if unserved := ", ".join(name for name in QUEUES if name not in served):
        fix = "Start `celery -A unlucky7s worker`."
        return Finding(Verdict.FAULT, f"No worker takes from these queues: {unserved}.", fix)
    return Finding(Verdict.OK, "Redis answers, and every queue has a worker.")


def _mail(mail_to: str) -> Iterator[Finding]:
    if not settings.EMAIL_URL:
        text = f"Mail is not sent, only saved in {settings.SAVED_MAIL_DIR}"
        yield Finding(Verdict.NOTE, text, "Set EMAIL_URL to send it.")
        return
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with mail.get_connection():
            pass
        if mail_to:
            _send_test(mail_to, "Unlucky 7s can send mail")
            yield Finding(Verdict.OK, f"{server} took a mail for {mail_to}. See that it arrives.")
        else:
            fix = "To send a test mail, add --mail-to ADDRESS."
            yield Finding(Verdict.OK, f"The mail server {server} lets us in.", fix)
        if settings.IMAP_URL and settings.REPLY_ADDRESS:
            yield _round_trip()
    except (OSError, ValueError) as error:
        fix = "Check EMAIL_URL, and that the server lets this account send as FROM_ADDRESS."
        yield Finding(Verdict.FAULT, f"Mail through {server} failed: {_reason(error)}", fix)


def _round_trip() -> Finding:
    name, _, domain = settings.REPLY_ADDRESS.partition("@")
    # The site's own polling may take a probe from the mailbox first, but hardly both.
    for _ in range(2):
        subject = f"Unlucky 7s probe {secrets.token_hex(4)}"
        _send_test(f"{name}+probe@{domain}", subject)
        try:
            if _collect(subject):
                return Finding(Verdict.OK, "A mail to REPLY_ADDRESS came back through IMAP.")
        except MAILBOX_ERRORS as error:
            fix = "Check IMAP_URL. Most providers want an app password."
            return Finding(Verdict.FAULT, f"The mailbox can't be read: {_reason(error)}", fix)
    return Finding(
        Verdict.FAULT,
        f"A mail to {name}+probe@{domain} never reached the mailbox.",
        "Check that IMAP_URL is that address's mailbox, that it takes plus addresses, "
        "and its spam folder.",
    )


def _send_test(address: str, subject: str) -> None:
    body = f"This is a test from `unlucky7s doctor` at {settings.SITE_URL}"
    headers = {"Auto-Submitted": "auto-generated"}
    mail.EmailMessage(subject, body, to=[address], headers=headers).send()


def _collect(subject: str) -> bool:
    deadline = time.monotonic() + ROUND_TRIP_SECONDS
    with open_mailbox() as mailbox:
        while time.monotonic() < deadline:
            mailbox.client.noop()
            if found := mailbox.uids(AND(subject=subject)):
                mailbox.delete(found)
                return True
            time.sleep(0.5)
    return False


def _background_work() -> Iterator[Finding]:
    if problem := health.sweep_problem():
        runner = "celery -A unlucky7s beat" if settings.REDIS_URL else "unlucky7s serve"
        text = f"The sweep {problem}, so reminders and turn limits wait."
        yield Finding(Verdict.FAULT, text, f"Start `{runner}`, or read its log.")
    else:
        yield Finding(Verdict.OK, "The sweep is running.")
    fix = "The admin site's Notices page gives the reasons, and can send them again."
    if problem := health.outbox_problem():
        yield Finding(Verdict.FAULT, f"There is {problem}.", fix)
    elif failed := Notice.objects.filter(status=Notice.Status.FAILED).count():
        yield Finding(Verdict.NOTE, f"Notices that were given up on: {failed}.", fix)
    else:
        yield Finding(Verdict.OK, "No mail is late.")


def _games(limit: int) -> Iterator[Finding]:
    started = Game.objects.filter(round_number__gt=0).order_by("-pk")
    game_ids = list(started.values_list("pk", flat=True)[:limit])
    sound = 0
    for game_id in game_ids:
        if fault := fault_in_game(game_id):
            fix = "Its rows were changed from outside the site. Restore a backup from before that."
            yield Finding(Verdict.FAULT, f"Game {game_id}: {hide_secrets(fault)}", fix)
        else:
            sound += 1
    yield Finding(Verdict.OK, f"Games that match their replay: {sound} of {len(game_ids)}.")


def _reason(error: Exception) -> str:
    return hide_secrets(" ".join(str(error).split()))
