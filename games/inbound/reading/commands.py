"""Reads what a player typed. A wrong move is far worse than a question, so nothing is guessed.

A command is a sentence that the grammar understands to the last word. Small talk may stand around
it, but not talk that names another domino, takes the command back or makes it depend on something.
Once a signature starts nothing is a command, though a correction there still stops the move.
"""

import re

from games.inbound.reading import remarks
from games.inbound.reading.grammar import (
    MOVES,
    Clause,
    Commands,
    Kind,
    is_announcement,
    read_commands,
    read_word,
)
from games.inbound.reading.orders import combine
from games.inbound.reading.requests import Doubt, Request, Unclear
from games.inbound.reading.spelling import DOMINO, respell
from games.inbound.reading.vocabulary import SAY, SECOND_THOUGHT

MAX_CHARS = 12_000

# A line this long may have been wrapped by the mail program.
_WRAPPED_LINE_CHARS = 55
_CONTEXT_CHARS = 200
_SENTENCE = re.compile(r"([^.!?]++\??|\?)([.!]?)")
_FIGURES = re.compile(r"\d.*\d")
_SIGNED = re.compile(r"(?<=\d) [-–—] ?(?=[A-Z][a-z]{1,20}$)")  # "9-3 - Dad"
_SAY_IN_LINE = re.compile(r"(?<=[\s,.;!])(?=say[:\s])", re.IGNORECASE)


def read_request(typed: str) -> Request:
    """Never raises. `typed` is `Incoming.typed`."""
    if not typed.strip():
        return Unclear(Doubt.NOTHING_TYPED)
    if len(typed) > MAX_CHARS:
        return Unclear(Doubt.UNREADABLE)
    first, *rest = lines = typed.strip().splitlines()
    if (word := read_word(respell(first))) and _Reader(rest).found_nothing:
        return word
    return _Reader(lines).request()


def _sentences(line: str) -> list[tuple[str, bool]]:
    """Each respelled sentence, and whether a mark ends it."""
    return [
        (text.strip(), bool(mark) or text.endswith("?"))
        for text, mark in _SENTENCE.findall(respell(line))
        if text.strip()
    ]


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self.clauses: list[Clause] = []
        self.doubts: list[Doubt] = []
        self.said: list[str] = []
        self.announcement = ""
        self.is_saying = False
        self.in_signature = False
        self.after_talk = False
        self.open_sentence = ""
        for line in lines:
            self._read_line(line.strip())

    @property
    def found_nothing(self) -> bool:
        return not (self.clauses or self.said or self.doubts)

    def request(self) -> Request:
        say = "\n".join(self.said).strip()
        if not (self.clauses or say):
            reasons = (doubt for doubt in self.doubts if doubt is not Doubt.UNREADABLE)
            return Unclear(next(reasons, Doubt.UNREADABLE))
        if self.doubts:
            return Unclear(self.doubts[0])
        return combine(self.clauses, say)

    def _read_line(self, line: str) -> None:
        if not line:
            self.is_saying = self.is_saying and not any(self.said)
            self._close_sentence()
        elif not self.in_signature and (say := SAY.match(line)):
            self.said.append(line[say.end() :].strip())
            self.is_saying = True
        elif self.is_saying and self._continues_saying(line):
            self.said.append(line)
        else:
            self.is_saying = False
            head, *tail = _SAY_IN_LINE.split(line, maxsplit=1)
            if tail and any(read_commands(text) for text, _ in _sentences(head)):
                self._read_sentences(head)
                self._read_line(tail[0])
            else:
                self._read_sentences(_SIGNED.sub(". ", line))
            if len(line) < _WRAPPED_LINE_CHARS:
                self._close_sentence()

    def _close_sentence(self) -> None:
        """People leave off the full stop, but "Bob played the" runs on into what follows."""
        if len(self.open_sentence.split()) > 2 and not remarks.is_unfinished(self.open_sentence):
            self.open_sentence = ""

    def _continues_saying(self, line: str) -> bool:
        """Chat runs to the end of its paragraph, short of a command, correction or signature."""
        spelled = respell(line)
        if self.clauses and (
            SECOND_THOUGHT.match(line)
            or (re.search(DOMINO, spelled) and remarks.reason_in(spelled))
        ):
            return False
        if not self.said[-1] or len(self.said[-1]) >= _WRAPPED_LINE_CHARS:
            return True
        return not (
            any(read_commands(text) for text, _ in _sentences(line))
            or remarks.is_sign_off(spelled)
            or remarks.is_signature(spelled, line)
        )

    def _read_sentences(self, line: str) -> None:
        sentences = _sentences(line)
        # "25. Dezember" and "9-5. Call 555 0100" start like a move.
        is_mixed = any(
            not read_commands(text) and (_FIGURES.search(text) or "N" in sentences[0][0])
            for text, _ in sentences
            if not remarks.is_courtesy(text)
        )
        # Each sentence is judged with its line, so a long line would take quadratic time.
        context = line if len(line) <= _CONTEXT_CHARS else line[:_CONTEXT_CHARS] + line[-1]
        for text, is_ended in sentences:
            sentence = f"{self.announcement} {text}".strip()
            self.announcement = ""
            commands = read_commands(sentence)
            if is_announcement(sentence) and not self.in_signature:
                self.announcement = sentence
            elif commands and self._accepts(commands, sentence, is_mixed=is_mixed):
                self._add(commands)
            else:
                self._note_remark(sentence, context, is_ended=is_ended)

    def _accepts(self, commands: Commands, sentence: str, *, is_mixed: bool) -> bool:
        if self.in_signature or self.open_sentence:
            return False
        if self.said and any(clause.dominoes for clause in commands.clauses):
            return False  # It may be more of the chat.
        if self.clauses and commands.has_preface and commands.clauses[0].kind in MOVES:
            return False  # "sorry, 9-1" is no further domino of a pass.
        if commands.clauses[0].kind is not Kind.BARE:
            return True
        return not (is_mixed or (self.after_talk and (self.clauses or "N" in sentence)))

    def _add(self, commands: Commands) -> None:
        self.clauses += commands.clauses
        self.after_talk = False
        if re.search(DOMINO, commands.aside):
            self.doubts.append(remarks.reason_in(commands.aside) or Doubt.ALTERNATIVES)
        elif doubt := remarks.reason_in(commands.aside):
            self.doubts.append(doubt)

    def _note_remark(self, sentence: str, line: str, *, is_ended: bool) -> None:
        if self.in_signature and remarks.is_signature_label(self.open_sentence):
            sentence = f"{self.open_sentence} {sentence}"
        if doubt := remarks.doubt_in(sentence, line, in_signature=self.in_signature):
            is_only_mention = not (self.clauses or remarks.reason_in(sentence))
            self.doubts.append(Doubt.UNREADABLE if is_only_mention else doubt)
        if remarks.is_sign_off(sentence):
            self.in_signature = self.in_signature or not sentence.startswith(("thank", "cheers"))
        elif not remarks.is_courtesy(sentence):
            if remarks.is_name(line) or remarks.is_signature(sentence, line):
                self.in_signature = True
            self.after_talk = True
            self.open_sentence = "" if is_ended else sentence
