"""What mail templates need: dominoes made of table cells, and players' text kept harmless."""

import re
import textwrap
from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.dominoes import Domino, write_dominoes
from games.inbound.reading.landmarks import CHOICES, SENT_BY
from games.templatetags.dominoes import joined
from games.templatetags.looks import SUIT_COLOURS, Look, look_of

register = template.Library()
register.filter("written", write_dominoes)

# As many as fit across a small phone.
TILES_A_ROW = 7
LINE_WIDTH = 72

_DOMINO = re.compile(r"\b(\d-\d)\b")
_TAGS = re.compile(r"((?:<[^<>]*>\s*+)++)")
_CHOICES_LABEL = re.compile(rf"({CHOICES})\s*:", re.IGNORECASE)
_LAST_WORDS = re.compile(rf"(?={SENT_BY}\W{{1,3}}unlucky)(\S+?)\W{{1,3}}\w+", re.IGNORECASE)


@register.filter
def inert(text: str) -> str:
    """Respells the lines that programs look for, so that no name or chat can pose as one."""
    return _LAST_WORDS.sub(r"\1 via", _CHOICES_LABEL.sub(r"\1 –", text))


@register.filter
def inert_markup(markup: str) -> str:
    """The same between the tags alone, which are most of a mail and hold none of its lines."""
    parts = _TAGS.split(markup)
    parts[::2] = map(inert, parts[::2])
    return "".join(parts)


@register.filter
def item(text: str) -> str:
    """An indented paragraph. Short lines keep the plain part out of quoted-printable."""
    words = " ".join(text.split())
    return textwrap.fill(
        words, LINE_WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
    )


@register.filter
def ink(number: int) -> str:
    return SUIT_COLOURS[number]


@register.simple_tag
def tile_look(tile: Domino, is_dim: object, has_numerals: object) -> Look:
    return look_of(tile, bool(is_dim), bool(has_numerals))


@register.filter
def in_rows(tiles: Iterable[Domino]) -> list[list[Domino]]:
    """Rows of even length, since a table doesn't wrap."""
    tiles = list(tiles)
    rows = -(-len(tiles) // TILES_A_ROW)
    length = -(-len(tiles) // rows) if rows else 1
    return [tiles[start : start + length] for start in range(0, len(tiles), length)]


@register.filter
def unbroken(text: str) -> SafeString:
    """A sentence in which each domino is bold, and never split over two lines."""
    parts = _DOMINO.split(str(text))
    parts[1::2] = [
        format_html('<b style="white-space:nowrap">{}</b>', each) for each in parts[1::2]
    ]
    return joined(parts)


@register.filter
def wrapped(text: str) -> str:
    """A paragraph of the plain part, which is wrapped here since a translation's length differs."""
    return textwrap.fill(" ".join(text.split()), LINE_WIDTH, break_on_hyphens=False)


@register.simple_tag
def dominoes_query(move: str) -> str:
    """Has a move page open with `move` ("9-7 8-7 7-7") already chosen."""
    return f"?domino={','.join(move.split())}"


@register.simple_tag
def reply_examples() -> list[tuple[str, str]]:
    """Each reply, and beside it what it does."""
    return [
        ("9-3", _("plays that domino.")),
        (pgettext("a reply", "pass 9-7 8-7 7-7"), _("passes those.")),
        (
            pgettext("a reply", "play safe"),
            _("makes your easy moves in this game, starting with this one if it can."),
        ),
        (
            pgettext("a reply", "play safe in all my games"),
            _("does so in your other games too, and in future ones."),
        ),
        (pgettext("a reply", "ask me"), _("stops playing safe for you.")),
        (
            pgettext("a reply", "9-3 and plan leads"),
            _("plays, and plans the two leads that we suggest."),
        ),
        (pgettext("a reply", "9-3 then lead 5-0"), _("plays, and plans your next lead.")),
        (pgettext("a reply", "slough 9-7 8-7"), _("plans what to drop when you can't follow.")),
        (pgettext("a reply", "duck"), _("plans to stay under the best domino when you can.")),
        (pgettext("a reply", "if 9s are led play 9-1"), _("plans how to follow a suit.")),
        (pgettext("a reply", "queue 9-3"), _("plays it to the open trick, when your turn comes.")),
        (pgettext("a reply", "clear plan"), _("forgets your plan.")),
        (pgettext("a reply", "say Good luck!"), _("posts to the table's chat.")),
        (pgettext("a reply", "status"), _("sends you the position.")),
        (pgettext("a reply", "hint"), _("suggests a move and says why, if hints are on for you.")),
        (pgettext("a reply", "rules"), _("sends you the rules in brief.")),
        (
            pgettext("a reply", "away until 5 Jan"),
            _("has all your games wait for you until that day, or a stand-in play if they can’t."),
        ),
        (pgettext("a reply", "away until 5 Jan, play for me"), _("has a stand-in play instead.")),
        (pgettext("a reply", "back"), _("ends your absence sooner.")),
        (pgettext("a reply", "yes"), _("makes a move that waits, or agrees to end a game early.")),
        (pgettext("a reply", "no"), _("stops a move that waits, or votes to play on.")),
        (pgettext("a reply", "rematch"), _("starts or joins the rematch, once a game is over.")),
        (pgettext("a reply", "sit out"), _("leaves you out of your club’s next games.")),
        (pgettext("a reply", "deal me in"), _("brings you back into them.")),
        (pgettext("a reply", "leave the club"), _("ends your membership of the club.")),
        (pgettext("a reply", "unsubscribe"), _("stops all game mail.")),
    ]
