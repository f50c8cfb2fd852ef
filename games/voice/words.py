"""The small parts that sentences share."""

from collections.abc import Iterable

from django.utils import translation
from django.utils.translation import gettext as _

from games import wording


def listed(items: Iterable[object]) -> str:
    return _joined(items, _("%(most)s and %(last)s"))


def either(items: Iterable[object]) -> str:
    return _joined(items, _("%(most)s or %(last)s"))


def suit_name(suit: int) -> str:
    return wording.suit_name(suit, translation)


def _joined(items: Iterable[object], pattern: str) -> str:
    *most, last = [str(item) for item in items] or [""]
    return pattern % {"most": ", ".join(most), "last": last} if most else last
