import pytest

from games.inbound.reading.message import UnreadableMailError, read_message
from games.inbound.reading.mime import MAX_BYTES, MAX_LINES, MAX_NESTING, MAX_PARTS, Fault
from games.inbound.reading.reports import Report, ReportKind
from tests.games.inbound.reading.mails import raw_mail

OURS = "<turn-1@example.test>"
HARD_BOUNCE = Report(ReportKind.HARD_BOUNCE, (OURS,))
OTHER_BOUNCE = Report(ReportKind.OTHER_BOUNCE, (OURS,))


def with_headers(headers):
    return read_message(f"{headers}\n\n9-3".encode())


def multipart(*parts, subtype="mixed", boundary="b"):
    body = "".join(f"--{boundary}\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{subtype}; boundary={boundary}\n\n{body}--{boundary}--\n"


def nested(depth):
    part = "\n9-3"
    for level in range(depth):
        part = multipart(part, boundary=f"b{level}")
    return part.encode()


def report(kind, fields, original="message/rfc822"):
    parts = (
        f"Content-Type: message/{kind}\n\n{fields}\n",
        f"Content-Type: {original}\n\nMessage-ID:\n {OURS}\n\n9-3",
    )
    return read_message(multipart("\nSorry.", *parts, subtype="report").encode())


def test_recipients_start_with_the_envelope():
    incoming = with_headers(
        'To: "Game, a@b.test" <Play+AB@Example.test>,\n east@example.test (East)\n'
        "Cc: Family: west@example.test;\nDelivered-To: box@example.test\n"
        "X-Original-To: play+ab@example.test"
    )
    names = ("box", "play+ab", "east", "west")
    assert incoming.recipients == tuple(f"{name}@example.test" for name in names)


@pytest.mark.parametrize(
    ("author", "sender"),
    [
        ("Nörth <North@Example.test>", "north@example.test"),
        ("Doe, North <north@example.test>", "north@example.test"),
        ('"<east@example.test>" <north@example.test>', "north@example.test"),
        ("east@example.test <north@example.test>", "north@example.test"),
        ("north@example.test, east@example.test", ""),
        ("north@example.test\nFrom: east@example.test", ""),
        ("(" * 3000, ""),
    ],
    ids=range(7),
)
def test_the_sender(author, sender):
    assert with_headers(f"From: {author}").sender == sender


@pytest.mark.parametrize("identity", ["", "Message-ID: <1@example.test>\n"])
def test_a_redelivery_has_the_same_fingerprint(identity):
    first = raw_mail("9-3\n", headers=identity)
    again = b"Received: by mx.example.test\n" + first
    other = raw_mail("9-1\n", headers=identity.replace("1", "2"))
    assert (
        read_message(first).fingerprint == read_message(again.replace(b"\n", b"\r\n")).fingerprint
    )
    assert read_message(first).fingerprint != read_message(other).fingerprint


def test_the_message_id_is_one_line():
    assert with_headers("Message-Id:\n <A1@example.test> (x)").message_id == "<A1@example.test>"


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied; owner=x",
        "Return-Path: <>",
        "From: MAILER-DAEMON",
        "From: postmaster@example.test",
        "X-Apple-Action: VACATION",
        "X-Autoreply: yes",
        "Precedence: auto_reply",
        "Subject: Automatic reply: Your turn",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique?= : Your turn",
        "Subject: Read: Your turn",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ],
)
def test_automatic_mail_types_nothing_and_wants_no_answer(header):
    incoming = with_headers(header)
    assert (incoming.is_automatic, incoming.wants_no_answer, incoming.typed) == (True, True, "")
    assert incoming.report is None


