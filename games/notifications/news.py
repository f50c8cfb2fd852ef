"""An announcement, sent to someone who might not see it at the table."""

from dataclasses import dataclass, replace

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from games.engine.rounds import Decision
from games.models import Notice
from games.notifications import links
from games.notifications.errors import OvertakenError
from games.notifications.layout import Mail, lay_out
from games.notifications.tokens import NO_MOVE
from games.voice.announcements import about
from games.voice.facts import Fact


@dataclass(frozen=True)
class Bulletin:
    """`seat_id` is None for a reader with no seat in the game, who may be an invited address."""

    reader: User | str
    game_id: int
    game_name: str
    round_number: int
    seat_id: int | None
    sentence: str

    @property
    def path(self) -> str:
        return reverse("game", args=[self.game_id]) if self.seat_id else reverse("home")


def bulletin(notice: Notice) -> Bulletin:
    game, invitation = notice.game, notice.invitation
    reader = invitation.email if invitation else notice.user
    if game is None or reader is None or notice.details["only_while"] not in (None, game.status):
        raise OvertakenError
    if notice.details["only_while"] and _is_told_again(notice):
        raise OvertakenError
    name = User.objects.filter(pk=notice.details["subject"]).values_list("name", flat=True).first()
    seats = game.seats.filter(user=reader) if isinstance(reader, User) else game.seats.none()
    return Bulletin(
        reader=reader,
        game_id=game.pk,
        game_name=game.name,
        round_number=game.round_number,
        seat_id=seats.values_list("pk", flat=True).first(),
        sentence=about(Fact.load(notice.details["fact"]), name),
    )


def _is_told_again(notice: Notice) -> bool:
    """A game that is paused, resumed and paused within one night is paused once by morning."""
    later = Notice.objects.filter(
        game=notice.game, user=notice.user, channel=notice.channel, pk__gt=notice.pk
    )
    return later.filter(details__fact__code=notice.details["fact"]["code"]).exists()


def news_mail(notice: Notice) -> Mail:
    news = bulletin(notice)
    subject = f"{news.game_name} #{news.game_id}: {news.sentence}"
    url = settings.SITE_URL + news.path
    if isinstance(news.reader, User) and news.seat_id:
        url = links.own_url(news.reader, "game", news.game_id)
    mail = lay_out("news", news.reader, subject, news=news, url=url)
    if not (isinstance(news.reader, User) and news.seat_id and news.round_number):
        return mail
    no_move = Decision(news.round_number, NO_MOVE)
    return replace(mail, reply_to=links.reply_address(news.reader, news.seat_id, no_move))
