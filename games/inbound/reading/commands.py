"""Reads what a player typed. Words that we don't understand may be the ones that mattered.

So a reply is sure (`Orders` or a `Word`) only if all of it is accounted for. One move among other
words is `Likely`, and anything else is `Unclear`.
"""

import re
from dataclasses import replace
from itertools import takewhile

from games.engine.dominoes import Dominoes
from games.inbound.reading import signatures
from games.inbound.reading.absences import find_away
from games.inbound.reading.grammar import ANYONE, Clause, Grammar, Kind
from games.inbound.reading.orders import combine
from games.inbound.reading.pieces import Piece, cut_up, doubt_in
from games.inbound.reading.requests import (
    Away,
    Doubt,
    Likely,
    Orders,
    Request,
    Signature,
    Unclear,
    Writer,
)
from games.inbound.reading.saying import find_saying
from games.inbound.reading.spelling import DOMINO, dominoes_in, respell

MAX_CHARS = 12_000
MAX_BREAKS = 400  # lines and punctuation marks

# A line this long may have been wrapped by the mail program.
_WRAPPED_LINE_CHARS = 55
_LONGEST_EDITED = 500
_LIST_NUMBER = re.compile(r"(?<!\S)\(?(\d)(?:[.):] ++|\)| - (?=\d\S)|\.(?=\d-))")
_SUBJECT_PREFIX = re.compile(r"^(?:[^\W\d]{1,3} ?[:：] ?)+")


def read_request(typed: str, writer: Writer = ANYONE, subject: str = "") -> Request:
    """Never raises. `typed` is `Incoming.typed`."""
    if len(typed) > MAX_CHARS or len(re.findall(r"[\n,.!?;]", typed)) > MAX_BREAKS:
        return Unclear(Doubt.UNREADABLE)
    grammar = Grammar(writer)
    lines = [line.strip() for line in _unnumbered(typed.strip()).splitlines()]
    lines = signatures.without_known(lines, writer.signatures)
    # Most subjects are our own words, so one counts only if it is a command or all that there is.
    subject = _SUBJECT_PREFIX.sub("", subject)
    heading = respell(subject, writer.language)
    if grammar.commands(heading):
        return _read([subject, "", *lines], grammar)
    request = _read(lines, grammar)
    is_blank = getattr(request, "reason", None) in (Doubt.NOTHING_TYPED, Doubt.UNREADABLE)
    if is_blank and (
        re.search(r"D\d\d", heading)
        or grammar.word(heading)
        or grammar.words["{away_until}|{away_for}"].match(heading)
    ):
        request = _read([subject, "", *lines], grammar)
        return replace(request, leftover="") if isinstance(request, Likely) else request
    return request


def _read(lines: list[str], grammar: Grammar) -> Request:
    if not (found := find_away(lines, grammar)):
        return _Reply(lines, grammar).request()
    if found.has_figures or (found.rest != lines and find_away(found.rest, grammar)):
        return Orders(away=Away(cover=found.away.cover))
    reply = _Reply(found.rest, grammar)
    request = reply.request()
    if isinstance(request, Likely):
        return replace(request, speaks_of_absence=True)
    if reply.is_mere_courtesy or len(found.away.days) != 1:
        return Orders(away=found.away)
    if isinstance(request, Orders) and not (reply.unknown or request.is_back):
        return replace(request, away=found.away)
    return Unclear(Doubt.AWAY_NOT_ALONE)


def _unnumbered(typed: str) -> str:
    numbers = "".join(_LIST_NUMBER.findall(typed))
    return _LIST_NUMBER.sub("", typed) if numbers in ("12", "123", "1234") else typed


