"""The small parts that sentences share."""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils import translation
from django.utils.translation import gettext as _

from games import wording

P = ParamSpec("P")
T = TypeVar("T")
_MOST_KEPT = 2048


def per_language(function: Callable[P, T]) -> Callable[P, T]:
    """Keeps the latest results, so it is for what follows from its arguments alone."""

    # Typed, so that a player's text is never taken for the same letters marked safe.
    @lru_cache(maxsize=_MOST_KEPT, typed=True)
    def kept(language: str, *arguments: Any, **named: Any) -> T:
        return function(*arguments, **named)

    @wraps(function)
    def look_up(*arguments: P.args, **named: P.kwargs) -> T:
        return kept(translation.get_language(), *arguments, **named)  # type: ignore[arg-type]

    return look_up


def listed(items: Iterable[object]) -> str:
    return _joined(items, _("%(most)s and %(last)s"))


def either(items: Iterable[object]) -> str:
    return _joined(items, _("%(most)s or %(last)s"))


def suit_name(suit: int) -> str:
    return wording.suit_name(suit, translation)


def _joined(items: Iterable[object], pattern: str) -> str:
    *most, last = [str(item) for item in items] or [""]
    return pattern % {"most": ", ".join(most), "last": last} if most else last
