"""Who is to be told what, and on which channels."""

from collections.abc import Iterable

from accounts.models import User
from games.models import Game, Notice, Seat
from games.services.outbox import next_digest
from games.services.table import Table
from games.voice.facts import Fact

# A digest reader hears of these through the digest, and of everything else at once.
_COVERED_BY_DIGEST = (Notice.Kind.TURN, Notice.Kind.REMINDER, Notice.Kind.NUDGE)


def wants_mail(user: User, kind: str) -> bool:
    if user.turn_mail == User.TurnMail.DIGEST:
        return kind not in _COVERED_BY_DIGEST
    return user.turn_mail == User.TurnMail.EACH


def channels_for(user: User, kind: str) -> list[Notice.Channel]:
    wanted = {Notice.Channel.MAIL: wants_mail(user, kind), Notice.Channel.PUSH: user.has_push}
    return [channel for channel, is_wanted in wanted.items() if is_wanted]


def tell(table: Table, seat: Seat, kind: Notice.Kind, occasion: object = None) -> None:
    """Tell the person in `seat`, once for each `occasion`: by default, this state of the game."""
    if not (user := seat.user):
        return
    occasion = table.game.version if occasion is None else occasion
    table.notices += [
        Notice(
            key=f"{kind}:{channel}:{seat.pk}:{occasion}",
            kind=kind,
            channel=channel,
            user=user,
            game=table.game,
            seat=seat,
            round_number=seat.awaited_round,
            trick_number=seat.awaited_trick,
            created_at=table.now,
        )
        for channel in channels_for(user, kind)
    ]
    if user.turn_mail == User.TurnMail.DIGEST and kind in _COVERED_BY_DIGEST:
        table.notices.append(next_digest(user, table.now))


def tell_news(
    table: Table,
    readers: Iterable[User | None],
    subject: User | None,
    fact: Fact,
    only_while: Game.Status | None = None,
) -> None:
    """Mail and push an `Announcement` about `subject` to the other `readers`, seated or not.

    One that is held, as by quiet hours, is dropped if the game's status has left `only_while`.
    """
    table.touch()
    details = news_details(subject, fact, only_while)
    table.notices += [
        Notice(
            key=f"{Notice.Kind.NEWS}:{channel}:{table.game.pk}:{user.pk}:{table.game.version}",
            kind=Notice.Kind.NEWS,
            channel=channel,
            user=user,
            game=table.game,
            details=details,
            created_at=table.now,
        )
        for user in readers
        if user and user != subject
        for channel in channels_for(user, Notice.Kind.NEWS)
    ]


def news_details(
    subject: User | None, fact: Fact, only_while: Game.Status | None = None
) -> dict[str, object]:
    return {"fact": fact.stored, "subject": subject and subject.pk, "only_while": only_while}


def post_to_webhook(table: Table, kind: Notice.Kind) -> None:
    """One post for the whole table, however many seats a pass is asked of."""
    game = table.game
    if game.webhook_url:
        table.notices.append(
            Notice(
                key=f"{kind}:{Notice.Channel.WEBHOOK}:{game.pk}:{game.version}",
                kind=kind,
                channel=Notice.Channel.WEBHOOK,
                game=game,
                round_number=game.round_number,
                trick_number=table.state.trick.number,
                created_at=table.now,
            )
        )
