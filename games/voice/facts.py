"""Something to be said, as a code and parameters, which can be stored now and worded later."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from django.utils.functional import Promise

from games.engine.dominoes import Domino
from games.voice.times import day, when_in_full
from games.voice.words import listed

_PHRASES: dict[str, "Phrase"] = {}


@dataclass(frozen=True)
class Fact:
    """`str` gives the words. `params` holds only what JSON can."""

    code: str
    params: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> "Fact":
        return cls(stored["code"], stored["params"])

    @property
    def stored(self) -> dict[str, Any]:
        return {"code": self.code, "params": dict(self.params)}

    def with_params(self, **params: object) -> "Fact":
        return Fact(self.code, {**self.params, **_plain_params(params)})

    def __str__(self) -> str:
        return _PHRASES[self.code].word({name: _shown(each) for name, each in self.params.items()})


class Phrase:
    """The words for one code, which is the name that it has in its class. Call it for a `Fact`.

    `words` is a lazy translation with named placeholders, or a function of the parameters.
    A code that has been stored must keep its name.
    """

    def __init__(self, words: Promise | Callable[..., str]) -> None:
        self._words = words

    def __set_name__(self, owner: type, name: str) -> None:
        if _PHRASES.setdefault(name, self) is not self:
            raise ValueError(f"Two phrases have the code {name}.")
        self.code = name

    def __call__(self, **params: object) -> Fact:
        return Fact(self.code, _plain_params(params))

    def word(self, params: dict[str, Any]) -> str:
        words: Any = self._words
        return str(words % params if isinstance(words, Promise) else words(**params))


def _plain_params(params: Mapping[str, object]) -> dict[str, Any]:
    return {name: _plain(each) for name, each in params.items()}


def _plain(value: object) -> Any:
    match value:
        case Domino():
            return str(value)
        case datetime():
            return {"time": value.isoformat()}
        case date():
            return {"day": value.isoformat()}
        case list() | tuple():
            return [_plain(each) for each in value]
    return value


def _shown(value: Any) -> Any:
    match value:
        case {"time": moment}:
            return when_in_full(datetime.fromisoformat(moment))
        case {"day": calendar_day}:
            return day(date.fromisoformat(calendar_day))
        case list():
            return listed(map(_shown, value))
    return value
