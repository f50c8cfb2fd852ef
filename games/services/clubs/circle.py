"""A locked club in memory, as `Table` is a locked game."""

from collections import defaultdict

from django.utils import timezone

from accounts.models import User
from games.models import Club, Member, Notice, new_token
from games.services.errors import RefusedError
from games.services.notices import channels_for
from games.services.outbox import enqueue
from games.voice.facts import Fact
from games.voice.refusals import ClubRefusal


class Circle:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.now = timezone.now()
        self.everyone = list(club.members.select_related("user").order_by("pk"))
        self._news: defaultdict[Member, list[Fact]] = defaultdict(list)

    @property
    def members(self) -> list[Member]:
        return [each for each in self.everyone if each.status != Member.Status.LEFT]

    def member(self, user: User) -> Member:
        """To anyone but a member, the club doesn't exist."""
        for member in self.members:
            if member.user_id == user.pk:
                return member
        raise Club.DoesNotExist

    def require_host(self, user: User) -> None:
        if self.member(user).user_id != self.club.host_id:
            raise RefusedError(ClubRefusal.not_club_host())

    def set_status(self, member: Member, status: Member.Status) -> None:
        member.status = status
        if status == Member.Status.IN:
            member.in_since = self.now
        member.save(update_fields=["status", "in_since"])

    def tell(self, member: Member, news: Fact) -> None:
        """All that one change has for a member goes in one mail."""
        self._news[member].append(news)

    def save(self) -> None:
        self.club.save()
        enqueue(
            [
                Notice(
                    key=f"{Notice.Kind.CLUB}:{channel}:{new_token()}",
                    kind=Notice.Kind.CLUB,
                    channel=channel,
                    user=member.user,
                    details={"club": self.club.pk, "news": [fact.stored for fact in facts]},
                )
                for member, facts in self._news.items()
                if member.user
                for channel in channels_for(member.user, Notice.Kind.CLUB)
            ]
        )
