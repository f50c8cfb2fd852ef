"""Tells a game's Discord or Slack channel whose turn it is, and who won."""

import re

from games.models import Game, Notice
from games.notifications import links
from games.notifications.errors import DeliveryError, OvertakenError
from games.notifications.http import check_status, post
from games.selectors.summaries import GameSummary, summarize
from games.services.webhooks import webhook_service
from games.wording import listed

# Whatever could start a mention, markup, an emoji code or a link. A full stop inside a word would.
_SPECIAL = re.compile(r"[@<>&*_~`|\\\[\]#:/]|\.(?=\S)")


def send(notice: Notice) -> None:
    game = notice.game
    if game is None or not game.webhook_url:
        raise OvertakenError
    service = webhook_service(game.webhook_url)
    if service is None:
        raise DeliveryError("That isn't a Discord or Slack webhook.", is_permanent=True)
    text = f"{_news(notice, game)} {links.page_url('game', game.pk)}"
    if service == "discord":
        # Flag 4 leaves out the link's preview, which would be the sign-in form.
        payload = {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}
    else:
        payload = {"text": text, "mrkdwn": False, "unfurl_links": False}
    check_status(service.title(), post(service.title(), game.webhook_url, json=payload))


def _news(notice: Notice, game: Game) -> str:
    summary = summarize(game, list(game.seats.select_related("user")))
    heading = f"Unlucky 7s, {_plain(summary.name)}:"
    if notice.kind == Notice.Kind.RESULT:
        return f"{heading} {_result(summary)}"
    awaited = [
        _plain(player.name)
        for player in summary.awaited
        if player.is_played_by_person
        and player.awaited_since is not None
        and player.awaited_since <= notice.created_at
    ]
    if not awaited:
        raise OvertakenError
    is_pass = notice.decision is not None and notice.decision.is_pass
    return f"{heading} {listed(awaited)} to {'pass' if is_pass else 'play'}."


def _result(summary: GameSummary) -> str:
    winners = listed(_plain(player.name) for player in summary.winners) or "Nobody"
    scores = ", ".join(f"{_plain(player.name)} {player.score}" for player in summary.players)
    return f"{winners} won. {scores}."


def _plain(text: str) -> str:
    return " ".join(_SPECIAL.sub(" ", text).split()) or "Someone"
