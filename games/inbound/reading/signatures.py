"""Finds where a reply's signature may start, and knows one that has been sent before."""

import hashlib
import re
from itertools import groupby

from games.inbound.reading.boilerplate import DEVICE, RULE
from games.inbound.reading.grammar import DOUBT, Grammar
from games.inbound.reading.requests import Signature
from games.inbound.reading.spelling import respell

MOST_LINES = 60

CONTACT_DETAILS = re.compile(r"\d{3}[ .-]?\d{3}|\d\d(?: \d\d){3}|\w@\w|://|www\.")
DISCLAIMER = re.compile(r"confiden[tc]i|intended (?:solely|only|recipient)|vertraulich", re.I)


def digest(lines: list[str]) -> str:
    """The same however the lines are wrapped."""
    text = "".join("".join(lines).split()).casefold().strip("-_")
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def without_known(lines: list[str], known: frozenset[str]) -> list[str]:
    starts = range(max(len(lines) - MOST_LINES, 0), len(lines) if known else 0)
    return lines[: next((at for at in starts if digest(lines[at:]) in known), len(lines))]


def start_of(lines: list[str], after: int, grammar: Grammar) -> int:
    """The first line below `after` that looks like part of a signature, or else the end."""
    paragraph = None
    for index in range(after + 1, len(lines)):
        if _opens(lines[index], grammar):
            return index
        if _is_official(lines[index]):
            return paragraph or index
        paragraph = paragraph if lines[index] else index + 1
    return len(lines)


def candidate(
    lines: list[str], start: int, first_unknown: int, grammar: Grammar
) -> Signature | None:
    """What could be remembered of `lines[start:]`. Nothing that voices a doubt ever is."""
    # "Thanks," and "Love," vary above the same name.
    signed = (at for at in range(start, first_unknown) if _is_signed(lines[at], grammar))
    block = lines[next(signed, first_unknown) :]
    is_marked = True
    for has_words, group in groupby(lines[start:], key=bool):
        paragraph = list(group)
        text = " ".join(paragraph)
        if not has_words or DISCLAIMER.search(text):
            continue
        spelled = respell(text, grammar.writer.language)
        if grammar.words[rf"{DOUBT}|\?"].search(spelled) and not _is_official(text):
            return None
        has_mark = _is_official(text) or any(_opens(line, grammar) for line in paragraph)
        is_marked &= has_mark and not grammar.words["{pointer}"].search(spelled)
    return Signature(digest(block), is_marked) if len(block) <= MOST_LINES else None


def _opens(line: str, grammar: Grammar) -> bool:
    closing = grammar.words["{sign_off}(?: ,|$)|{pleasantry} ,$"]
    is_closing = closing.match(respell(line, grammar.writer.language))
    return bool(is_closing or DEVICE.match(line)) or _is_signed(line, grammar)


def _is_signed(line: str, grammar: Grammar) -> bool:
    return bool(RULE.match(line) or grammar.name.match(respell(line, grammar.writer.language)))


def _is_official(text: str) -> bool:
    return bool(CONTACT_DETAILS.search(text) or DISCLAIMER.search(text))
