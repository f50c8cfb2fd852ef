"""Parses a raw message within fixed limits, and decodes its text."""

import codecs
import re
from email.message import Message
from email.parser import BytesParser
from email.policy import compat32
from enum import StrEnum
from itertools import count

MAX_BYTES = 5 * 1024 * 1024
MAX_LINES = 150_000
MAX_PARTS = 100
MAX_NESTING = 12
MAX_HEADERS = 500  # in one part

# Anything longer is cut, not refused.
MAX_HEADER_CHARS = 4_000
MAX_CONTENT_HEADER_CHARS = 600  # the standard library reads their parameters in quadratic time
MAX_TEXT_CHARS = 300_000

# Mail programs use these labels for the wider Windows encodings.
_WIDER = {"iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


class Fault(StrEnum):
    TOO_LARGE = "too-large"
    TOO_MANY_PARTS = "too-many-parts"
    TOO_DEEP = "too-deep"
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
            raise UnreadableMailError(Fault.TOO_LARGE)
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


def text_of(part: Message) -> str:
    text = _UNSTORABLE.sub("", _decode(content(part), parameter(part, "charset")))
    return cut(text.replace("\r\n", "\n").replace("\r", "\n"), MAX_TEXT_CHARS)


def cut(text: str, limit: int) -> str:
    """The ellipsis keeps the stump of `9:30` from reading as a domino."""
    return text if len(text) <= limit else f"{text[:limit]}…cut"


def _decode(data: bytes, label: str) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    declared = _codec(label)
    if declared.startswith(("utf-16", "utf-32")):
        guesses = [declared, "utf-8"] if b"\0" in data else ["utf-8"]
    elif data.isascii():
        guesses = [declared] if declared.startswith(("iso2022", "utf-7", "hz")) else []
        guesses.append("iso2022_jp" if b"\x1b$B" in data else "ascii")
    else:  # Other text is almost never valid UTF-8 by chance, whatever the label says.
        guesses = ["utf-8-sig", declared]
    for guess in guesses:
        try:
            return data.decode(guess)
        except (ValueError, LookupError):
            continue
    repaired = data.decode("utf-8", "replace")
    has_real_utf8 = not repaired.replace("\ufffd", "").isascii()
    return repaired if has_real_utf8 else data.decode("cp1252", "replace")


def _codec(label: str) -> str:
    try:
        name = codecs.lookup(label).name
    except (ValueError, LookupError):
        return "utf-8"
    return "utf-8" if name in _NOT_CHARSETS else _WIDER.get(name, name)
