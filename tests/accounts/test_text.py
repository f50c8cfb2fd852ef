import pytest

from accounts.text import one_line


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" a\r\n b\x00 ", "a b"),
        ("\u202eabc", "abc"),
        ("\u3164\u2800", ""),
        ("a\u200db", "a\u200db"),
    ],
)
def test_one_line_keeps_only_what_can_be_seen(typed, kept):
    assert one_line(typed) == kept
