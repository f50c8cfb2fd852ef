"""From a parsed message to the text that the player typed."""

import re
from email.message import Message

from games.inbound.reading.boilerplate import without_banner, without_signature
from games.inbound.reading.markup import html_to_text
from games.inbound.reading.mime import MAX_TEXT_CHARS, children, cut, parameter, text_of
from games.inbound.reading.quotes import unquoted_stretches

MAX_EXAMINED_LINES = 2_000
MAX_LINE_CHARS = 2_000
MAX_TYPED_CHARS = 10_000

_SEALED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_REACTION = re.compile(
    r"(?:\[?\w{1,12}\]?\s+|\W{1,12})?\D{1,80} reacted (?:to your message:?|via Gmail\s*\S{0,300})"
)
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def typed_text(message: Message) -> str:
    for preferred in ("text/plain", "text/html"):
        if typed := _typed(_render(_body_parts(message, preferred))):
            return typed
    return ""


def is_reaction(message: Message, typed: str) -> bool:
    """A mail program's own note that its user tapped an emoji."""
    return bool(_REACTION.fullmatch(typed)) or any(
        part.get_content_type() == "text/vnd.google.email-reaction+json"
        or part.get_content_disposition() == "reaction"
        for part in message.walk()
    )


def is_sealed(message: Message) -> bool:
    """Encrypted, or signed with the text inside the signature."""
    return any(part.get_content_type() in _SEALED_TYPES for part in message.walk())


def _body_parts(part: Message, preferred: str) -> list[Message]:
    """Leaves out attachments and attached messages. A photo may split the text in several."""
    is_named = "filename" in part.get("Content-Disposition", "").lower() or parameter(part, "name")
    if part.get_content_disposition() == "attachment" or is_named:
        return []
    if part.get_content_type() in ("text/plain", "text/html"):
        return [part]
    if part.get_content_maintype() != "multipart":
        return []
    found = [parts for child in children(part) if (parts := _body_parts(child, preferred))]
    if part.get_content_subtype() == "alternative" and found:
        return max(found, key=lambda parts: parts[0].get_content_type() == preferred)
    return [leaf for parts in found for leaf in parts]


def _render(parts: list[Message]) -> str:
    texts = []
    room = MAX_TEXT_CHARS
    for part in parts:
        if room <= 0:
            break
        text = cut(text_of(part), room)
        room -= len(text)
        if part.get_content_type() == "text/html":
            text = html_to_text(text)
        elif parameter(part, "format") == "flowed":
            text = _unflow(text, delete_space=parameter(part, "delsp") == "yes")
        texts.append(text)
    return "\n".join(texts)


def _unflow(text: str, *, delete_space: bool) -> str:
    """Joins the lines that RFC 3676 marks as wrapped, by a space at the end."""
    pieces = []
    open_depth = None
    for line in text.split("\n"):
        bare = line.lstrip(">")
        depth = len(line) - len(bare)
        bare = bare.removeprefix(" ")
        if depth != open_depth or bare in ("", "-- "):
            pieces.append("\n> " if depth else "\n")
        is_wrapped = bare.endswith(" ") and bare != "-- "
        pieces.append(bare[:-1] if is_wrapped and delete_space else bare)
        open_depth = depth if is_wrapped else None
    return "".join(pieces)


def _typed(text: str) -> str:
    text = _INVISIBLE.sub("", text).replace("\u00a0", " ")
    lines = [cut(line.strip(), MAX_LINE_CHARS) for line in text.splitlines()[:MAX_EXAMINED_LINES]]
    stretches = unquoted_stretches(without_banner(lines))
    typed = "\n\n".join("\n".join(without_signature(stretch)) for stretch in stretches)
    return cut(re.sub(r"\n{3,}", "\n\n", typed).strip().strip("_\n"), MAX_TYPED_CHARS)
