"""The words that the reader knows, from the files in `languages`."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path

ENGLISH = "en"

_FILES = {path.stem: path for path in (Path(__file__).parent / "languages").glob("*.toml")}
_ACCENTED = re.compile(r"\[[^\]]*\]|[^\0-\x7f]")
_DOMINO = r"(?:{article} )?[DNF]\d\d"
_BUILT_IN = {
    "suit": f"(?:{'|'.join(f'{{suit_{number}}}' for number in range(10))})",
    "domino": _DOMINO,
    "dominoes": rf"{_DOMINO}(?: (?:, )?(?:{{and}} |[+/] )?{_DOMINO})*",
    "in_order": rf"{_DOMINO}(?: (?:, )?(?:{{and}} )?(?:{{then}} )?{_DOMINO})*",
}


def one_of(phrases: str) -> str:
    """A pattern for any of these comma-separated whole phrases, the longest first."""
    choices = sorted((" ".join(each.split()) for each in phrases.split(",")), key=len, reverse=True)
    return rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)"


class Vocabulary:
    """Every player may write in English, and in their own language if it has a file."""

    def __init__(self, language: str) -> None:
        self.phrases: dict[str, list[str]] = defaultdict(list)
        self.languages = tuple(dict.fromkeys((ENGLISH, language)))
        for name in self.languages:
            for section in _sections(name).values():
                for key, phrases in section.items():
                    self.phrases[key].append(_ACCENTED.sub(_accent_optional, phrases))
        self._compiled: dict[str, re.Pattern[str]] = {}
        self._apart: dict[str, list[str]] = {}

    def __getitem__(self, pattern: str) -> re.Pattern[str]:
        """Compiles a pattern in which `{key}` stands for any phrase of that key."""
        if pattern not in self._compiled:
            self._compiled[pattern] = re.compile(self._expanded(pattern))
        return self._compiled[pattern]

    def each(self, key: str) -> list[str]:
        """A pattern for each phrase of a key."""
        if key not in self._apart:
            self._apart[key] = list(map(one_of, ",".join(self.phrases[key]).split(",")))
        return self._apart[key]

    def _expanded(self, pattern: str) -> str:
        return re.sub(r"\{([a-z]\w*)\}", lambda key: self._expanded(self._choice(key[1])), pattern)

    def _choice(self, key: str) -> str:
        if key in _BUILT_IN:
            return _BUILT_IN[key]
        return one_of(",".join(self.phrases[key])) if self.phrases.get(key) else "(?!)"


def vocabulary(language: str = ENGLISH) -> Vocabulary:
    codes = (language, language.partition("-")[0], ENGLISH)
    return _load(next(code for code in codes if code in _FILES))


def landmark(key: str) -> str:
    """A pattern for a line of our own mail in any language, since its reader may have changed."""
    phrases = (_sections(name).get("landmarks", {}).get(key) for name in _FILES)
    return one_of(",".join(filter(None, phrases))).removeprefix(r"(?<!\w)")


def _sections(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(_FILES[language].read_text("utf-8"))


def _accent_optional(match: re.Match[str]) -> str:
    bare = unicodedata.normalize("NFD", match[0])[0]
    return f"[{match[0]}{bare}]" if len(match[0]) == 1 and bare.isascii() else match[0]


_load = cache(Vocabulary)
