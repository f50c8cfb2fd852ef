import textwrap
from contextlib import suppress
from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.dominoes import FULL_SET
from games.inbound.reading.commands import read_request
from games.inbound.reading.message import UnreadableMailError, read_message
from games.inbound.reading.requests import Orders, Request, Word
from tests.games.inbound.reading.mails import (
    ATTRIBUTIONS,
    HEADER_BLOCKS,
    QUOTES,
    TURN,
    marked,
    move_in,
    raw_mail,
)
from tests.games.inbound.reading.test_commands import ALEX

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)

MAIL_PIECES = [
    *(b"\n", b"\n\n", b"\r", b"\0", b"\xff\xfe", b'"', b";", b"9-3", b"> ", b"--b\n", b"--b--\n"),
    *(b"Content-Type: multipart/%s; boundary=b\n" % kind for kind in (b"mixed", b"alternative")),
    *(b"Content-Type: message/%s\n" % kind for kind in (b"rfc822", b"delivery-status")),
    *(b"Content-Transfer-Encoding: %s\n" % kind for kind in (b"base64", b"x-uuencode")),
    *(b"Content-Type: text/html", b"Content-Type: multipart/mixed", b"; format=flowed"),
    *(b"; charset=", b"; charset*=", b"; name*0*=", b"; name*=", b"; boundary*=", b"idna''%ff"),
    *(b"utf-7", b"+2AA-", b"Subject: =?", b"?b?", b"?=", b"From: ", b"mailer-daemon"),
    *(b"Message-ID: ", b"<", b">", b"<![", b"<blockquote>", b"</div>", b"&#", b"9" * 5000),
]
WORDS = [
    *("9-3", "93", "9", "play", "pass", "lead", "slough", "then", "and", "say", "duck"),
    *("if 8s are led", ",", ".", "?", ":", "²", "\ud800"),
]
TURN_LINES = TURN.splitlines()


@st.composite
def parts_of_our_mail(draw):
    start = draw(st.integers(0, len(TURN) - 1))
    return TURN[start : draw(st.integers(start + 1, len(TURN)))]


@quick
@given(st.lists(st.sampled_from(MAIL_PIECES) | st.binary(max_size=8), max_size=40).map(b"".join))
def test_no_bytes_crash_the_reader(raw):
    with suppress(UnreadableMailError):
        incoming = read_message(raw)
        assert isinstance(read_request(incoming.typed), Request)
        assert b"\0" not in f"{incoming.typed}{incoming.sender}{incoming.message_id}".encode()


@quick
@given(st.lists(st.sampled_from([*WORDS, "\n"]) | st.text(max_size=4)).map(" ".join))
def test_any_text_is_a_request_or_a_question(typed):
    request = read_request(typed)
    assert isinstance(request, Request)
    assert request != Orders()


@quick
@given(
    parts_of_our_mail(), st.sampled_from(["", *ATTRIBUTIONS]), st.sampled_from([">", "> ", ">> "])
)
def test_a_marked_quote_never_moves(part, heading, mark):
    assert move_in(raw_mail(f"{heading}\n{marked(part, mark)}")) is None
    html = f"{escape(heading)}<blockquote><pre>{escape(part)}</pre></blockquote>"
    assert move_in(raw_mail(html, "text/html")) is None


@quick
@given(parts_of_our_mail(), st.sampled_from(ATTRIBUTIONS + HEADER_BLOCKS))
def test_a_quote_under_a_heading_never_moves(part, heading):
    assert move_in(raw_mail(f"{heading}\n{part}")) is None


@quick
@given(st.integers(0, len(TURN_LINES)), st.integers(25, 90), st.booleans())
def test_a_rewrapped_quote_with_no_mark_and_one_end_cut_off_never_moves(cut, width, keep_start):
    lines = TURN_LINES[:cut] if keep_start else TURN_LINES[cut:]
    assert move_in(raw_mail("\n".join(textwrap.fill(line, width) for line in lines))) is None


@quick
@given(st.sampled_from(FULL_SET), st.sampled_from(QUOTES), st.booleans())
def test_the_typed_domino_is_the_one_that_moves(domino, quote, is_above):
    body = f"{domino}\n\n{quote}" if is_above else f"{quote}\n{domino}"
    assert move_in(raw_mail(body)) == str(domino)


SURE = [
    *("9-3", "Hi all,\nI'll play the nine three please\n\nThanks,\nAlex", "duck", "yes"),
    *("pass 9-7 8-7 5-0", "9-3 then lead 5-0", "No, let's keep going", "unsubscribe"),
    *("9-3\n\nSent from my iPhone", "9-3\n-- \nAlex Doe", "9-3\n____\nAlex"),
]
# No word that the reader knows has a q beside a j, or any of these scripts.
UNKNOWN = r"[A-Za-z]{0,4}qj[a-z]{0,4}|[а-я]{1,8}|[ぁ-ん]{1,8}|[א-ת]{1,8}|[🐀-🐿]"
UNKNOWN_WORDS = st.lists(st.from_regex(UNKNOWN, fullmatch=True), min_size=1, max_size=12).map(
    " ".join
)


@settings(quick, max_examples=400)
@given(st.sampled_from(SURE), UNKNOWN_WORDS, st.sampled_from([" ", "\n", "\n\n", ". "]), st.data())
def test_a_reply_with_unknown_words_anywhere_is_never_acted_on_at_once(typed, words, gap, data):
    def read(body):
        return read_request(read_message(raw_mail(body)).typed, ALEX)

    quote = f"\n\n{QUOTES[0]}\n"
    assert isinstance(read(typed + quote), Orders | Word)
    at = data.draw(
        st.sampled_from([0, len(typed), *(n for n, c in enumerate(typed) if c.isspace())])
    )
    for body in (f"{typed[:at]}{gap}{words}{gap}{typed[at:]}{quote}", typed + quote + words):
        assert not isinstance(read(body), Orders | Word)