class _Reply:
    def __init__(self, lines: list[str], grammar: Grammar) -> None:
        self.lines, self.grammar, self.writer = lines, grammar, grammar.writer
        self.saying = saying = find_saying(lines, grammar)
        rest = list(lines)
        if saying:
            rest[saying.line] = saying.head
        self.pieces = cut_up(rest, grammar)
        self.unknown = [piece for piece in self.pieces if not piece.is_understood]
        self.opening = next(
            (each.line for each in self.pieces if each.clauses or dominoes_in(each.text)),
            saying.line if saying else 0,
        )
        self.signed_at = signatures.start_of(rest, self.opening, grammar)

    @property
    def is_mere_courtesy(self) -> bool:
        return not (self.unknown or self.saying or any(each.clauses for each in self.pieces))

    def request(self) -> Request:
        if not any(self.lines):
            return Unclear(Doubt.NOTHING_TYPED)
        text = " , ".join(respell(line, self.writer.language) for line in self.lines if line)
        if word := self.grammar.word(text):
            return word
        say, chat_doubt = self._chat()
        if chat_doubt is Doubt.PRIVATE_CHAT:
            return Unclear(chat_doubt, say)
        clauses = [clause for piece in self.pieces for clause in piece.clauses]
        if self.unknown or chat_doubt or self._moves_after_saying():
            return self._guess(say, chat_doubt)
        return combine(clauses, say) if clauses or say else Unclear(Doubt.UNREADABLE)

    def _chat(self) -> tuple[str, Doubt | None]:
        if not (saying := self.saying):
            return "", None
        lines = {piece.line for piece in self.unknown}
        is_wrapped = (
            saying.line + 1 in lines and len(self.lines[saying.line]) >= _WRAPPED_LINE_CHARS
        )
        is_unsure = is_wrapped or any(line <= saying.line for line in lines)
        return saying.text, saying.doubt or (Doubt.CHAT if is_unsure else None)

    def _moves_after_saying(self) -> bool:
        """Such a domino may be more of the chat."""
        return bool(self.saying) and any(
            clause.kind is Kind.BARE and self.saying and piece.line > self.saying.line
            for piece in self.pieces
            for clause in piece.clauses
        )

    def _guess(self, say: str, chat_doubt: Doubt | None) -> Request:
        clauses, doubts = self._weigh()
        orders = combine(clauses, "" if chat_doubt else say)
        if isinstance(orders, Orders) and (orders.habit or orders.wants_leads):
            return Unclear(Doubt.NOT_ALONE)
        if isinstance(orders, Orders) and not orders.move:
            if say:
                return Unclear(Doubt.CHAT, self._leftover(with_saying=True))
            if orders.plan:
                return Unclear(Doubt.NOT_ALONE)
            if orders.is_back:
                return Unclear(Doubt.AWAY_NOT_ALONE)
            # Asking for the position or for help changes nothing, so it needn't be sure.
            if clauses:
                return orders
            reason = next(iter(doubts), Doubt.UNREADABLE)
            return Unclear(reason, "" if doubts else self._leftover(with_saying=False))
        if doubts:
            return Unclear(doubts[0])
        if not (isinstance(orders, Orders) and orders.move):
            return orders
        if len(orders.move.dominoes) > self.writer.move_size:
            return Unclear(Doubt.ALTERNATIVES)
        leftover = self._leftover(with_saying=bool(chat_doubt))
        return Likely(replace(orders, is_back=False), leftover, self._signature(), orders.is_back)

    def _weigh(self) -> tuple[list[Clause], list[Doubt]]:
        """Every domino counts, as a move if nothing else, unless it is likelier to be a number."""
        body = [piece for piece in self.pieces if piece.line < self.signed_at]
        has_plain_move = any(clause.dominoes for piece in body for clause in piece.clauses)
        named = {index for index, piece in enumerate(self.pieces) if dominoes_in(piece.text)}
        clauses: list[Clause] = []
        doubts: list[Doubt] = []
        for index, piece in enumerate(self.pieces):
            is_signed = piece.line >= self.signed_at
            if piece.clauses and not (is_signed and piece.clauses[0].kind is Kind.BARE):
                clauses += piece.clauses
                continue
            if dominoes := self._mentioned(piece, has_plain_move):
                clauses.append(Clause(Kind.BARE, dominoes, is_for_later=False))
            elif is_signed and (dominoes_in(piece.text) or self._is_small_print(piece.line)):
                continue
            is_beside = any(
                other in named and abs(self.pieces[other].line - piece.line) <= 1
                for other in (index - 1, index + 1)
            )
            if doubt := doubt_in(piece.text, self.grammar, is_beside_move=is_beside):
                doubts.append(doubt)
        return clauses, doubts

    def _is_small_print(self, line: int) -> bool:
        paragraph = takewhile(bool, reversed(self.lines[self.signed_at : line + 1][-12:]))
        return any(map(signatures.DISCLAIMER.search, paragraph))

    def _mentioned(self, piece: Piece, has_plain_move: bool) -> Dominoes:
        names = re.findall(DOMINO, piece.text)
        is_alone = piece.clauses and piece.text == respell(piece.sentence, self.writer.language)
        if piece.line >= self.signed_at and not is_alone:
            names = [name for name in names if name[0] == "D"]
        dominoes = dominoes_in(" ".join(names))
        if has_plain_move or piece.line >= self.signed_at:
            return tuple(domino for domino in dominoes if domino in self.writer.hand)
        is_lone_figure = len(names) == 1 and names[0][0] == "F"
        return () if is_lone_figure else dominoes

    def _leftover(self, with_saying: bool) -> str:
        """As typed, without the signature, and without any word that could name the move."""
        sentences = dict.fromkeys(
            (piece.line, piece.sentence) for piece in self.unknown if piece.line < self.signed_at
        )
        kept = [(line, self._without_dominoes(sentence)) for line, sentence in sentences]
        if with_saying and self.saying:
            kept.append((self.saying.line, self.saying.text))
        return " ".join(text for _, text in sorted(kept, key=lambda each: each[0]) if text)

    def _without_dominoes(self, sentence: str) -> str:
        def names_one(words: list[str]) -> bool:
            return bool(dominoes_in(respell(" ".join(words), self.writer.language)))

        words = sentence.split()
        if not names_one(words):
            return sentence
        if len(sentence) > _LONGEST_EDITED:
            return ""
        for length in (1, 2, 3):
            for start in range(len(words)):
                if names_one(words[start : start + length]):
                    words[start : start + length] = [""] * len(words[start : start + length])
        rest = " ".join(filter(None, words)).strip(" ,:-")
        return "" if names_one([rest]) else rest

    def _signature(self) -> Signature | None:
        gaps = (at + 1 for at in range(len(self.lines) - 1, self.opening, -1) if not self.lines[at])
        start = self.signed_at if self.signed_at < len(self.lines) else next(gaps, len(self.lines))
        below = [piece for piece in self.pieces if piece.line >= start]
        first = next((piece.line for piece in below if not piece.is_understood), None)
        has_order = any(clause.kind is not Kind.BARE for each in below for clause in each.clauses)
        if first is None or has_order or (self.saying and self.saying.line >= start):
            return None
        return signatures.candidate(self.lines, start, first, self.grammar)
