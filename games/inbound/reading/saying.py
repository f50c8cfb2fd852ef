"""Finds the one line of a reply that is for the table's chat."""

import re
from typing import NamedTuple

from games.inbound.reading.grammar import Grammar
from games.inbound.reading.requests import Doubt
from games.inbound.reading.signatures import CONTACT_DETAILS
from games.inbound.reading.spelling import dominoes_in, respell

_PLAN = (
    r"{lead}|{slough}|{follow}|{queue}"
    r"|(?:^|[,.!] |{then} |{and} )(?:{duck}|{no_duck}|{clear})(?: [.!])?$"
)


class Saying(NamedTuple):
    """`head` is what stands before it on its line. With a `doubt`, the writer must be asked."""

    line: int
    head: str
    text: str
    doubt: Doubt | None


def find_saying(lines: list[str], grammar: Grammar) -> Saying | None:
    for index, line in enumerate(lines):
        if not (match := grammar.words[r"(?i)(?<![^\s,.;!]){say}(?::\s*|\s+)(?=\S)"].search(line)):
            continue
        head, text = line[: match.start()], line[match.end() :]
        if not head or grammar.commands(respell(head, grammar.writer.language)):
            return Saying(index, head, text, _doubt(match[0], text, grammar))
    return None


def _doubt(command: str, text: str, grammar: Grammar) -> Doubt | None:
    spelled = respell(text, grammar.writer.language)
    if set(dominoes_in(spelled)) & set(grammar.writer.hand) or grammar.words[_PLAN].search(spelled):
        return Doubt.PRIVATE_CHAT
    if ":" in command or grammar.is_courtesy(spelled):
        return None
    # "Say you win, what then" is a sentence of its own, which only starts with the word.
    is_sentence = command[0].isupper() and re.match(r"[^\W\d]", text) and text[0].islower()
    is_for_someone = grammar.words["{passed_on}"].match(spelled) or CONTACT_DETAILS.search(text)
    return Doubt.CHAT if is_sentence or is_for_someone else None
