"""Players' text, made safe to store and to show in a line of a page, a mail or a header."""

import re

# Control codes, direction overrides and unpaired surrogates. Joiners stay: emoji need them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


def tidy_lines(text: str) -> str:
    return "\n".join(map(one_line, text.splitlines())).strip()
