"""Takes "away until 5 Jan" out of a reply, before any of its figures can be read as a domino."""

import re
from dataclasses import replace
from typing import NamedTuple

from games.inbound.reading.dates import Calendar, Reading
from games.inbound.reading.grammar import Grammar
from games.inbound.reading.requests import Away, Cover
from games.inbound.reading.spelling import plain

_OPENING = r"(?:{and} )?(?:(?P<until>{away_until})|(?P<length>{away_for})|{away_otherwise}):? ?"


class Found(NamedTuple):
    """`rest` is the reply's lines, without it if it could be read."""

    away: Away
    rest: list[str]
    # Of a date that couldn't be read, and so is still in `rest`.
    has_figures: bool = False


def find_away(lines: list[str], grammar: Grammar) -> Found | None:
    calendar = Calendar(grammar.words, grammar.writer.today)
    for index, line in enumerate(lines):
        text = _plain_words(line)
        if not (opening := _search(_OPENING, text, grammar)):
            continue
        reading: Reading | None = None
        if opening["until"] or opening["length"]:
            read = calendar.read_day if opening["until"] else calendar.read_length
            reading = read(text, opening.end())
        if not reading:
            return Found(
                Away(), lines, has_figures=bool(re.match(r"[^,.!]*\d", text[opening.end() :]))
            )
        closing = grammar.words[" {away_after}"].match(text, reading.end)
        end = closing.end() if closing else reading.end
        rest = [*lines[:index], _without(line, opening.start(), end), *lines[index + 1 :]]
        return _with_cover(Found(Away(reading.days), rest), grammar)
    return _alone(lines, calendar, grammar)


def _alone(lines: list[str], calendar: Calendar, grammar: Grammar) -> Found | None:
    """A first line that is only "away", or only a day, which may answer our question."""
    text = _plain_words(lines[0]) if lines else ""
    if grammar.words["{away}[.!]*"].fullmatch(text):
        return Found(Away(), lines)
    if not grammar.writer.was_asked_for_day:
        return None
    start = grammar.words["(?:{until} )?"].match(text)
    reading = calendar.read_day(text, start.end() if start else 0)
    # Figures alone are a domino.
    if not reading or re.fullmatch(r"\d[-/.]\d\.?", text[: reading.end]):
        return None
    rest = [_without(lines[0], 0, reading.end), *lines[1:]]
    return _with_cover(Found(Away(reading.days), rest), grammar)


def _with_cover(found: Found, grammar: Grammar) -> Found:
    """A second one is left among the words that aren't understood."""
    for cover in Cover:
        for index, line in enumerate(found.rest):
            pattern = rf"(?:^|[,.!;:(] ?|{{and}} |{{pleasantry}} )({{{cover}_for_me}})\)?"
            if match := _search(pattern, _plain_words(line), grammar):
                rest = list(found.rest)
                rest[index] = _without(line, match.start(), match.end())
                return Found(replace(found.away, cover=cover), rest)
    return found


def _search(pattern: str, text: str, grammar: Grammar) -> re.Match[str] | None:
    """Words after `say` are for the chat."""
    saying = grammar.words["{say}"].search(text)
    return grammar.words[pattern].search(text, 0, saying.start() if saying else len(text))


def _plain_words(line: str) -> str:
    return " ".join(filter(None, map(plain, line.split())))


def _without(line: str, start: int, end: int) -> str:
    """Cuts a span of `_plain_words(line)`, and leaves the words around it as they were typed."""
    before, after, at = [], [], 0
    for word in line.split():
        spelled = plain(word)
        stop = at + len(spelled)
        if at < start:
            before.append(word if stop <= start else spelled[: start - at])
        if stop > end:
            after.append(word if at >= end else spelled[end - at :])
        at = stop + bool(spelled)
    head, tail = " ".join(before).rstrip(" ,"), " ".join(after).lstrip(" ,.")
    return f"{head}, {tail}" if head and tail else head or tail
