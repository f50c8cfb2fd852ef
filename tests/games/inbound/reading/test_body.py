import pytest

from games.inbound.reading.message import read_message
from tests.games.inbound.reading.mails import (
    ATTRIBUTIONS,
    HEADER_BLOCKS,
    HTML_QUOTES,
    QUOTES,
    TURN,
    composed,
    marked,
    move_in,
    raw_mail,
)

BANNERS = [
    "CAUTION: This email originated from outside the organization. Do not click links or\n"
    "open attachments unless you recognize the sender and know the content is\nsafe.\n",
    "[EXTERNAL] ",
    "----- External sender -----\n",
    "*** External email ***\n",
    "WARNING\nThis message is from an untrusted source.\n________________________________\n",
    "You don't often get email from a@example.test. Learn why this is important\n\n",
    "ACHTUNG: Diese E-Mail stammt von einem externen Absender. Öffnen Sie keine Anhänge.\n\n",
    "This message came from an external source.\nDo not open it if you are not sure.\n\n",
]
SIGNATURES = [
    "Sent from my iPhone 15",
    "Von meinem iPhone gesendet",
    "Get Outlook for Android<https://example.test/app>",
    "Sent from Yahoo Mail on Android",
]


def typed(*arguments):
    return read_message(raw_mail(*arguments)).typed


@pytest.mark.parametrize("quote", QUOTES, ids=range(len(QUOTES)))
def test_typing_above_or_below_a_quote(quote):
    assert typed(quote) == ""
    assert typed(f"9-3\n\n{quote}") == "9-3"
    assert typed(f"9-3\n{quote}") == "9-3"
    assert typed(f"{quote}\n9-3") == "9-3"
    assert typed(f"{quote}9-3") == "9-3"


@pytest.mark.parametrize("quote", HTML_QUOTES, ids=range(len(HTML_QUOTES)))
def test_html_only(quote):
    head = "<head><title>9-1</title><style>p {margin: 9-1}</style></head><!-- 9-1 -->"
    assert typed(head + quote, "text/html") == ""
    assert typed(f"{head}<div>9&#8211;<b>3</b>&nbsp;</div>{quote}", "text/html") == "9–3"
    assert typed(f"{head}{quote}<p title='a>b'>9-3</p>", "text/html") == "9-3"


def test_hidden_and_struck_text_is_not_typed():
    assert typed('<p style="display:none">9-2</p><s>9-1</s> 9-3', "text/html") == "9-3"


def test_words_in_a_signature_box_or_between_dashes_may_be_typed():
    assert typed('9-3<div class="gmail_signature">Alex</div>', "text/html") == "9-3\n--\nAlex"
    assert typed(f"9-3\n-- on reflection --\n\n{QUOTES[0]}").endswith("on reflection --")


@pytest.mark.parametrize("heading", ATTRIBUTIONS + HEADER_BLOCKS)
def test_a_heading_alone_marks_a_trimmed_quote(heading):
    assert typed(f"9-3\n\n{heading}\n9-1\n") == "9-3"


def test_typing_inside_a_quote():
    assert typed("> You can play: 9-3 9-1\n9-3\n> Reply with your move") == "9-3"


def test_the_unmarked_tail_of_a_wrapped_quote_is_not_typed():
    assert typed("> Your hand: 9-3 9-1\n8-2\n> Reply with your move") == ""


def test_a_correction_below_the_quote_counts():
    assert move_in(raw_mail(f"9-3\n\n{marked(TURN)}\nno wait, 9-1")) is None


def test_a_phone_that_drops_line_breaks():
    assert typed("9-3Sent from my Galaxy\n-------- Original message --------From: a@b") == "9-3"
    assert typed(f"9-3{ATTRIBUTIONS[0]}\n{marked(TURN)}") == "9-3"


@pytest.mark.parametrize("banner", BANNERS)
def test_a_banner_is_not_typed(banner):
    assert typed(f"{banner}93\n\n{QUOTES[0]}") == "93"


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_signature_is_not_typed(signature):
    assert typed(f"9-3\n\n{signature}\n\n{QUOTES[0]}") == "9-3"
    assert typed(f"{signature}\n\n{QUOTES[0]}") == ""
    assert move_in(raw_mail(f"9-3\n\n{signature}\nno wait, 9-1")) is None


@pytest.mark.parametrize(
    "text",
    ["9-3\nSent from the wrong list", "That looks suspicious\n9-3", "9-3\n--\nIt's confidential"],
)
def test_typing_that_resembles_boilerplate_is_kept(text):
    assert typed(text) == text


def test_the_start_of_a_quote_is_never_taken_for_a_banner():
    assert typed("Unlucky 7s · Outside the box\n9-1") == ""
    assert typed("From: play@external.test\n\n9-1") == ""


def test_chat_is_never_taken_for_boilerplate():
    line = "say this is confidential: the sender has the big sister"
    assert typed(line) == line


@pytest.mark.parametrize(
    "heading",
    [
        "---------- Forwarded message ---------\nFrom: east@example.test\nDate: 3 Sep 2026\n",
        "Begin forwarded message:\n",
        "Anfang der weitergeleiteten Nachricht:\n",
        HEADER_BLOCKS[0],
    ],
)
@pytest.mark.parametrize("reply", [f"9-3\n\n{QUOTES[0]}", f"{QUOTES[0]}\n9-3", f"9-3\n{TURN}\n9-3"])
def test_someone_elses_reply_is_not_typed(heading, reply):
    assert typed(f"{heading}\n{reply}") == ""


def test_attachments_are_not_typed():
    message = composed("")
    message.add_attachment(composed("9-3"), disposition="inline")
    message.add_attachment("9-3", filename="move.txt", disposition="inline")
    assert read_message(message.as_bytes()).typed == ""


def test_a_large_photo_and_an_empty_plain_part():
    message = composed("")
    message.add_alternative("<p>9-3</p>", subtype="html")
    message.add_attachment(bytes(3_500_000), "image", "jpeg")
    assert move_in(message.as_bytes()) == "9-3"


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_transfer_encodings(encoding):
    assert move_in(composed(f"9–3\n\n{QUOTES[0]}", cte=encoding).as_bytes()) == "9-3"


@pytest.mark.parametrize(
    ("text", "actual", "label"),
    [
        ("9–3", "cp1252", "iso-8859-1"),
        ("say สวัสดี", "cp874", "windows-874"),
        ("say שלום", "iso-8859-8", "iso-8859-8-i"),
        ("9–3", "utf-8", "no-such-charset"),
        ("9–3", "utf-16", "us-ascii"),
        ("9–3", "utf-16-le", "utf-16le"),
        ("9-3", "ascii", "punycode"),
        ("9-3", "ascii", "base64"),
        ("9-3", "ascii", "cp037"),
        ("９３", "iso-2022-jp", "iso-2022-jp"),
        ("９３", "shift_jis", "shift_jis"),
        ("say привет", "koi8-r", "koi8-r"),
    ],
)
def test_the_declared_charset_is_used(text, actual, label):
    assert typed(text.encode(actual), f"text/plain; charset={label}") == text


def test_flowed_lines_are_joined():
    flowed = "text/plain; format=flowed"
    assert typed("Not the \r\n9-3\r\n\r\n> a \r\n> 9-1", flowed) == "Not the 9-3"
    assert typed("9- \n3", f"{flowed}; delsp=yes") == "9-3"
    assert typed("> Your turn \n9-3\n-- \n9-5", flowed) == "9-3\n--\n9-5"
