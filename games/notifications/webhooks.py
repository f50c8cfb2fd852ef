"""Tells a game's Discord or Slack channel whose turn it is, and who won."""

import re
from dataclasses import replace
from http import HTTPStatus

from django.utils.translation import gettext

from games.models import Game, Notice
from games.notifications import links
from games.notifications.errors import DeliveryError, OvertakenError
from games.notifications.http import check_status, post
from games.selectors.summaries import GameSummary, summarize
from games.services.webhooks import drop_webhook, webhook_service
from games.voice import alerts
from games.voice.reader import reading_in

# Whatever could start a mention, markup, an emoji code or a link. A full stop inside a word would.
_SPECIAL = re.compile(r"[@<>&*_~`|\\\[\]#:/]|\.(?=\S)")
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# From Discord, a 403 can be its firewall turning the whole site away for a while.
_DELETED = {"discord": _GONE, "slack": (*_GONE, HTTPStatus.FORBIDDEN)}


def send(notice: Notice) -> None:
    game = notice.game
    if game is None or not game.webhook_url:
        raise OvertakenError
    service = webhook_service(game.webhook_url)
    if service is None:
        raise DeliveryError("That isn't a Discord or Slack webhook.", is_permanent=True)
    with reading_in(game.host.language if game.host else ""):
        text = f"{_news(notice, game)} {links.page_url('game', game.pk)}"
    if service == "discord":
        # Flag 4 leaves out the link's preview, which would be the sign-in form.
        payload = {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}
    else:
        payload = {"text": text, "mrkdwn": False, "unfurl_links": False}
    status = post(service.title(), game.webhook_url, json=payload)
    if status in _DELETED[service]:
        drop_webhook(game.pk, game.webhook_url)
    check_status(service.title(), status)


def _news(notice: Notice, game: Game) -> str:
    summary = _defused(summarize(game, list(game.seats.select_related("user"))))
    if notice.kind == Notice.Kind.RESULT:
        return alerts.channel_result(summary)
    awaited = [
        player
        for player in summary.awaited
        if player.is_played_by_person
        and player.awaited_since is not None
        and player.awaited_since <= notice.created_at
    ]
    if not awaited:
        raise OvertakenError
    return alerts.channel_turn(summary, awaited, notice.decision)


def _defused(game: GameSummary) -> GameSummary:
    players = tuple(replace(player, name=_plain(player.name)) for player in game.players)
    return replace(game, name=_plain(game.name), players=players)


def _plain(text: str) -> str:
    return " ".join(_SPECIAL.sub(" ", text).split()) or gettext("Someone")
