import contextlib

import pytest
from django.forms import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from games.web.lobby.invite_form import read_addresses


@pytest.mark.parametrize(
    "pasted",
    [
        "a@example.test, b@example.test",
        "A@Example.test;b@example.test;",
        "a@example.test\r\n\r\nb@example.test\n",
        "a@example.test b@example.test a@example.test",
        "a@example.test and b@example.test.",
        "North Star <a@example.test>, West<b@example.test>",
        '"North Star, Jr" <a@example.test>, "West" <b@example.test>',
        "Star, North <a@example.test>; Wind, West <b@example.test>",
        "North [mailto:a@example.test]\tWest (b@example.test)",
        "To: \u200ea@example.test\u00a0，'b@example.test'",
    ],
)
def test_addresses_as_people_paste_them(pasted):
    assert read_addresses(pasted) == ["a@example.test", "b@example.test"]


@pytest.mark.parametrize(
    "pasted",
    [
        "a@example.test, b.example.test",
        "b.example.test, North <a@example.test>",
        "a@example.test b.example.test",
    ],
)
def test_a_mistyped_address_is_not_silently_left_out(pasted):
    with pytest.raises(ValidationError, match=r"b\.example\.test"):
        read_addresses(pasted)


@given(st.text('ab@.,;<>()" \n'))
def test_any_text_gives_addresses_or_a_reason(pasted):
    with contextlib.suppress(ValidationError):
        assert all("@" in address for address in read_addresses(pasted))
