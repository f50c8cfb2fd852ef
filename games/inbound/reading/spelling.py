"""Rewrites a typed line in one spelling, so that the grammar can stay small.

The result is lower-case words and marks with a space between them. A domino becomes `D93`, or
`N93` if it was written like an ordinary number or date (`93`, `9 3`, `9/3`, `9.3`, `9,3`).
"""

import re
import unicodedata

from games.engine.dominoes import Domino, Dominoes
from games.engine.sizes import TABLE_SIZES

DOMINO = r"[DN]\d\d"

_LONGEST_MOVE = max(size.pass_count for size in TABLE_SIZES.values())
_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBERS = {name: str(number) for number, name in enumerate(_NUMBER_NAMES)} | {"blank": "0"}
_NAME = "|".join(_NUMBERS)
_END = rf"(?:[0-9]|{_NAME})"
# Neither end may run on into a longer number, date, time, price or address.
_BEFORE = r"(?<![\w+#$€£@])(?<!\d[-/:.])"
_AFTER = r"(?![\w%@])(?![-/:.]\d)"
_SISTER = re.compile(r"\b(big|little|lil)[ -]?sis(?:ter)?\b")
_DOUBLE = re.compile(rf"\bdouble[ -]?({_END})(?:e?s)?{_AFTER}")
_JOINED = re.compile(rf"{_BEFORE}({_END})(?:-|--| - |- | -| ?[:|] ?|x)({_END}){_AFTER}")
_SPOKEN = re.compile(rf"{_BEFORE}({_END}(?= (?:{_NAME}))|{_NAME}) ({_END}){_AFTER}")
_NUMBER_LIKE = re.compile(rf"{_BEFORE}([0-9])(?: ?/ ?|, ?|[ .])?([0-9]){_AFTER}")
_EMOTICON = re.compile(r"(?<!\w)[:;]-?[()dp](?!\w)|(?<=\d)[:;]-?\)|<3(?![\d-])")
_TOKEN = re.compile(r"\w+|[^\w\s]")
_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−ー﹘", "-")
    | dict.fromkeys("'’‘`ʼ", "")
    | dict.fromkeys("❌❎🚫⛔🙅👎✖✗✘≠", " not ")
    | dict.fromkeys("❓❔🤔🤷¿؟", "?")
    | dict.fromkeys("、;", ",")
    | {"。": ".", "&": " and ", "⁄": "/", "_": " ", "\ufffd": " unknown "}
)
_DECORATION = set('[](){}*"“”„「」【】•-')


def respell(line: str) -> str:
    # Normalizing would turn "9²" and "½" into dominoes.
    line = "".join("#" if unicodedata.category(char) == "No" else char for char in line)
    text = _EMOTICON.sub("!", unicodedata.normalize("NFKC", line).casefold()).translate(_MARKS)
    text = " ".join("".join(map(_plain_character, text)).split())
    text = _SISTER.sub(lambda match: " D97 " if match[1] == "big" else " D87 ", text)
    text = _DOUBLE.sub(lambda match: _token("D", match[1], match[1]), text)
    for pattern in (_JOINED, _SPOKEN):
        text = pattern.sub(lambda match: _token("D", match[1], match[2]), text)
    with_numbers, count = _NUMBER_LIKE.subn(lambda match: _token("N", match[1], match[2]), text)
    is_phone_number = count > _LONGEST_MOVE and not re.search("[a-z]", text)
    tokens = _TOKEN.findall(text if is_phone_number else with_numbers)
    return " ".join(token for token in tokens if token not in _DECORATION)


def dominoes_in(spelled: str) -> Dominoes:
    return tuple(Domino.of(int(name[1]), int(name[2])) for name in re.findall(DOMINO, spelled))


def _token(kind: str, one_end: str, other_end: str) -> str:
    return f" {kind}{_NUMBERS.get(one_end, one_end)}{_NUMBERS.get(other_end, other_end)} "


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category in ("So", "Sk", "Cn"):  # an emoji, known to this Python or not, ends a sentence
        return "!"
    return "" if category in ("Cf", "Mn", "Me") else character
