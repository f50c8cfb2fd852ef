"""Joining a club, sitting out, coming back and leaving."""

from django.db.models import Q

from accounts.models import User
from games.models import Club, Member, new_token
from games.services import limits, titles
from games.services.clubs.circle import Circle
from games.services.clubs.locking import locked_club
from games.services.errors import LimitError
from games.voice import titles as title_words
from games.voice.clubs.news import ClubNews
from games.voice.refusals import ClubRefusal


def join_club(token: str, user: User) -> int:
    """Returns the club's id. Joining twice is harmless, and one who returns keeps their record."""
    with locked_club(Club.objects.only("pk").get(join_token=token).pk) as circle:
        club = circle.club
        if club.join_token != token:
            raise Club.DoesNotExist
        member = next((each for each in circle.everyone if each.user_id == user.pk), None)
        if member in circle.members:
            return club.pk
        if len(circle.members) >= limits.CLUB_MEMBERS:
            raise LimitError(ClubRefusal.club_is_full(most=limits.CLUB_MEMBERS))
        check_club_count(user)
        if member is None:
            # At the back of the line for a turn to rest, since they have yet to play.
            member = club.members.create(user=user, rested_in=club.deal_count)
            circle.everyone.append(member)
        circle.set_status(member, Member.Status.IN)
        return club.pk


def sit_out(club_id: int, user: User) -> None:
    """From the next deal, until they say otherwise. Games under way go on."""
    with locked_club(club_id) as circle:
        circle.set_status(circle.member(user), Member.Status.OUT)


def deal_in(club_id: int, user: User) -> None:
    with locked_club(club_id) as circle:
        circle.set_status(circle.member(user), Member.Status.IN)


def leave_club(club_id: int, user: User) -> None:
    """Their seats in games under way stay theirs."""
    with locked_club(club_id) as circle:
        _drop(circle, circle.member(user))


def remove_member(club_id: int, user: User, member_id: int) -> None:
    """This also changes the club's link, or they could walk straight back in."""
    with locked_club(club_id) as circle:
        circle.require_host(user)
        for member in circle.members:
            if member.pk == member_id and member.user_id != user.pk:
                _drop(circle, member)
                circle.club.join_token = new_token()
                circle.tell(member, ClubNews.club_removed_you())


def renew_link(club_id: int, user: User) -> None:
    with locked_club(club_id) as circle:
        circle.require_host(user)
        circle.club.join_token = new_token()


def leave_every_club(user: User) -> None:
    """For an account that is about to go, along with any club name that bears theirs."""
    theirs = Club.objects.filter(Q(members__user=user) | Q(named_after=user))
    for club_id in sorted(set(theirs.values_list("pk", flat=True))):
        with locked_club(club_id) as circle:
            club = circle.club
            if club.named_after_id == user.pk or titles.mentions(club.name, user):
                club.name, club.named_after = title_words.anonymous_club(club.pk), None
            for member in circle.members:
                if member.user_id == user.pk:
                    _drop(circle, member)


def check_club_count(user: User) -> None:
    if user.memberships.exclude(status=Member.Status.LEFT).count() >= limits.CLUBS:
        raise LimitError(ClubRefusal.too_many_clubs(most=limits.CLUBS))


def _drop(circle: Circle, member: Member) -> None:
    """The longest-standing member who is in takes over from a host."""
    club = circle.club
    circle.set_status(member, Member.Status.LEFT)
    if not circle.members:
        club.host, club.join_token = None, new_token()
    elif club.host_id == member.user_id:
        heir = min(circle.members, key=lambda each: (each.status != Member.Status.IN, each.pk))
        club.host = heir.user
        circle.tell(heir, ClubNews.club_is_yours())
