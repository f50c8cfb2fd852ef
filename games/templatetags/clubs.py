"""A club's words, and its tables' rows, which a template's loop would take too long to draw."""

from collections.abc import Iterable

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.selectors.clubs.standings import Record, Rivalry, Row
from games.selectors.clubs.views import MemberView, OpenGame, my_club
from games.voice.clubs import news, terms
from games.voice.words import listed, per_language

register = template.Library()
register.simple_tag(my_club)
register.filter("member_name", news.name_of)
register.filter("club_terms", terms.in_brief)
register.filter("season_progress", terms.progress)
register.filter("season_name", terms.season_name)


@register.filter
def game_rows(games: Iterable[OpenGame]) -> SafeString:
    return _joined(map(_game_row, games))


@register.filter
def standing_rows(rows: Iterable[Row], me: MemberView) -> SafeString:
    return _joined(
        _standing_row(
            row.member,
            row.member is me,
            row.place,
            (row.line.points, row.line.games, row.line.wins, row.rating),
        )
        for row in rows
    )


@register.filter
def champion_rows(seasons: Iterable[tuple[int, list[MemberView]]]) -> SafeString:
    return _joined(_champion_row(season, tuple(winners)) for season, winners in seasons)


@register.filter
def record_rows(records: Iterable[Record]) -> SafeString:
    return _joined(map(_record_row, records))


@register.filter
def rivalry_rows(rivalries: Iterable[Rivalry]) -> SafeString:
    return _joined(map(_rivalry_row, rivalries))


@register.simple_tag
@per_language
def standing_headings() -> SafeString:
    figures = (pgettext("in the standings", "Points"), _("Games"), _("Wins"), _("Rating"))
    return format_html(
        '<th scope="col"><span class="sr">{}</span></th><th scope="col">{}</th>{}',
        pgettext("in the standings", "Place"),
        _("Member"),
        format_html_join("", '<th scope="col" class="number">{}</th>', zip(figures)),
    )


@register.simple_tag
@per_language
def how_games_count() -> SafeString:
    return format_html_join("", "<li>{}</li>", zip(terms.how_games_count()))


@per_language
def _game_row(game: OpenGame) -> SafeString:
    link = format_html('<a href="{}"><b>{}</b></a>', reverse("game", args=[game.id]), game.name)
    return format_html(
        '<li>{} {}<br><span class="small muted">{}</span></li>',
        link if game.is_mine else game.name,
        format_html('<span class="badge">{}</span>', _("Paused")) if game.is_paused else "",
        listed(game.players),
    )


@per_language
def _standing_row(
    member: MemberView, is_mine: bool, place: int | None, figures: tuple[int, ...]
) -> SafeString:
    return format_html(
        '<tr class="{}"><td class="number">{}</td><th scope="row">{}<small>{}</small></th>{}</tr>',
        "mine" if is_mine else "",
        place or "",
        news.name_of(member),
        terms.role(member),
        _figures(*figures),
    )


@per_language
def _champion_row(season: int, winners: tuple[MemberView, ...]) -> SafeString:
    return _row(terms.season_name(season), format_html("<td>{}</td>", news.names_of(winners)))


@per_language
def _record_row(record: Record) -> SafeString:
    cells = format_html("<td>{}</td>{}", news.names_of(record.holders), _figures(record.figure))
    return _row(terms.record_name(record.kind), cells)


@per_language
def _rivalry_row(rivalry: Rivalry) -> SafeString:
    return _row(rivalry.member.name, _figures(rivalry.ahead, rivalry.behind, rivalry.level))


def _row(heading: str, cells: SafeString) -> SafeString:
    return format_html('<tr><th scope="row">{}</th>{}</tr>', heading, cells)


def _figures(*figures: int) -> SafeString:
    return format_html_join("", '<td class="number">{}</td>', zip(figures))


def _joined(rows: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(rows))
