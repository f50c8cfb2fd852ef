"""Released ways to judge one respelled sentence, whoever wrote it."""

import re

from games.inbound.reading import pieces
from games.inbound.reading.grammar import ANYONE, COURTESY, Grammar
from games.inbound.reading.requests import Doubt
from games.inbound.reading.signatures import CONTACT_DETAILS

_GRAMMAR = Grammar(ANYONE)


def reason_in(sentence: str) -> Doubt | None:
    return pieces.reason_in(_GRAMMAR.words[COURTESY].sub("", sentence), _GRAMMAR)


def doubt_in(sentence: str, line: str, *, in_signature: bool) -> Doubt | None:
    return pieces.doubt_in(sentence, _GRAMMAR, is_beside_move=not in_signature)


def is_courtesy(sentence: str) -> bool:
    return _GRAMMAR.is_courtesy(sentence, opens=True)


def is_unfinished(sentence: str) -> bool:
    return bool(_GRAMMAR.words["(?:{article}|{and}|{play_verb}|{pass_verb}|:)$"].search(sentence))


def is_sign_off(sentence: str) -> bool:
    return bool(_GRAMMAR.words["{sign_off}(?: ,)?|{pleasantry} ,"].fullmatch(sentence))


def is_signature(sentence: str, line: str) -> bool:
    return bool(CONTACT_DETAILS.search(line))


def is_signature_label(sentence: str) -> bool:
    return bool(re.fullmatch(r"(?:[^\W\d]+ ){1,2}:", sentence))


def is_name(line: str) -> bool:
    return line.istitle() and len(line.split()) <= 5 and not line.endswith(("!", "?"))
