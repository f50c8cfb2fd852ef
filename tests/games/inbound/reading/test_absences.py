"""Reading "away until" and its day. Today is Saturday 26 December 2026."""

from datetime import date

import pytest

from games.engine.dominoes import read_dominoes
from games.inbound.reading.commands import read_request
from games.inbound.reading.dates import Calendar
from games.inbound.reading.requests import Away, Cover, Doubt, Likely, Move, Orders, Unclear, Writer
from games.inbound.reading.vocabulary import Vocabulary

TODAY = date(2026, 12, 26)
FIFTH = Away((date(2027, 1, 5),))
NINE_THREE = Move(read_dominoes("9-3"))


def read(typed, subject="", **known):
    return read_request(typed, Writer(names=("Sam",), today=TODAY, **known), subject)


def days_of(typed):
    return " ".join(map(str, read(typed).away.days))


@pytest.mark.parametrize(
    "typed",
    [
        "away until 5 Jan",
        "Away until Jan 5th.",
        "Hi all,\n\nI’m away till the 5th of January, sorry!\n\nSam",
        "I'll be on holiday until Tuesday, January 5, 2027",
        "AWAY UNTIL: 5JAN",
        "away until 2027-01-05",
        "away until the 5th",
        "away until Tues 5/1",
        "away for 10 days",
        "Away, back on 5 jan",
    ],
)
def test_a_day_as_people_type_it(typed):
    assert read(typed) == Orders(away=FIFTH)


@pytest.mark.parametrize(
    ("day", "meant"),
    [
        ("tomorrow", "2026-12-27"),
        ("Monday", "2026-12-28"),
        ("Saturday", "2027-01-02"),
        ("13/1", "2027-01-13"),
        ("1/13/27", "2027-01-13"),
        ("2/2", "2027-02-02"),
        ("Sept 1", "2027-09-01"),
        ("20 Dec", "2026-12-20"),
        ("5/1", "2027-01-05 2027-05-01"),
        ("5.1.2027", "2027-01-05 2027-05-01"),
        ("next Monday", "2026-12-28 2027-01-04"),
        ("Monday 5 Jan", "2027-01-04 2027-01-05"),
        ("31 June", ""),
        ("Easter", ""),
        ("5", ""),
        ("5 Jan. No, away until 6 Jan", ""),
    ],
)
def test_every_day_that_could_be_meant(day, meant):
    assert days_of(f"away until {day}") == meant


@pytest.mark.parametrize(
    "typed", ["away", "I'm away from 5/1 to 9/1", "Snow! Away until 5-1, see you", "Back on 5/1"]
)
def test_a_date_is_never_a_domino(typed):
    request = read(typed)
    assert (request.move, len(request.away.days) == 1) == (None, False)


@pytest.mark.parametrize(
    ("typed", "cover"),
    [
        ("away until 5 Jan, play for me", Cover.PLAY),
        ("Away until 5 Jan. Please wait for me!", Cover.WAIT),
        ("Play for me, I'm away until 5 Jan", Cover.PLAY),
    ],
)
def test_what_the_tables_should_do(typed, cover):
    assert read(typed) == Orders(away=Away(FIFTH.days, cover))


@pytest.mark.parametrize(
    "typed",
    [
        "I'm not away until 5 Jan",
        "away until 5 Jan?",
        "Jo is away until 5 Jan",
        "away until 5 Jan, don't wait for me",
        "away until 5 Jan, wait for me, play for me",
        "back, if the train runs",
    ],
)
def test_it_is_not_guessed(typed):
    assert read(typed) == Unclear(Doubt.AWAY_NOT_ALONE)


@pytest.mark.parametrize("typed", ["9-3 and away until 5 Jan", "Away until 5 Jan.\n9-3"])
def test_it_goes_with_a_move(typed):
    assert read(typed) == Orders(NINE_THREE, away=FIFTH)


def test_among_unknown_words_the_move_waits_without_it():
    request = read("Skiing! 9-3. Away until 5 Jan")
    assert request == Likely(Orders(NINE_THREE), "Skiing!", speaks_of_absence=True)


def test_chat_is_left_as_typed():
    assert read("say I'm away until 5 Jan") == Orders(say="I'm away until 5 Jan")
    assert read("away until 5 Jan, say: Bye Jo") == Orders(say="Bye Jo", away=FIFTH)


def test_it_can_be_the_subject():
    assert read("", subject="Away until 5 Jan") == Orders(away=FIFTH)


def test_a_day_alone_counts_only_as_an_answer():
    assert read("5 January please", was_asked_for_day=True) == Orders(away=FIFTH)
    assert read("9-3", was_asked_for_day=True) == Orders(NINE_THREE)
    assert isinstance(read("5 January"), Unclear)


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("I'm back!", Orders(is_back=True)),
        ("Back, 9-3", Orders(NINE_THREE, is_back=True)),
        ("Can I have a hint please?", Orders(wants_hint=True)),
        ("hint\n\nHead of Ice", Orders(wants_hint=True)),
        ("What are the rules?", Orders(wants_rules=True)),
        ("9-3, hint", Unclear(Doubt.HEDGED)),
    ],
)
def test_back_hint_and_rules(typed, orders):
    assert read(typed) == orders


@pytest.mark.parametrize(
    ("language", "typed"),
    [("de", "di., 5. januar"), ("es", "mar 5 ene"), ("fr", "mardi 5 janv.")],
)
def test_months_and_weekdays_are_known_in_any_language(language, typed):
    words = Vocabulary("en")
    words.languages = ("en", language)
    assert Calendar(words, TODAY).read_day(typed) == (FIFTH.days, len(typed))
