"""Reads respelled text as commands or as a word. Every word must be accounted for."""

import re
from enum import Enum, auto
from typing import NamedTuple

from games.engine.dominoes import Dominoes
from games.inbound.reading.requests import Word, Writer
from games.inbound.reading.spelling import dominoes_in, respell
from games.inbound.reading.vocabulary import vocabulary


class Kind(Enum):
    """Each has its phrases in `languages`, under its name."""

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
    HINT = auto()
    RULES = auto()
    BACK = auto()
    SUGGESTED_LEADS = auto()
    SAFE = auto()
    SAFE_EVERYWHERE = auto()
    ASK = auto()
    ASK_EVERYWHERE = auto()


MOVES = (Kind.BARE, Kind.PLAY, Kind.PASS)
# "I'm 88" is an age, and "I'll play safe" may only describe the move beside it.
_WITHOUT_SUBJECT = (Kind.BARE, Kind.SAFE, Kind.SAFE_EVERYWHERE)
ANYONE = Writer()
COURTESY = r"(?:{greeting}|{pleasantry}|{sign_off})(?: {everyone})?"
DOUBT = "{negated}|{alternatives}|{hedged}"


class Clause(NamedTuple):
    kind: Kind
    dominoes: Dominoes
    is_for_later: bool


class Commands(NamedTuple):
    """`aside` is the courtesy that follows the clauses."""

    clauses: list[Clause]
    aside: str
    has_preface: bool


_JOINT = r"(?:, )?(?:{and} )?(?P<later>(?:{then} ){1,2}(?:[,:] )?)?"
_VERB = "{play_verb}|{pass_verb}|{lead_verb}|{slough_verb}|{queue_verb}|{follow_verb}"
_ANNOUNCEMENT = rf"{_JOINT}(?:{{then}}|(?:{{i_will}} )?(?:{_VERB})(?: {{article}})?)(?: :)?"


class Grammar:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.words = vocabulary(writer.language)
        wholes = [respell(name, writer.language) for name in writer.names]
        parts = [part for whole in wholes for part in whole.split() if part.isalpha()]
        # Whoever is called "No" or "9-3" must not lose the use of the word.
        names = [
            re.escape(name)
            for name in sorted({*wholes, *parts} - {""}, key=len, reverse=True)
            if not (self.words[DOUBT].search(name) or "?" in name or dominoes_in(name))
        ]
        self.name = re.compile(rf"(?:{'|'.join(names) or '(?!)'})(?!\w)")

    def after_courtesy(self, text: str, position: int = 0, *, opens: bool = False) -> int:
        """Where the courtesy that starts at `position` ends. More is allowed if it `opens`."""
        while end := self._courtesy_end(text, position, opens):
            position = end + 1
        return min(position, len(text))

    def is_courtesy(self, text: str, *, opens: bool = False) -> bool:
        return self.after_courtesy(text, opens=opens) == len(text)

    def is_announcement(self, text: str) -> bool:
        start = self.after_courtesy(text, opens=True)
        return bool(self.words[_ANNOUNCEMENT].fullmatch(text, start))

    def commands(self, text: str) -> Commands | None:
        start = position = self.after_courtesy(text, opens=True)
        clauses: list[Clause] = []
        while found := self._next_clause(text, position, is_first=not clauses):
            clause, position = found
            clauses.append(clause)
        aside = text[position:]
        is_whole = self.is_courtesy(aside.removeprefix("then").lstrip())
        has_preface = bool(re.search(r"\w", text[:start]))
        return Commands(clauses, aside, has_preface) if clauses and is_whole else None

    def word(self, text: str) -> Word | None:
        """The one thing that all of `text` says. The longest phrase wins: "no problem" is no no."""
        found, position = set(), 0
        while position < len(text):
            ends: dict[Word | None, int] = {
                word: match.end()
                for word in Word
                for key in (word.name.lower(), f"{word.name.lower()}_to_{self.writer.question}")
                if (match := self.words[f"{{{key}}}"].match(text, position))
            }
            ends[None] = self._courtesy_end(text, position, opens=True)
            meaning = max(ends, key=ends.__getitem__)
            if not ends[meaning]:
                return None
            found.add(meaning)
            position = ends[meaning] + 1
        found -= {None, Word.YES} if Word.DEAL_IN in found else {None}
        return found.pop() if len(found) == 1 else None

    def _courtesy_end(self, text: str, position: int, opens: bool) -> int:
        patterns = [self.words[COURTESY], self.words["[,.!]"], self.name]
        patterns += [self.words["{interjection}"]] if opens else []
        matches = (pattern.match(text, position) for pattern in patterns)
        return max((match.end() for match in matches if match), default=0)

    def _next_clause(self, text: str, at: int, *, is_first: bool) -> tuple[Clause, int] | None:
        joint = self.words[_JOINT].match(text, at)
        for kind in reversed(Kind):
            subject = "" if kind in _WITHOUT_SUBJECT else "(?:{i_will} )?"
            phrases = self.words.each(kind.name.lower())
            patterns = (self.words[rf"{subject}{phrase}(?: |$)"] for phrase in phrases)
            matches = (pattern.match(text, joint.end()) for pattern in patterns if joint)
            # One language's phrase may be the start of another's.
            match = max(filter(None, matches), key=re.Match.end, default=None)
            if not (joint and match):
                continue
            dominoes = dominoes_in(match[0])
            is_for_later = bool(joint["later"] or self.words["{later}"].search(match[0]))
            # "then 5-0" and "duck 9-3" could mean several things.
            if kind in MOVES and (is_for_later or not (is_first or joint[0])):
                return None
            if kind is Kind.FOLLOW and not self._are_of_named_suit(dominoes, match[0]):
                return None
            return Clause(kind, dominoes, is_for_later), match.end()
        return None

    def _are_of_named_suit(self, dominoes: Dominoes, text: str) -> bool:
        return not self.words["{suit}"].search(text) or all(
            self.words[f"{{suit_{domino.suit}}}"].search(text) for domino in dominoes
        )


def read_word(sentence: str) -> Word | None:
    return Grammar(ANYONE).word(sentence)


def is_announcement(sentence: str) -> bool:
    """Such as "pass:", with the dominoes still to come."""
    return Grammar(ANYONE).is_announcement(sentence)


def read_commands(sentence: str) -> Commands | None:
    return Grammar(ANYONE).commands(sentence)
