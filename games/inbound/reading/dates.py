"""Reads a day that is still to come. Months and weekdays are named as Babel names them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from itertools import product
from typing import NamedTuple

from babel import Locale

from games.inbound.reading.spelling import plain
from games.inbound.reading.vocabulary import Vocabulary

# A day this recent is a slip of the pen, and not the same day next year.
_JUST_PAST = timedelta(days=60)
_WEEK = timedelta(weeks=1)

_DAY = r"(?:{date_article} )?(?P<day>\d\d?)(?: ?ORDINAL|\.)?"
_YEAR = r"(?:,? (?:{date_of} )?(?P<year>\d{4}))?"
_FORMS = (
    r"(?:{date_article} )?(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?:{date_article} )?(?P<figures>(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)"
    r"(?:(?P=mark)(?P<year>\d{4}|\d\d)|\.)?)",
    rf"{_DAY}[ -]?(?:{{date_of}} )?(?P<name>MONTH)\.?{_YEAR}",
    rf"(?P<name>MONTH)\.? ?{_DAY}{_YEAR}",
    r"(?={date_article} |\d\d?ORDINAL)" + _DAY,
)
_WEEKDAY = (
    r"(?:{date_article} )?(?P<before>{following} )?(?P<weekday>WEEKDAY)\.?(?P<after> {following})?"
)
_NUMBER = "|".join(f"{{number_{number}}}" for number in range(1, 10))
_LENGTH = rf"(?P<count>\d\d?\d?|{{single}}|{_NUMBER}) (?:{{days}}|(?P<weeks>{{weeks}}))"
_END = r"(?!\w|[-/.:]\d)"


class Reading(NamedTuple):
    """Every day that the text up to `end` could mean. 31 June means none."""

    days: tuple[date, ...]
    end: int


class Calendar:
    """Reads `spelling.plain` text, in the languages of a vocabulary."""

    def __init__(self, words: Vocabulary, today: date) -> None:
        self.words, self.today = words, today
        self.months, self.weekdays = (_names(words.languages, each) for each in ("months", "days"))

    def read_day(self, text: str, at: int = 0) -> Reading | None:
        if match := self._match("{tomorrow}", text, at):
            return Reading((self.today + timedelta(days=1),), match.end())
        # A month's short name may also be a weekday's.
        readings = filter(None, (self._dated(text, at), self._by_weekday(text, at)))
        return max(readings, key=lambda reading: reading.end, default=None)

    def read_length(self, text: str, at: int = 0) -> Reading | None:
        if not (match := self._match(_LENGTH, text, at)):
            return None
        typed = match["count"]
        named = (n for n in range(10) if self.words[f"{{number_{n}}}"].fullmatch(typed))
        count = int(typed) if typed.isdigit() else next(named, 1)
        length = count * (_WEEK if match["weeks"] else timedelta(days=1))
        return Reading((self.today + length,), match.end())

    def _by_weekday(self, text: str, at: int) -> Reading | None:
        if not (match := self._match(_WEEKDAY, text, at)):
            return None
        weekday = self.weekdays[match["weekday"]]
        if (gap := re.compile(",? ").match(text, match.end())) and (
            reading := self._dated(text, gap.end())
        ):
            return reading._replace(days=_falling_on(weekday, reading.days))
        coming = self.today + timedelta(days=(weekday - self.today.weekday() - 1) % 7 + 1)
        # People differ on which Friday is "next Friday".
        is_vague = (match["before"] or match["after"]) and coming != self.today + _WEEK
        return Reading((coming, coming + _WEEK) if is_vague else (coming,), match.end())

    def _dated(self, text: str, at: int) -> Reading | None:
        if not (
            match := next(filter(None, (self._match(each, text, at) for each in _FORMS)), None)
        ):
            return None
        parts = match.groupdict()
        if figures := parts.get("figures"):
            one, other = int(parts["one"]), int(parts["other"])
            is_day_first = self.words["{day_first}"].fullmatch(figures)
            pairs = [(other, one)] if is_day_first else [(other, one), (one, other)]
        else:
            month = self.months.get(parts.get("name", "")) or int(parts.get("month", -1))
            pairs = [(month, int(parts["day"]))]
        days = {found for pair in pairs if (found := self._first(parts.get("year"), *pair))}
        return Reading(tuple(sorted(days)), match.end())

    def _first(self, year: str | None, month: int, day: int) -> date | None:
        """`month` is -1 if none was given."""
        today = self.today
        if year:
            return next(_real([int(year) + (2000 if len(year) == 2 else 0)], [month], day), None)
        if month == -1:
            days = _real([today.year, today.year + 1], list(range(1, 13)), day)
            return next((each for each in days if each > today), None)
        days = _real([today.year - 1, today.year, today.year + 1], [month], day)
        return next((each for each in days if today - each <= _JUST_PAST), None)

    def _match(self, form: str, text: str, at: int) -> re.Match[str] | None:
        # An ordinal's ending is joined to its figure, so it is no whole phrase.
        endings = ",".join(self.words.phrases["ordinal"]).split(",")
        for name, choices in (
            ("MONTH", map(re.escape, self.months)),
            ("WEEKDAY", map(re.escape, self.weekdays)),
            ("ORDINAL", map(str.strip, endings)),
        ):
            form = form.replace(name, f"(?:{'|'.join(sorted(choices, key=len, reverse=True))})")
        return self.words[form + _END].match(text, at)


def _real(years: list[int], months: list[int], day: int) -> Iterator[date]:
    for year, month in product(years, months):
        with suppress(ValueError):
            yield date(year, month, day)


def _falling_on(weekday: int, days: tuple[date, ...]) -> tuple[date, ...]:
    """A weekday settles which date is meant. One that contradicts the date makes two of it."""
    if agreeing := tuple(day for day in days if day.weekday() == weekday):
        return agreeing
    if len(days) != 1:
        return days
    with suppress(OverflowError):
        nearest = days[0] + timedelta(days=(weekday - days[0].weekday() + 3) % 7 - 3)
        return tuple(sorted((days[0], nearest)))
    return ()


@cache
def _names(languages: tuple[str, ...], unit: str) -> Mapping[str, int]:
    """Each with and without its accents, and cut short wherever that can mean only one."""
    meanings: dict[str, int] = {}
    for language in languages:
        tables = getattr(Locale.parse(language), unit)
        stems: dict[str, set[int]] = {}
        for context, width in product(("format", "stand-alone"), ("wide", "abbreviated")):
            for number, name in tables[context][width].items():
                spelled = plain(name).rstrip(".")
                for each in (spelled, plain(_without_accents(spelled))):
                    for length in range(min(3, len(each)), len(each) + 1):
                        stems.setdefault(each[:length], set()).add(number)
        meanings |= {stem: numbers.pop() for stem, numbers in stems.items() if len(numbers) == 1}
    return meanings


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFD", name)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
