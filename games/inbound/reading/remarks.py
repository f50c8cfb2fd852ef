"""Judges the sentences that are not commands: small talk, a signature, or a reason to ask."""

import re

from games.inbound.reading import vocabulary as words
from games.inbound.reading.requests import Doubt
from games.inbound.reading.spelling import DOMINO

# A longer sentence that names no domino is about something else.
_SHORT_SENTENCE_WORDS = 12

_DOUBTS = (
    (re.compile(words.RETRACTION), Doubt.NEGATED),
    (re.compile(words.ALTERNATIVE), Doubt.ALTERNATIVES),
    (re.compile(words.HEDGE), Doubt.HEDGED),
    (re.compile(words.NEGATION), Doubt.NEGATED),
)
_HARMLESS = re.compile(rf"(?!take that back){words.PLEASANTRY}|for the wait|^oh no\b")
_RETRACTION = re.compile(words.RETRACTION)
_ABOUT_THE_MOVE = re.compile(words.ABOUT_THE_MOVE)
_ABOUT_PLAYING = re.compile(words.one_of("play, pass, move"))
_CONDITION = re.compile(words.one_of("or, unless, if, only if, but, except, otherwise, when"))
_COURTESY = re.compile(
    rf"(?:{words.GREETING}|{words.PLEASANTRY})(?: [^\W\d]+| 7s){{0,3}}(?: ,)?"
    rf"|{words.INTERJECTION}(?: ,)?|[^\W\d]+(?: [^\W\d]+)? ,"
)
_DANGLING = re.compile(rf"(?:{words.DANGLING}|:)$")
_SIGN_OFF = re.compile(rf"{words.SIGN_OFF}(?: ,)?$|(?:thanks|thank you|cheers) ,$")
_SIGNATURE_WORD = re.compile(words.SIGNATURE_WORD)
_CONTACT_DETAILS = re.compile(r"\d{3}|\d:\d\d|\w@\w|://|www\.")


def reason_in(sentence: str) -> Doubt | None:
    sentence = _HARMLESS.sub("", sentence)
    return next((doubt for pattern, doubt in _DOUBTS if pattern.search(sentence)), None)


def doubt_in(sentence: str, line: str, *, in_signature: bool) -> Doubt | None:
    """Why this sentence of the typed `line` makes the commands around it unsafe to act on."""
    sentence = _HARMLESS.sub("", sentence).strip(" ,")
    reason = reason_in(sentence)
    is_retraction = bool(_RETRACTION.search(sentence))
    if re.search(DOMINO, sentence):
        if is_retraction or words.SECOND_THOUGHT.match(line):
            return reason or Doubt.ALTERNATIVES
        if is_signature(sentence, line) and (in_signature or not reason):
            return None
        is_one_number = re.fullmatch(DOMINO, sentence)
        is_house_number = (
            "D" not in sentence and not is_one_number and (in_signature or _is_titled(line))
        )
        return reason if is_house_number else reason or Doubt.ALTERNATIVES
    length = len(re.findall(r"\w+", sentence))
    if length > _SHORT_SENTENCE_WORDS:
        return reason if words.SECOND_THOUGHT.match(line) else None
    if in_signature:
        is_meant = words.SECOND_THOUGHT.match(line) or _ABOUT_PLAYING.search(sentence)
        return reason if is_meant or (is_retraction and length <= 4) else None
    if _CONDITION.match(sentence):
        return reason or Doubt.HEDGED
    return reason if is_retraction or length <= 2 or _ABOUT_THE_MOVE.search(sentence) else None


def is_courtesy(sentence: str) -> bool:
    return bool(_COURTESY.fullmatch(sentence)) and not is_unfinished(sentence)


def is_unfinished(sentence: str) -> bool:
    return bool(_DANGLING.search(sentence))


def is_sign_off(sentence: str) -> bool:
    return bool(_SIGN_OFF.match(sentence))


def is_signature(sentence: str, line: str) -> bool:
    """Contact details, hours or a date, as opposed to a sentence that mentions the office."""
    if _CONTACT_DETAILS.search(line):
        return True
    is_prose = line.endswith((".", "!")) and not re.search(r"\d", sentence)
    return bool(_SIGNATURE_WORD.search(sentence)) and not is_prose


def is_signature_label(sentence: str) -> bool:
    """Such as "Office hours:", with the figures on the next line."""
    is_label = len(sentence.split()) <= 3 and not re.search(r"\d", sentence)
    return is_label and bool(_SIGNATURE_WORD.search(sentence))


def is_name(line: str) -> bool:
    return _is_titled(line) and len(line.split()) <= 5 and not line.endswith(("!", "?"))


def _is_titled(line: str) -> bool:
    long_words = re.findall(r"[^\W\d]{3,}", line)
    return bool(long_words) and all(word[0].isupper() for word in long_words)
