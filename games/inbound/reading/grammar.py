"""Reads one respelled sentence as commands. Every word must be accounted for."""

import re
from enum import Enum, auto
from typing import NamedTuple

from games.engine.dominoes import Dominoes
from games.inbound.reading.requests import Word
from games.inbound.reading.spelling import DOMINO, dominoes_in
from games.inbound.reading.vocabulary import (
    EVERYONE,
    GREETING,
    INTERJECTION,
    PLEASANTRY,
    SIGN_OFF,
    one_of,
)


class Kind(Enum):
    BARE = auto()
    PLAY = auto()
    PASS = auto()
    LEAD = auto()
    SLOUGH = auto()
    FOLLOW = auto()
    QUEUE = auto()
    DUCK = auto()
    NO_DUCK = auto()
    CLEAR = auto()
    STATUS = auto()
    HELP = auto()


MOVES = (Kind.BARE, Kind.PLAY, Kind.PASS)


class Clause(NamedTuple):
    kind: Kind
    dominoes: Dominoes
    is_for_later: bool


class Commands(NamedTuple):
    """`aside` is a closing pleasantry, with whatever followed it."""

    clauses: list[Clause]
    aside: str
    has_preface: bool


_SUITS = (
    "blanks",
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
)
_I_WILL = one_of("""
    i, ill, i will, i shall, im, i am, im going to, i am going to, im gonna, i want to,
    id like to, i would like to, i have to, i must, lets, let me, just, ill just
""")
_PLAY = one_of("""
    play, playing, go with, going with, go for, choose, pick, put down, move, my move, my move is,
    my play, my play is, here is, heres, here is my move, heres my move, lets do, ill do, try,
    throw, lay, lay down, put, spiele, ich spiele, je joue, juego
""")
_PASS = one_of("pass, passing, my pass, my pass is, pass these, pass on, give")
_SLOUGH = one_of("slough, sloughing, sluff, discard, dump")
_ONE = rf"(?:(?:the|my|a) )?{DOMINO}"
_SEVERAL = rf"{_ONE}(?: (?:, )?(?:and |\+ |/ )?{_ONE})*"
_IN_ORDER = rf"{_ONE}(?: (?:, )?(?:and )?(?:then )?{_ONE})*"
_COLON = r" (?:: )?"
_SUIT = rf"(?P<suit>\ds?|{'|'.join(_SUITS)})"
_PATTERNS = {
    Kind.FOLLOW: rf"(?:follow(?: with)?|(?:if|when) (?:an? )?{_SUIT} (?:are |is |get )?(?:led|lead)"
    rf" (?:, )?(?:then )?(?:{_I_WILL} )?(?:play|follow with)){_COLON}{_SEVERAL}",
    Kind.PLAY: rf"{_PLAY}{_COLON}{_SEVERAL}(?: now| this time| for me)?",
    Kind.PASS: rf"{_PASS}{_COLON}{_SEVERAL}(?: (?:to (?:the |my )?[^\W\d]+|left))?",
    Kind.LEAD: rf"lead(?:ing)?(?: with)?{_COLON}{_ONE}(?P<later> next time| next)?",
    Kind.SLOUGH: rf"{_SLOUGH}{_COLON}{_IN_ORDER}(?P<later> (?:when|if) i (?:can|cant follow))?",
    Kind.QUEUE: rf"queue(?: up)?{_COLON}{_ONE}",
    Kind.NO_DUCK: r"(?:no|no more|stop|dont|do not) duck(?:ing)?|duck off",
    Kind.DUCK: r"duck(?: (?:when|whenever|if) (?:i can|you can|possible)| on)?",
    Kind.CLEAR: r"(?:clear|cancel|no) (?:all )?(?:my |the )?plans?",
    Kind.STATUS: r"status(?: \?)?",
    Kind.HELP: r"help(?: me)?(?: \?)?",
    Kind.BARE: rf"{_SEVERAL}(?: it is| for me| this time)?",
}
# "I" needs a verb: "I'm 88" is an age.
_CLAUSES = {
    kind: re.compile(rf"(?:{'just' if kind is Kind.BARE else _I_WILL} )?(?:{pattern})(?: |$)")
    for kind, pattern in _PATTERNS.items()
}
_EXCUSE = r"for the (?:delay|wait)|(?:im|its|this is|for being|to be) (?:so )?(?:late|slow)"
_OPENING = re.compile(
    rf"(?:{GREETING}(?: [^\W\d]+)? , |{PLEASANTRY}(?: [^\W\d]+| (?:{_EXCUSE}))? , "
    rf"|{GREETING}(?: {EVERYONE})? |{INTERJECTION} (?:, )?){{0,4}}"
)
_JOINT = re.compile(
    r"(?:, )?(?:and )?(?:also )?(?P<later>(?:then |next time |next |after that ){1,2}(?:[,:] )?)?"
    r"(?:please (?=[a-z]+ (?:the |my )?[DN]))?"
)
_CLOSING = re.compile(rf"(?:, ?|and ?|then ?){{0,2}}(?P<aside>(?:{PLEASANTRY}|{SIGN_OFF}).*)?")
_WORDS = {
    word: re.compile(rf"(?:please )?(?:{one_of(phrases)}(?: [,.!]| {PLEASANTRY})* ?){{1,2}}")
    for word, phrases in {
        Word.YES: "yes, yeah, yep, ok, okay, sure, agree, agreed, i agree, end it, end the game",
        Word.NO: "no, nope, play on, lets play on, keep playing",
        Word.UNSUBSCRIBE: "unsubscribe, unsubscribe me, stop emailing me, stop mailing me",
    }.items()
}
_ANNOUNCEMENT = re.compile(
    rf"{_OPENING.pattern}(?:and )?(?:then|next|(?:then |next )?(?:{_I_WILL} )?"
    rf"(?:{_PLAY}|{_PASS}|{_SLOUGH}|lead|queue|follow with)(?: the| my)?)(?: :)?"
)


def read_word(sentence: str) -> Word | None:
    return next((word for word, pattern in _WORDS.items() if pattern.fullmatch(sentence)), None)


def is_announcement(sentence: str) -> bool:
    """Such as "pass:", with the dominoes still to come."""
    return bool(_ANNOUNCEMENT.fullmatch(sentence))


def read_commands(sentence: str) -> Commands | None:
    opening = _OPENING.match(sentence)
    start = position = opening.end() if opening else 0
    clauses: list[Clause] = []
    while found := _next_clause(sentence, position, is_first=not clauses):
        clause, position = found
        clauses.append(clause)
    closing = _CLOSING.fullmatch(sentence, position)
    return Commands(clauses, closing["aside"] or "", start > 0) if clauses and closing else None


def _next_clause(sentence: str, position: int, *, is_first: bool) -> tuple[Clause, int] | None:
    joint = _JOINT.match(sentence, position)
    if joint is None:
        return None
    for kind, pattern in _CLAUSES.items():
        if not (match := pattern.match(sentence, joint.end())):
            continue
        parts = match.groupdict()
        clause = Clause(kind, dominoes_in(match[0]), bool(joint["later"] or parts.get("later")))
        # "then 5-0" and "duck 9-3" could mean several things.
        if kind in MOVES and (clause.is_for_later or not (is_first or joint[0])):
            return None
        if (suit := parts.get("suit")) and not _are_of_suit(clause.dominoes, suit):
            return None
        return clause, match.end()
    return None


def _are_of_suit(dominoes: Dominoes, name: str) -> bool:
    suit = _SUITS.index(name) if name in _SUITS else int(name[0])
    return all(domino.suit == suit for domino in dominoes)