@pytest.mark.parametrize(
    ("header", "wants_no_answer"),
    [
        ("Auto-Submitted: no", False),
        ("Subject: Re: Out of office league: your turn", False),
        ("From: postmaster@example.test\nSubject: Re: Your turn", False),
        ("Precedence: Bulk", True),
        ("X-Auto-Response-Suppress: All", True),
    ],
)
def test_a_persons_mail(header, wants_no_answer):
    incoming = with_headers(header)
    assert (incoming.is_automatic, incoming.typed) == (False, "9-3")
    assert incoming.wants_no_answer is wants_no_answer


@pytest.mark.parametrize(
    ("top", "below", "failed"),
    [
        ("dmarc=fail (p=NONE)", "dmarc=pass", True),
        ("dmarc=pass (was dmarc=fail)", "dmarc=fail", False),
    ],
)
def test_only_the_topmost_authentication_counts(top, below, failed):
    headers = f"Authentication-Results: mx;\n {top}\nAuthentication-Results: mx; {below}"
    assert with_headers(headers).failed_authentication is failed


@pytest.mark.parametrize("original", ["message/rfc822", "text/rfc822-headers"])
@pytest.mark.parametrize(
    ("action", "status", "diagnosis", "is_hard"),
    [
        ("failed", "5.1.1", "550 <spam.full@example.test> user unknown at 192.4.2.2", True),
        ("failed", "5.0.0", "550 no such user", True),
        ("delayed", "4.4.1", "no answer", False),
        ("failed", "4.4.7", "gave up", False),
        ("failed", "5.2.2", "552 no room", False),
        ("failed", "5.0.0", "550 Mailbox full", False),
        ("failed", "5.0.0", "550 5.7.1 go away", False),
        ("failed", "5.0.0", "554 blocked as spam", False),
        ("delivered", "2.0.0", "250 ok", False),
    ],
)
def test_delivery_reports(original, action, status, diagnosis, is_hard):
    fields = f"Action: {action}\nStatus: {status}\nDiagnostic-Code: smtp; {diagnosis}"
    incoming = report("delivery-status", f"Reporting-MTA: dns; mx\n\n{fields}", original)
    assert incoming.is_automatic
    other = OTHER_BOUNCE if action == "failed" else None
    assert incoming.report == (HARD_BOUNCE if is_hard else other)


@pytest.mark.parametrize(
    ("explanation", "expected"),
    [
        ("550 User unknown", HARD_BOUNCE),
        ("Delayed: we will retry.", None),
        ("552 over quota", OTHER_BOUNCE),
    ],
)
def test_a_bounce_in_plain_words(explanation, expected):
    copy = f"--- Below is a copy of the message.\nMessage-Id: {OURS}\n\nA full table, 5.1.1"
    raw = f"From: mailer-daemon@example.test\n\n{explanation}\n\n{copy}"
    assert read_message(raw.encode()).report == expected


def test_a_complaint():
    complaint = Report(ReportKind.COMPLAINT, (OURS,))
    assert report("feedback-report", "Feedback-Type: abuse").report == complaint
    assert report("feedback-report", "Feedback-Type: not-spam").report is None


@pytest.mark.parametrize(
    ("raw", "fault"),
    [
        (b"x" * (MAX_BYTES + 1), Fault.TOO_LARGE),
        (b"\n" * (MAX_LINES + 1), Fault.TOO_LARGE),
        (b"A: b\n" * 1000, Fault.TOO_MANY_HEADERS),
        (multipart(*["\nx"] * MAX_PARTS).encode(), Fault.TOO_MANY_PARTS),
        (nested(MAX_NESTING + 1), Fault.TOO_DEEP),
        (b"Content-Type: message/rfc822\n\n" * 5000, Fault.TOO_DEEP),
    ],
    ids=range(6),
)
def test_mail_over_a_limit_is_refused(raw, fault):
    with pytest.raises(UnreadableMailError) as refusal:
        read_message(raw)
    assert refusal.value.fault is fault


def test_mail_at_the_limits_is_read():
    assert read_message(nested(MAX_NESTING)).typed == "9-3"
    assert read_message(multipart("\n9-3", *["\n"] * (MAX_PARTS - 2)).encode()).typed == "9-3"
