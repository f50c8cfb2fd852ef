"""The words that the reader knows, from the files in `languages`."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

ENGLISH = "en"

_FILES = {path.stem: path for path in (Path(__file__).parent / "languages").glob("*.toml")}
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
            for section in tomllib.loads(_FILES[name].read_text("utf-8")).values():
                for key, phrases in section.items():
                    self.phrases[key].append(phrases)
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, pattern: str) -> re.Pattern[str]:
        """Compiles a pattern in which `{key}` stands for any phrase of that key."""
        if pattern not in self._compiled:
            self._compiled[pattern] = re.compile(self._expanded(pattern))
        return self._compiled[pattern]

    def _expanded(self, pattern: str) -> str:
        return re.sub(r"\{([a-z]\w*)\}", lambda key: self._expanded(self._choice(key[1])), pattern)

    def _choice(self, key: str) -> str:
        if key in _BUILT_IN:
            return _BUILT_IN[key]
        return one_of(",".join(self.phrases[key])) if self.phrases.get(key) else "(?!)"


def vocabulary(language: str = ENGLISH) -> Vocabulary:
    base = language.partition("-")[0]
    return _load(base if base in _FILES else ENGLISH)


_load = cache(Vocabulary)
