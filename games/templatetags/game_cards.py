"""The cards of the home page. As a template, seven of them cost more than the rest of the page."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.selectors.home import MyGame
from games.templatetags.terms import names, stressing
from games.voice import played_for, prompts, results, terms, times, waits

register = template.Library()


@register.simple_tag
def game_cards(games: Iterable[MyGame]) -> SafeString:
    return format_html_join(
        "\n",
        '<li class="card game{}"><div class="spread"><h3><a href="{}">{}</a></h3> <span>{}</span>'
        '</div>\n<p class="small muted">{}</p>\n{}</li>',
        (
            (
                " urgent" if mine.is_my_move else "",
                _link(mine.game.id),
                mine.game.name,
                format_html_join(" ", '<span class="{}">{}</span>', _badges(mine)),
                format_html_join(SafeString(" <br>"), "{}", ((line,) for line in _lines(mine))),
                _tally(mine) if mine.game.round_number else "",
            )
            for mine in games
        ),
    )


@lru_cache(maxsize=4096)
def _link(game_id: int) -> str:
    return reverse("game", args=[game_id])


def _badges(mine: MyGame) -> Iterator[tuple[str, str]]:
    if mine.unread:
        words = ngettext("%(unread)s new message", "%(unread)s new messages", mine.unread)
        yield "badge brass", words % {"unread": mine.unread}
    if mine.is_my_move:
        yield "badge urgent", prompts.your_move(mine.is_passing)
    elif mine.me.won:
        yield "badge good", _("You shared the win") if len(mine.game.winners) > 1 else _("You won")
    elif mine.game.is_paused:
        yield "badge", _("Paused")


def _lines(mine: MyGame) -> Iterator[str]:
    game = mine.game
    if game.status == Game.Status.LOBBY:
        seats = {"taken": len(game.players), "seats": game.seat_count, "names": names(game.players)}
        yield _("%(taken)s of %(seats)s seats taken: %(names)s") % seats
    elif game.status == Game.Status.CANCELLED:
        yield _("Cancelled before the start")
    elif game.finished_at and game.is_finished:
        yield f"{results.verdict(game, mine.me.position)} · {times.dated(game.finished_at)}"
    else:
        yield from filter(None, _standing(mine))


def _standing(mine: MyGame) -> Iterator[str]:
    game, me, awaited = mine.game, mine.me, mine.game.awaited
    yield terms.progress(game)
    if me.has_stand_in:
        yield format_html("<b>{}</b>", played_for.my_absence(me))
    if mine.is_my_move:
        yield waits.my_deadline(game, me)
    elif len(awaited) == 1 and awaited[0].deadline:
        yield stressing(waits.their_deadline(game, awaited[0]), awaited[0].name)
    elif awaited:
        yield prompts.waiting_for(awaited, most_named=game.seat_count)
    if game.end_is_proposed and not me.agrees_to_end:
        yield format_html("<b>{}</b>", _("Someone suggests ending this game."))


def _tally(mine: MyGame) -> SafeString:
    scores = (
        _score(_("You") if each is mine.me else each.name, each.score, each is mine.me)
        for each in mine.game.players
    )
    return format_html('<dl class="tally">{}</dl>', SafeString(" ".join(scores)))


@lru_cache(maxsize=4096, typed=True)
def _score(name: str, score: int, is_mine: bool) -> SafeString:
    kind = SafeString(' class="mine"' if is_mine else "")
    return format_html("<div{}><dt>{}</dt><dd>{}</dd></div>", kind, name, score)
