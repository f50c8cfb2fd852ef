"""News for everyone who expects to play in a game that hasn't started."""

from accounts.models import User
from games.models import Notice
from games.selectors.mail import can_be_mailed
from games.selectors.sendings import invitation_mails
from games.services import notices
from games.services.table import Table
from games.voice.facts import Fact


def tell_guests(table: Table, subject: User, news: Fact) -> None:
    """The seated and the invited."""
    notices.tell_news(table, [seat.user for seat in table.seats], subject, news)
    tell_invited(table, subject, news)


def tell_invited(table: Table, subject: User | None, news: Fact) -> None:
    """Those yet to answer. A bare address hears only if its invitation reached it."""
    readers = []
    mails = invitation_mails(table.game.pk)
    for invitation in table.game.invitations.filter(is_open=True).select_related("user"):
        guest = invitation.user or User.objects.filter(email=invitation.email).first()
        if guest and (invitation.user or can_be_mailed(guest)):
            readers.append(guest)
        elif any(mail.status == Notice.Status.SENT for mail in mails.get(invitation.pk, ())):
            table.notices.append(
                Notice(
                    key=f"{Notice.Kind.NEWS}:invitation:{invitation.pk}:{news.code}",
                    kind=Notice.Kind.NEWS,
                    game=table.game,
                    invitation=invitation,
                    details=notices.news_details(subject, news),
                )
            )
    notices.tell_news(table, readers, subject, news)
