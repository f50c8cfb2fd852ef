"""A provider's post as the raw mail that it stands for.

Nothing here parses mail: it only joins bytes, so that `receive` applies its limits first.
"""

import base64
import json
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.http import HttpRequest

Headers = Iterable[tuple[str, str]]
Reader = Callable[[HttpRequest], Iterator[bytes]]

# Of a mail's attachments, only those that make it a bounce or a complaint are ever read.
_REPORT_PART = re.compile(r"message/[\w-]{1,40}|text/rfc822-headers", re.ASCII)
_OF_THE_OLD_BODY = ("content-", "mime-version")
# Gives each byte a character of its own, so a form field turns back into the bytes that were sent.
_BYTEWISE = "latin-1"


def with_envelope(raw: bytes, recipient: str | None, sender: str | None) -> bytes:
    """A `sender` of None is unknown, and an empty one marks automatic mail."""
    envelope = [("Delivered-To", recipient or "")]
    if sender in ("", "<>"):
        envelope.append(("Return-Path", "<>"))
    return _head(envelope) + raw.lstrip()


def from_mailgun(request: HttpRequest) -> Iterator[bytes]:
    if "body-mime" in request.POST:
        raw = _field(request, "body-mime")
    else:
        body = _body(_field(request, "body-plain"), _field(request, "body-html"))
        raw = _assemble(json.loads(_field(request, "message-headers")), body)
    yield with_envelope(raw, request.POST.get("recipient"), request.POST.get("sender"))


def from_sendgrid(request: HttpRequest) -> Iterator[bytes]:
    if "email" in request.POST:
        raw = _field(request, "email")
    else:
        charsets = json.loads(request.POST.get("charsets", "{}"))
        labels = (charsets.get("text", "utf-8"), charsets.get("html", "utf-8"))
        lines = re.split(r"\n(?![ \t])", _field(request, "headers").decode(errors="replace"))
        headers = [(name, value) for name, _, value in (line.partition(":") for line in lines)]
        body = _body(_field(request, "text"), _field(request, "html"), labels)
        raw = _assemble(headers, body, _uploads(request))
    envelope = json.loads(request.POST.get("envelope", "{}"))
    yield with_envelope(raw, next(iter(envelope.get("to", [])), None), envelope.get("from"))


def from_postmark(request: HttpRequest) -> Iterator[bytes]:
    post = json.loads(request.body)
    headers = [(header["Name"], header["Value"]) for header in post.get("Headers", [])]
    if "RawEmail" in post:
        raw = _bytes(post["RawEmail"])
    else:
        people = {"From": [post["FromFull"]]} | {
            name: post.get(f"{name}Full") or [] for name in ("To", "Cc", "Bcc")
        }
        headers += [
            (name, ", ".join(f"<{each['Email']}>" for each in group))
            for name, group in people.items()
        ]
        headers += [(name, post.get(name) or "") for name in ("Subject", "Date")]
        attachments = [
            (each["ContentType"], each.get("Content") or each.get("Data", ""))
            for each in post.get("Attachments", [])
        ]
        body = _body(_bytes(post.get("TextBody")), _bytes(post.get("HtmlBody")))
        raw = _assemble(headers, body, _reports(attachments))
    sender = next((value for name, value in headers if name.lower() == "return-path"), None)
    yield with_envelope(raw, post.get("OriginalRecipient"), sender)


def from_mailjet(request: HttpRequest) -> Iterator[bytes]:
    post = json.loads(request.body)
    attachments = [
        (dict(_mailjet_headers(part)).get("content-type", ""), post[part["ContentRef"]])
        for part in post.get("Parts", [])
        if "Attachment" in part.get("ContentRef", "")
    ]
    body = _body(_bytes(post.get("Text-part")), _bytes(post.get("Html-part")))
    raw = _assemble(_mailjet_headers(post), body, _reports(attachments))
    yield with_envelope(raw, post.get("Recipient"), post.get("Sender"))


def from_sparkpost(request: HttpRequest) -> Iterator[bytes]:
    # SparkPost tries a new webhook with an event that holds no message.
    for event in filter(None, (each["msys"] for each in json.loads(request.body))):
        relayed = event["relay_message"]
        raw = _bytes(relayed["content"]["email_rfc822"])
        if relayed["content"]["email_rfc822_is_base64"]:
            raw = base64.b64decode(raw)
        yield with_envelope(raw, relayed.get("rcpt_to"), relayed.get("msg_from"))


def keep_bytes(request: HttpRequest) -> None:
    """Call before the form is read, or Django would replace whatever in a mail isn't UTF-8."""
    if request.content_type == "multipart/form-data":
        request.encoding = _BYTEWISE


def _field(request: HttpRequest, name: str) -> bytes:
    return request.POST.get(name, "").encode(request.encoding or "utf-8", "replace")


def _bytes(text: str | None) -> bytes:
    return (text or "").encode(errors="replace")


def _mailjet_headers(part: dict[str, Any]) -> Headers:
    for name, values in part.get("Headers", {}).items():
        for value in values if isinstance(values, list) else [values]:
            yield name.lower(), value


def _uploads(request: HttpRequest) -> Iterator[bytes]:
    for upload in request.FILES.values():
        if not isinstance(upload, list) and _REPORT_PART.fullmatch(upload.content_type or ""):
            yield _head([("Content-Type", upload.content_type or "")]) + b"\r\n" + upload.read()


def _reports(attachments: Iterable[tuple[str, str]]) -> Iterator[bytes]:
    for content_type, encoded in attachments:
        if kind := _REPORT_PART.match(content_type.lower()):
            yield _head([("Content-Type", kind[0])]) + b"\r\n" + base64.b64decode(encoded)


def _body(text: bytes, html: bytes, charsets: tuple[str, str] = ("utf-8", "utf-8")) -> bytes:
    parts = [
        _head([("Content-Type", f"text/{subtype}; charset={charset}")])
        + b"Content-Transfer-Encoding: base64\r\n\r\n"
        + base64.encodebytes(content)
        for subtype, content, charset in zip(("plain", "html"), (text, html), charsets, strict=True)
        if content
    ]
    return _multipart("alternative", parts)


def _assemble(headers: Headers, body: bytes, attachments: Iterable[bytes] = ()) -> bytes:
    kept = [
        (name, value)
        for name, value in headers
        if re.fullmatch("[!-9;-~]+", name) and not name.lower().startswith(_OF_THE_OLD_BODY)
    ]
    return _head(kept) + _multipart("mixed", [body, *attachments])


def _multipart(subtype: str, parts: list[bytes]) -> bytes:
    boundary = secrets.token_hex(16)
    head = _head([("Content-Type", f"multipart/{subtype}; boundary={boundary}")])
    between, end = (_bytes(f"\r\n--{boundary}{tail}\r\n") for tail in ("", "--"))
    return between.join([head, *parts]) + end


def _head(headers: Headers) -> bytes:
    return _bytes("".join(f"{name}: {' '.join(value.split())}\r\n" for name, value in headers))
