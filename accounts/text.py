"""Players' text, made safe to store and to show in a line of a page, a mail or a header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

# Control codes, direction overrides, unpaired surrogates and letters that are drawn as nothing.
# Joiners stay: emoji need them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
    "\u115f\u1160\u2800\u3164\uffa0]"
)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


def tidy_lines(text: str) -> str:
    return "\n".join(map(one_line, text.splitlines())).strip()


def keep_order(name: str) -> str:
    """Stops a right-to-left name from turning the 6-1 that follows it into 1-6."""
    if name.isascii() or not {"R", "AL"}.intersection(map(unicodedata.bidirectional, name)):
        return name
    return f"{name}\N{LEFT-TO-RIGHT MARK}"


def told_apart(names: Iterable[str], reserved: str = "") -> Iterator[str]:
    """A second Sam is "Sam (2)", and so is the first if that name is `reserved`."""
    seen = Counter([reserved.casefold()])
    for name in names:
        seen[alike := name.casefold()] += 1
        yield keep_order(name) + (f" ({seen[alike]})" if name and seen[alike] > 1 else "")
