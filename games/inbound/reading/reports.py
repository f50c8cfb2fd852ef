"""Bounces and complaints: which mail they are about, and what they say of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import Message
from enum import StrEnum

from games.inbound.reading import headers
from games.inbound.reading.mime import children, text_of
from games.notifications.verdicts import Verdict, judge

MAX_EXAMINED_CHARS = 50_000
MAX_QUOTED_IDS = 20
MAX_REASON_CHARS = 3_000

_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
_NOT_COMPLAINTS = ("not-spam", "auth-failure")
_QUOTED_ID = re.compile(r"^[> \t]{0,8}message-id:\s{0,20}(\S{1,500})", re.IGNORECASE | re.MULTILINE)
_COPY_OF_ORIGINAL = re.compile(
    r"original message|copy of the|^(?:received|return-path|dkim-signature|message-id|subject):",
    re.IGNORECASE | re.MULTILINE,
)
_STILL_TRYING = re.compile(
    r"\b(?:delayed|will (?:be )?retr\w{1,3}|keep trying|not yet been delivered|warning)\b",
    re.IGNORECASE,
)


class ReportKind(StrEnum):
    HARD_BOUNCE = "hard-bounce"
    OTHER_BOUNCE = "other-bounce"
    COMPLAINT = "complaint"


@dataclass(frozen=True)
class Report:
    """Anyone can send one: act on it only if `message_ids` (with `<>`) names mail of ours."""

    kind: ReportKind
    message_ids: tuple[str, ...]
    verdict: Verdict = field(default=Verdict.NO_SUCH_MAILBOX, compare=False)
    reason: str = field(default="", compare=False)


def bounce(message_ids: tuple[str, ...], *reasons: str) -> Report:
    """Goes by the first of `reasons` that makes anything clear."""
    reasons = tuple(reason.strip()[:MAX_REASON_CHARS] for reason in reasons)
    reason = next((each for each in reasons if judge(each) != Verdict.UNCLEAR), reasons[0])
    verdict = judge(reason)
    is_hard = verdict == Verdict.NO_SUCH_MAILBOX
    kind = ReportKind.HARD_BOUNCE if is_hard else ReportKind.OTHER_BOUNCE
    return Report(kind, message_ids, verdict, reason)


def read_report(message: Message) -> Report | None:
    if any(
        block.get("Feedback-Type", "").lower() not in _NOT_COMPLAINTS
        for block in _blocks(message, "message/feedback-report")
    ):
        return Report(ReportKind.COMPLAINT, _quoted_ids(message))
    reasons = _reasons_for_failure(message)
    return bounce(_quoted_ids(message), *reasons) if reasons else None


def _blocks(message: Message, *content_types: str) -> list[Message]:
    parts = (part for part in message.walk() if part.get_content_type() in content_types)
    return [block for part in parts for block in children(part)]


def _reasons_for_failure(message: Message) -> list[str]:
    """None unless delivery has been given up: a mail that is only late may yet arrive."""
    explanation = _COPY_OF_ORIGINAL.split(next(_texts(message), ""), maxsplit=1)[0]
    if outcomes := [block for block in _blocks(message, *_STATUS_TYPES) if "Action" in block]:
        failures = [each for each in outcomes if each["Action"].lower().startswith("failed")]
        reasons = [
            f"{each.get('Status', '')} {each.get('Diagnostic-Code', '')}" for each in failures
        ]
        # The words for people guess at causes, so they count only where the server gave none.
        is_unexplained = failures and not any("Diagnostic-Code" in each for each in failures)
        return [*reasons, explanation] if is_unexplained else reasons
    if not headers.is_from_mail_system(message) or _STILL_TRYING.search(explanation):
        return []
    # A postmaster's out-of-office reply is no bounce.
    is_failure = judge(explanation) != Verdict.UNCLEAR or "X-Failed-Recipients" in message
    return [explanation] if is_failure else []


def _texts(message: Message) -> Iterator[str]:
    parts = (part for part in message.walk() if part.get_content_maintype() == "text")
    return (text_of(part)[:MAX_EXAMINED_CHARS] for part in parts)


def _quoted_ids(message: Message) -> tuple[str, ...]:
    values = [part.get("Message-ID", "") for part in message.walk() if part is not message]
    values += _QUOTED_ID.findall("\n".join(_texts(message))[:MAX_EXAMINED_CHARS])
    values.append(message.get("In-Reply-To", ""))
    found = (identifier for value in values for identifier in headers.message_ids(value))
    return tuple(dict.fromkeys(found))[:MAX_QUOTED_IDS]
