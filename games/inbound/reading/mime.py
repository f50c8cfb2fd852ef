"""Parses a raw message within fixed limits, and decodes its text."""

import codecs
import re
from email.message import Message
from email.parser import BytesParser
from email.policy import compat32
from enum import StrEnum
from itertools import count

import webencodings  # type: ignore[import-untyped]

MAX_BYTES = 5 * 1024 * 1024
MAX_LINES = 150_000
MAX_PARTS = 100
MAX_NESTING = 12
MAX_HEADERS = 500  # in one part

# Anything longer is cut, not refused.
MAX_HEADER_CHARS = 4_000
MAX_CONTENT_HEADER_CHARS = 600  # the standard library reads their parameters in quadratic time
MAX_TEXT_CHARS = 300_000

_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


class Fault(StrEnum):
    TOO_LARGE = "too-large"
    TOO_MANY_PARTS = "too-many-parts"
    TOO_MANY_HEADERS = "too-many-headers"
    TOO_DEEP = "too-deep"
    SEALED = "sealed"
    MALFORMED = "malformed"


class UnreadableMailError(ValueError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class _BoundedPart(Message):
    """Enforces the limits as the parser builds the tree, so that it stops early."""

    depth = 0

    def attach(self, payload: Message | str) -> None:
        if self.depth >= MAX_NESTING:
            raise UnreadableMailError(Fault.TOO_DEEP)
        if isinstance(payload, _BoundedPart):
            payload.depth = self.depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if len(self) >= MAX_HEADERS:
            raise UnreadableMailError(Fault.TOO_MANY_HEADERS)
        is_content = name.lower().startswith("content-")
        value = value[: MAX_CONTENT_HEADER_CHARS if is_content else MAX_HEADER_CHARS]
        value = value.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
        super().set_raw(name, _UNSTORABLE.sub("", " ".join(value.split())))


def parse(raw: bytes) -> Message:
    """Every header of the result is an unfolded `str` that a database can store."""
    if len(raw) > MAX_BYTES or max(raw.count(b"\n"), raw.count(b"\r")) > MAX_LINES:
        raise UnreadableMailError(Fault.TOO_LARGE)
    numbers = count(1)

    def new_part() -> Message:
        if next(numbers) > MAX_PARTS:
            raise UnreadableMailError(Fault.TOO_MANY_PARTS)
        return _BoundedPart()

    try:
        parser = BytesParser(new_part, policy=compat32)
        return parser.parsebytes(raw.removeprefix(codecs.BOM_UTF8).lstrip())
    except UnreadableMailError:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise UnreadableMailError(Fault.MALFORMED) from error


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def parameter(part: Message, name: str) -> str:
    """A Content-Type parameter in lower case, or "" if it is missing or broken."""
    try:
        value = part.get_param(name, "")
    except (ValueError, TypeError):
        return ""
    return (value[2] if isinstance(value, tuple) else value).lower()


def content(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def decoded(data: bytes, label: str) -> str:
    text, _ = webencodings.decode(data, webencodings.lookup(label) or webencodings.UTF8)
    return _UNSTORABLE.sub("", text)


def text_of(part: Message) -> str:
    text = decoded(content(part), parameter(part, "charset"))
    return cut(text.replace("\r\n", "\n").replace("\r", "\n"), MAX_TEXT_CHARS)


def cut(text: str, limit: int) -> str:
    """The ellipsis keeps the stump of `9:30` from reading as a domino."""
    return text if len(text) <= limit else f"{text[:limit]}…cut"
