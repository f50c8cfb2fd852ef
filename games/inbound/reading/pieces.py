"""Cuts a reply into pieces, each of which is understood to its last word or not at all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from games.inbound.reading.boilerplate import RULE
from games.inbound.reading.grammar import COURTESY, DOUBT, MOVES, Clause, Grammar
from games.inbound.reading.requests import Doubt
from games.inbound.reading.spelling import DOMINO, respell

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")


@dataclass(frozen=True)
class Piece:
    """`sentence` is as typed, and may hold several pieces. `text` is respelled."""

    line: int
    sentence: str
    text: str
    is_understood: bool
    clauses: tuple[Clause, ...] = ()


def cut_up(lines: list[str], grammar: Grammar) -> list[Piece]:
    pieces: list[Piece] = []
    has_command = has_move = is_closed = False
    for line, sentence, whole in _sentences(lines, grammar):
        parts = grammar.words[r"[,.!]|{new_thought}"].split(whole)
        for text in [whole] if grammar.commands(whole) else filter(None, map(str.strip, parts)):
            commands = grammar.commands(text)
            clauses = tuple(commands.clauses) if commands else ()
            is_move = bool(clauses) and clauses[0].kind in MOVES
            # "sorry, 9-1" is no further domino of a pass, and under "Regards," 9/3 may be a date.
            if commands and is_move and (is_closed or (has_move and commands.has_preface)):
                clauses = ()
            # A joining word, such as "but", may carry the meaning.
            is_joined = text != whole and bool(grammar.words["{new_thought}"].search(whole))
            is_courtesy = grammar.is_courtesy(text, opens=not has_command)
            is_understood = (bool(clauses) or is_courtesy) and not is_joined
            pieces.append(Piece(line, sentence, text, is_understood, clauses))
            has_command, has_move = has_command or bool(clauses), has_move or is_move
            has_words_after = bool(re.search(r"\w", commands.aside if commands else text))
            is_closed |= (has_move and has_words_after) or bool(
                grammar.words["{sign_off}"].match(text)
            )
        if whole and not (pieces and pieces[-1].sentence == sentence):
            pieces.append(Piece(line, sentence, whole, not re.search(r"\w", whole)))
    return pieces


def doubt_in(text: str, grammar: Grammar, *, is_beside_move: bool = False) -> Doubt | None:
    """The negation, condition or question in a piece, if it is plainly about the move."""
    words = grammar.words
    text = words[COURTESY].sub("", text).strip()
    is_about_move = (
        re.search(DOMINO, text)
        or not re.search(
            r"\w", words[f"{DOUBT}|{{pointer}}|{{game_word}}|{{interjection}}"].sub("", text)
        )
        or ("?" in text and words["{game_word}"].search(text))
        or (is_beside_move and words["{condition}"].match(text))
    )
    return reason_in(text, grammar) if is_about_move else None


def reason_in(text: str, grammar: Grammar) -> Doubt | None:
    patterns = {
        Doubt.ALTERNATIVES: "{alternatives}",
        Doubt.NEGATED: "{negated}",
        Doubt.HEDGED: r"{hedged}|\?",
    }
    return next((why for why, each in patterns.items() if grammar.words[each].search(text)), None)


def _sentences(lines: list[str], grammar: Grammar) -> Iterator[tuple[int, str, str]]:
    """Each with its line and its respelling. "pass:" is joined to what it announces."""
    announcement = ""
    for index, line in enumerate(lines):
        for sentence in [] if RULE.match(line) else filter(None, _SENTENCE_END.split(line)):
            text = f"{announcement} {respell(sentence, grammar.writer.language)}".strip()
            announcement = text if grammar.is_announcement(text) else ""
            if not announcement:
                yield index, sentence, text
    if announcement:
        yield len(lines) - 1, "", announcement
