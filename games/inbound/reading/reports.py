"""Bounces and complaints that should stop our mail to an address."""

import re
from dataclasses import dataclass
from email.message import Message
from enum import StrEnum

from games.inbound.reading import headers
from games.inbound.reading.mime import children, text_of

MAX_EXAMINED_CHARS = 50_000
MAX_QUOTED_IDS = 20

_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
_NOT_COMPLAINTS = ("not-spam", "auth-failure")
_QUOTED_ID = re.compile(r"^[> \t]{0,8}message-id:\s{0,20}(\S{1,500})", re.IGNORECASE | re.MULTILINE)
_COPY_OF_ORIGINAL = re.compile(
    r"original message|copy of the|^(?:received|return-path|dkim-signature|message-id|subject):",
    re.MULTILINE,
)
_STATUS_CODE = re.compile(r"(?<![\d.])[45]\.\d\.\d{1,3}(?!\.?\d)")
# Temporary, our own address refused, full, too big, timed out, content, policy.
_SOFT_CODE = re.compile(r"4\.|5\.(?:1\.[78]|2\.[23]|3\.[14]|4\.7|6\.|7\.)")
_SOFT_WORDS = re.compile(
    r"\b(?:full|quota|storage|too (?:large|big|many)|spam\w{0,9}|polic(?:y|ies)|block\w{0,9}"
    r"|blacklist\w{0,3}|reputation|denied|dmarc|spf|dkim|virus|delayed|temporar\w{1,3}"
    r"|will (?:be )?retr\w{1,3}|timed out|expired|sender address)\b"
)
_NO_SUCH_ADDRESS = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10")
_PERMANENT_WORDS = re.compile(
    r"\b55[0-4][ -]|permanent|user unknown|unknown user|no such (?:user|address|mailbox)"
    r"|does(?: not|n't) exist|address not found|unrouteable"
)


class ReportKind(StrEnum):
    HARD_BOUNCE = "hard-bounce"
    COMPLAINT = "complaint"


@dataclass(frozen=True)
class Report:
    """Anyone can send one: act on it only if `message_ids` (with `<>`) names mail of ours."""

    kind: ReportKind
    message_ids: tuple[str, ...]


def read_report(message: Message) -> Report | None:
    if any(
        block.get("Feedback-Type", "").lower() not in _NOT_COMPLAINTS
        for block in _blocks(message, "message/feedback-report")
    ):
        return Report(ReportKind.COMPLAINT, _quoted_ids(message))
    if _is_hard_bounce(message):
        return Report(ReportKind.HARD_BOUNCE, _quoted_ids(message))
    return None


def _blocks(message: Message, *content_types: str) -> list[Message]:
    parts = (part for part in message.walk() if part.get_content_type() in content_types)
    return [block for part in parts for block in children(part)]


def _is_hard_bounce(message: Message) -> bool:
    if outcomes := [block for block in _blocks(message, *_STATUS_TYPES) if "Action" in block]:
        return any(
            _is_permanent(f"{block.get('Status', '')} {block.get('Diagnostic-Code', '')}".lower())
            for block in outcomes
            if block.get("Action", "").lower().startswith("failed")
        )
    if not headers.is_from_mail_system(message):
        return False
    explanation = _COPY_OF_ORIGINAL.split(_text(message).lower(), maxsplit=1)[0]
    return _is_permanent(explanation)


def _is_permanent(diagnosis: str) -> bool:
    # An address or a help link may hold any word.
    diagnosis = " ".join(word for word in diagnosis.split() if "@" not in word and "/" not in word)
    codes = _STATUS_CODE.findall(diagnosis)
    if any(map(_SOFT_CODE.match, codes)):
        return False
    if any(code in _NO_SUCH_ADDRESS for code in codes):
        return True
    return bool(codes or _PERMANENT_WORDS.search(diagnosis)) and not _SOFT_WORDS.search(diagnosis)


def _text(message: Message) -> str:
    parts = (part for part in message.walk() if part.get_content_maintype() == "text")
    return "\n".join(text_of(part) for part in parts)[:MAX_EXAMINED_CHARS]


def _quoted_ids(message: Message) -> tuple[str, ...]:
    values = [part.get("Message-ID", "") for part in message.walk() if part is not message]
    values += _QUOTED_ID.findall(_text(message))
    values.append(message.get("In-Reply-To", ""))
    found = (identifier for value in values for identifier in headers.message_ids(value))
    return tuple(dict.fromkeys(found))[:MAX_QUOTED_IDS]
