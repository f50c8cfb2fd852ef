"""A name for someone who hasn't typed one."""

import re

from accounts.models import NAME_LENGTH
from accounts.text import one_line


def tidy_name(written: str) -> str:
    """From beside an address, as mail programs write it. Empty if it is no name."""
    name = one_line(written).strip("\"'“”‘’ ")
    if "@" in name or not any(map(str.isalnum, name)):
        return ""
    before, _, after = (part.strip() for part in name.partition(","))
    is_surname_first = after and " " not in before
    return (f"{after} {before}" if is_surname_first else before)[:NAME_LENGTH].strip()


def name_from_address(address: str) -> str:
    """Only its first word, since the other players are not shown the address."""
    mailbox = address.partition("@")[0]
    word = re.search("[a-z]+", mailbox)
    return (word[0] if word else mailbox).capitalize()[:NAME_LENGTH]
