"""Each mail that the game sends: a function here, and two templates in templates/mail."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine.rounds import Decision
from games.models import Notice
from games.notifications import links
from games.notifications.account_mail import account_mail
from games.notifications.answers import arrange_answer
from games.notifications.errors import OvertakenError
from games.notifications.guest_mails import guest_answer_mail, invitation_mail
from games.notifications.layout import Mail, lay_out
from games.notifications.news import news_mail
from games.notifications.positions import Position
from games.notifications.tokens import END_VOTE, NO_GAME, NO_MOVE
from games.selectors.mail import digest_game_ids
from games.selectors.tables import player_table
from games.voice import alerts
from games.voice.chat import chat_lines
from games.voice.reader import reading_as
from games.voice.times import day

CHAT_LINES = 10
# Later games get a link alone, since Gmail cuts a mail off at about 100 KB.
DIGEST_GAMES_DRAWN = 3

_Kind = Notice.Kind
_URGINGS = (_Kind.REMINDER, _Kind.NUDGE, _Kind.WARNING)


@dataclass(frozen=True)
class Ways:
    """How to act on a position. `move_url` is empty when there is no move to make."""

    table_url: str
    move_url: str
    reply_to: str
    habit_url: str = ""


def write_mail(notice: Notice) -> Mail:
    with reading_as(notice.user) if notice.user else nullcontext():
        return _WRITERS[_Kind(notice.kind)](notice)


def turn_mail(notice: Notice) -> Mail:
    position = seat_position(notice)
    if not position.table.is_my_move or position.view.decision != notice.decision:
        raise OvertakenError
    urging = alerts.title(notice.kind, position.table) if notice.kind in _URGINGS else ""
    subject = alerts.subject(notice.kind, position.table)
    return _seat_mail(
        "turn", notice, position, subject, _ways_to_move(notice, position), urging=urging
    )


def answer_mail(notice: Notice) -> Mail:
    position = seat_position(notice)
    answer = arrange_answer(notice, position)
    if answer.get("is_for_account"):
        return _account_answer(notice, position, answer)
    subject = f"{answer['heading']}: {position.title}, {position.moment}"
    ways = _ways_to_move(notice, position)
    if answer.get("asks_for_vote"):
        ways = _ways_to_talk(_reader(notice), position, END_VOTE)
    mail = _seat_mail("answer", notice, position, subject, ways, answer["is_full"], answer=answer)
    return replace(mail, in_reply_to=answer["in_reply_to"])


def stand_in_mail(notice: Notice) -> Mail:
    position = seat_position(notice)
    no_move = Decision(position.view.round_number, NO_MOVE)
    seat_url = links.move_url(_reader(notice), position.me.player.seat_id, no_move)
    return _announcing("stand_in", notice, position, seat_url=seat_url)


def still_paused_mail(notice: Notice) -> Mail:
    return _announcing("still_paused", notice, seat_position(notice))


def end_proposed_mail(notice: Notice) -> Mail:
    position = seat_position(notice)
    options_url = links.own_url(_reader(notice), "game_options", position.table.game.id)
    ways = _ways_to_talk(_reader(notice), position, END_VOTE)
    return _announcing("end_proposed", notice, position, ways, options_url=options_url)


def result_mail(notice: Notice) -> Mail:
    position = seat_position(notice)
    standings = sorted(position.scores, key=lambda score: score.total)
    rematch_url = links.rematch_url(_reader(notice), position.me.player.seat_id)
    return _announcing("result", notice, position, standings=standings, rematch_url=rematch_url)


def digest_mail(notice: Notice) -> Mail:
    user = _reader(notice)
    tables = [player_table(game_id, user.pk) for game_id in digest_game_ids(user.pk)]
    positions = [Position(table, user.zone) for table in tables if table.is_my_move]
    if not positions:
        raise OvertakenError
    games = [(position, _ways_to_move(notice, position)) for position in positions]
    count = len(games)
    waiting = ngettext("%(count)d game waits for you", "%(count)d games wait for you", count) % {
        "count": count
    }
    reply_to = games[0][1].reply_to if count == 1 else ""
    subject = f"{waiting}, {day(timezone.localdate(timezone=user.zone))}"
    mail = lay_out(
        "digest",
        user,
        subject,
        games=games,
        drawn=DIGEST_GAMES_DRAWN,
        waiting=waiting,
        reply_to=reply_to,
    )
    first_seat = positions[0].me.player.seat_id
    return replace(mail, reply_to=reply_to or links.reply_address(user, first_seat, NO_GAME))


def trial_mail(notice: Notice) -> Mail:
    user = _reader(notice)
    time = f"{notice.created_at.astimezone(user.zone):%H:%M:%S}"
    subject = gettext("Your test from Unlucky 7s, %(time)s") % {"time": time}
    return lay_out("test", user, subject, takes_replies=bool(settings.REPLY_ADDRESS))


_WRITERS: dict[Notice.Kind, Callable[[Notice], Mail]] = {
    _Kind.TURN: turn_mail,
    _Kind.REMINDER: turn_mail,
    _Kind.NUDGE: turn_mail,
    _Kind.WARNING: turn_mail,
    _Kind.ANSWER: answer_mail,
    _Kind.STAND_IN: stand_in_mail,
    _Kind.STILL_PAUSED: still_paused_mail,
    _Kind.END_PROPOSED: end_proposed_mail,
    _Kind.RESULT: result_mail,
    _Kind.NEWS: news_mail,
    _Kind.DIGEST: digest_mail,
    _Kind.INVITATION: invitation_mail,
    _Kind.GUEST_ANSWER: guest_answer_mail,
    _Kind.TEST: trial_mail,
    _Kind.ACCOUNT: account_mail,
}


def seat_position(notice: Notice) -> Position:
    user = _reader(notice)
    if notice.game_id is None:
        raise ValueError(f"{notice} names no game.")
    return Position(player_table(notice.game_id, user.pk), user.zone)


def _reader(notice: Notice) -> User:
    if notice.user is None:
        raise ValueError(f"{notice} names no reader.")
    return notice.user


def _account_answer(notice: Notice, position: Position, answer: dict[str, Any]) -> Mail:
    """A reply to it goes to the address that it answers."""
    user, seat_id = _reader(notice), position.me.player.seat_id
    subject, home_url = f"{answer['heading']}: Unlucky 7s", links.own_url(user, "home")
    mail = lay_out("account_answer", user, subject, answer=answer, home_url=home_url)
    reply_to = links.reply_address(user, seat_id, notice.decision or NO_GAME)
    return replace(mail, reply_to=reply_to, in_reply_to=answer["in_reply_to"])


def _announcing(
    name: str, notice: Notice, position: Position, ways: Ways | None = None, **context: Any
) -> Mail:
    """A mail that asks for no move, under the same heading as its push."""
    subject = alerts.subject(notice.kind, position.table)
    heading = alerts.title(notice.kind, position.table)
    return _seat_mail(name, notice, position, subject, ways, heading=heading, **context)


def _seat_mail(
    name: str,
    notice: Notice,
    position: Position,
    subject: str,
    ways: Ways | None = None,
    carries_chat: bool = True,
    **context: Any,
) -> Mail:
    """Without `ways` it can make no move: that is for mail that shows the position."""
    user, me = _reader(notice), position.me
    ways = ways or _ways_to_talk(user, position)
    unread = max(me.chat_read, me.chat_mailed)
    has_chat = carries_chat and position.table.game.chat_count > unread
    chat = chat_lines(position.table.game.id, unread, CHAT_LINES) if has_chat else ()
    mail = lay_out(name, user, subject, position=position, ways=ways, chat=chat, **context)
    return replace(mail, reply_to=ways.reply_to, chat_through=chat[-1].number if chat else 0)


def _ways_to_move(notice: Notice, position: Position) -> Ways:
    """For the open decision. With none, a reply goes to the address that is being answered."""
    user, asked = _reader(notice), notice.decision
    table, seat_id = position.table, position.me.player.seat_id
    ways = _ways_to_talk(user, position)
    if table.can_choose:
        return replace(
            ways,
            move_url=links.move_url(user, seat_id, table.round.decision),
            habit_url=links.shortcuts_url(user, seat_id, table.round.decision),
            reply_to=links.reply_address(user, seat_id, table.round.decision),
        )
    if asked and asked.round == table.round.round_number:
        return replace(ways, reply_to=links.reply_address(user, seat_id, asked))
    return ways


def _ways_to_talk(user: User, position: Position, subject: int = NO_MOVE) -> Ways:
    no_move = Decision(position.view.round_number, subject)
    return Ways(
        table_url=links.own_url(user, "game", position.table.game.id),
        move_url="",
        reply_to=links.reply_address(user, position.me.player.seat_id, no_move),
    )
