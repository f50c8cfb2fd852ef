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
from games.notifications.club_mails import after_game, club_mail
from games.notifications.errors import OvertakenError
from games.notifications.guest_mails import guest_answer_mail, invitation_mail
from games.notifications.layout import Mail, lay_out
from games.notifications.news import news_mail
from games.notifications.positions import Position
from games.notifications.tokens import END_VOTE, NO_GAME, NO_MOVE
from games.selectors.mail import digest_game_ids
from games.selectors.tables import player_table
from games.voice import alerts
from games.voice.chat import ChatLine, chat_lines
from games.voice.reader import reading_as
from games.voice.times import day

CHAT_LINES = 10
# Later games get a link alone, since Gmail cuts a mail off at about 100 KB.
DIGEST_GAMES_DRAWN = 3

_Kind = Notice.Kind
_URGINGS = (_Kind.REMINDER, _Kind.NUDGE, _Kind.WARNING)


@dataclass(frozen=True)
class MailLinks:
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
    if not _is_open(notice, position):
        raise OvertakenError
    urging = _urging(notice, position)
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
    user, game, me = _reader(notice), position.table.game, position.me.player
    if game.club_id:
        club = after_game(user, game.id, game.club_id, seat_was_kept=me.kept_since is not None)
        return _announcing("result", notice, position, standings=standings, club=club)
    return _announcing(
        "result",
        notice,
        position,
        standings=standings,
        rematch_url=links.rematch_url(user, me.seat_id),
        offers_club=not game.has_one_person,
    )


def digest_mail(notice: Notice) -> Mail:
    user = _reader(notice)
    tables = [player_table(game_id, user.pk) for game_id in digest_game_ids(user.pk)]
    positions = [Position(table, user.zone) for table in tables if table.is_my_move]
    if not positions:
        raise OvertakenError
    subject = f"{_games_wait(len(positions))}, {day(timezone.localdate(timezone=user.zone))}"
    return _digest(notice, positions, subject)


def shared_mail(notice: Notice, others: list[Notice]) -> tuple[Mail, dict[Notice, int]] | None:
    """One mail for several turns, with how far it carries the chat of each turn's game.

    None unless `notice` and at least one of the `others` still await their move.
    """
    with reading_as(_reader(notice)):
        found = {each: seat_position(each) for each in (notice, *others)}
        turns = {each: position for each, position in found.items() if _is_open(each, position)}
        if notice not in turns or len(turns) == 1:
            return None
        chats = {each: _new_chat(position) for each, position in turns.items()}
        positions = sorted(turns.values(), key=lambda position: position.table.game.id)
        subject = f"{_games_wait(len(turns))}: {positions[0].title}, {positions[0].moment}"
        mail = _digest(
            notice,
            positions,
            alerts.urged(notice.kind, subject),
            urging=_urging(notice, positions[0]),
            chat=[line for lines in chats.values() for line in lines],
        )
    return mail, {each: lines[-1].number if lines else 0 for each, lines in chats.items()}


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
    _Kind.CLUB: club_mail,
    _Kind.CLUB_ANSWER: club_mail,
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


def _is_open(notice: Notice, position: Position) -> bool:
    return position.table.is_my_move and position.view.decision == notice.decision


def _urging(notice: Notice, position: Position) -> str:
    return alerts.title(notice.kind, position.table) if notice.kind in _URGINGS else ""


def _games_wait(count: int) -> str:
    words = ngettext("%(count)d game waits for you", "%(count)d games wait for you", count)
    return words % {"count": count}


def _digest(notice: Notice, positions: list[Position], subject: str, **context: Any) -> Mail:
    user = _reader(notice)
    games = [(position, _ways_to_move(notice, position)) for position in positions]
    reply_to = games[0][1].reply_to if len(games) == 1 else ""
    mail = lay_out(
        "digest",
        user,
        subject,
        games=games,
        drawn=DIGEST_GAMES_DRAWN,
        waiting=_games_wait(len(games)),
        reply_to=reply_to,
        **context,
    )
    first_seat = positions[0].me.player.seat_id
    return replace(mail, reply_to=reply_to or links.reply_address(user, first_seat, NO_GAME))


def _new_chat(position: Position) -> tuple[ChatLine, ...]:
    game, read = position.table.game, max(position.me.chat_read, position.me.chat_mailed)
    return chat_lines(game.id, read, CHAT_LINES) if game.chat_count > read else ()


def _announcing(
    name: str, notice: Notice, position: Position, ways: MailLinks | None = None, **context: Any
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
    ways: MailLinks | None = None,
    carries_chat: bool = True,
    **context: Any,
) -> Mail:
    """Without `ways` it can make no move: that is for mail that shows the position."""
    user = _reader(notice)
    ways = ways or _ways_to_talk(user, position)
    chat = _new_chat(position) if carries_chat else ()
    mail = lay_out(name, user, subject, position=position, ways=ways, chat=chat, **context)
    return replace(mail, reply_to=ways.reply_to, chat_through=chat[-1].number if chat else 0)


def _ways_to_move(notice: Notice, position: Position) -> MailLinks:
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


def _ways_to_talk(user: User, position: Position, subject: int = NO_MOVE) -> MailLinks:
    no_move = Decision(position.view.round_number, subject)
    return MailLinks(
        table_url=links.own_url(user, "game", position.table.game.id),
        move_url="",
        reply_to=links.reply_address(user, position.me.player.seat_id, no_move),
    )


# Its released name.
Ways = MailLinks
