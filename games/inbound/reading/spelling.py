"""Rewrites a typed line in one spelling, so that the grammar can stay small.

The result is lower-case words and marks with a space between them. A domino becomes `D93`, or
`N93` if it was written like a date (`9/3`, `9 3`, `9.3`), or `F93` if like any figure (`93`).
"""

import re
import unicodedata

from games.engine.dominoes import Domino, Dominoes
from games.engine.sizes import TABLE_SIZES
from games.inbound.reading.vocabulary import ENGLISH, vocabulary

DOMINO = r"[DNF]\d\d"

_LONGEST_MOVE = max(size.pass_count for size in TABLE_SIZES.values())
_NAME = "|".join(f"{{number_{number}}}" for number in range(10))
_END = rf"([0-9]|{_NAME})"
# Neither end may run on into a longer number, date, time, price or address.
_BEFORE = r"(?<![\w+#$€£@])(?<!\d[-/:.])"
_AFTER = r"(?![\w%@])(?![-/:.]\d)"
_PLAINLY = (
    rf"{_BEFORE}{_END}(?:-|--| - |- | -| ?[:|] ?|x| {{dash}} ){_END}{_AFTER}",
    rf"{_BEFORE}(?![0-9] [0-9]){_END} {_END}{_AFTER}",
)
_LIKE_A_NUMBER = rf"{_BEFORE}{_END}(?: ?/ ?|, ?| {{and}} |[ .])?{_END}{_AFTER}"
_SMILE = re.compile(r"(?<!\w)[:;]-?[)dp](?!\w)|(?<=\d)[:;]-?\)|<3(?![\d-])")
# Some languages write a number with no space before it, or after.
_RUN_ON = re.compile(r"(?<=[^\W\da-z])(?=\d)|(?<=\d)(?=[^\W\da-z])|'(?=\d)")
_TOKEN = re.compile(r"\w+|[^\w\s]")
_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−ー﹘", "-")
    | dict.fromkeys("’‘`ʼ", "'")
    | dict.fromkeys("❌❎🚫⛔🛑🙅👎✖✗✘≠", " not ")
    | dict.fromkeys("❓❔🤔🤷¿؟", "?")
    # Any other emoji is a word that we don't know.
    | dict.fromkeys("😀😃😄😁😊🙂☺😉😎😘🥰😍🤗👍👌👋🤞🙏❤♥💕🎉🍀✅¡", "!")
    | dict.fromkeys("、;", ",")
    | {"。": ".", "&": " and ", "⁄": "/", "_": " "}
)
_DECORATION = set('[]{}*"“”„«»「」【】•-')


def respell(line: str, language: str = ENGLISH) -> str:
    words = vocabulary(language)

    def token(kind: str, *ends: str) -> str:
        names = [words[f"{number}|{{number_{number}}}"] for number in range(10)]
        numbers = (next(n for n, name in enumerate(names) if name.fullmatch(end)) for end in ends)
        return f" {kind}{''.join(map(str, numbers))} "

    text = words["{little_sister}"].sub(" D87 ", words["{big_sister}"].sub(" D97 ", plain(line)))
    double = words[rf"{{double}}[ -]{_END}(?:s(?!\w))?{_AFTER}"]
    text = double.sub(lambda match: token("D", match[1], match[1]), text)
    double = words[rf"{_BEFORE}{_END}[ -]{{double_after}}"]
    text = double.sub(lambda match: token("D", match[1], match[1]), text)
    for pattern in _PLAINLY:
        text = words[pattern].sub(lambda match: token("D", match[1], match[2]), text)
    with_numbers, count = words[_LIKE_A_NUMBER].subn(
        lambda match: token("F" if match[0].isdigit() else "N", match[1], match[2]), text
    )
    is_phone_number = count > _LONGEST_MOVE and not re.search("[a-z]", text)
    text = re.sub(r"(?<=\S) +- |[()]", " , ", text if is_phone_number else with_numbers)
    spelled = " ".join(each for each in _TOKEN.findall(text) if each not in _DECORATION)
    return re.sub(r",(?: ,)+", ",", spelled)


def plain(line: str) -> str:
    """In lower case, with single spaces, one form of each mark and no apostrophes."""
    # Normalizing would turn "9²" and "½" into dominoes.
    line = "".join("#" if unicodedata.category(char) == "No" else char for char in line)
    text = _SMILE.sub("!", unicodedata.normalize("NFKC", line).casefold()).translate(_MARKS)
    text = _RUN_ON.sub(" ", "".join(map(_plain_character, text))).replace("'", "")
    return " ".join(text.split())


def dominoes_in(spelled: str) -> Dominoes:
    return tuple(Domino.of(int(name[1]), int(name[2])) for name in re.findall(DOMINO, spelled))


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    return "" if category in ("Cf", "Mn", "Me", "Sk") else character
