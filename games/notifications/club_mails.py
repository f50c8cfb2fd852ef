"""A club's own mail, and its part of a game's last mail."""

from dataclasses import dataclass, replace

from accounts.models import User
from games.models import Club, ClubGame, Notice
from games.notifications import links
from games.notifications.errors import OvertakenError
from games.notifications.layout import Mail, lay_out
from games.selectors.clubs.standings import last_standings
from games.selectors.clubs.views import ClubView, MemberView, club_view, counted
from games.services.clubs.locking import catch_up
from games.voice.clubs import news
from games.voice.facts import Fact


@dataclass(frozen=True)
class Rung:
    """`climb` is the number of places gained. `gained` is None for one who took no part."""

    place: int | None
    member: MemberView
    points: int
    gained: int | None = None
    climb: int = 0


@dataclass(frozen=True)
class ClubPart:
    view: ClubView
    sentences: list[str]
    outlook: list[str]
    season: int | None
    rungs: list[Rung]
    page_url: str
    member_url: str


def club_news(notice: Notice) -> ClubPart:
    if notice.user is None:
        raise OvertakenError
    club = club_view(notice.details["club"], notice.user.pk, or_left=True)
    facts = _facts(notice)
    is_farewell = facts == [news.ClubNews.club_removed_you()]
    if notice.kind == Notice.Kind.CLUB and club.me.has_left != is_farewell:
        raise OvertakenError
    season = club.board.season - 1
    is_final = news.ClubNews.club_season_over(season=season) in facts
    rungs = [Rung(row.place, row.member, row.line.points) for row in last_standings(club)]
    sentences = [news.told(fact, club) for fact in facts]
    return _part(notice.user, club, sentences, season, rungs if is_final else [])


def club_mail(notice: Notice) -> Mail:
    if notice.user is None:
        raise OvertakenError
    club = club_news(notice)
    reply_to = links.member_reply_address(notice.user, club.view.me.id)
    subject = news.subject(_facts(notice), club.view)
    mail = lay_out("club", notice.user, subject, club=club, can_reply=bool(reply_to))
    return replace(mail, reply_to=reply_to, in_reply_to=notice.details.get("in_reply_to", ""))


def after_game(user: User, game_id: int, club_id: int, seat_was_kept: bool) -> ClubPart | None:
    """None for someone who took a seat over, or has left, and so is not a member."""
    if ClubGame.objects.filter(pk=game_id, result_number=None).exists():
        # Ahead of the sweep, since this mail says what the game did and what comes next.
        catch_up(club_id)
    try:
        club = club_view(club_id, user.pk)
    except Club.DoesNotExist:
        return None
    if not (game := counted(game_id)):
        return _part(user, club, [], None, [])
    sentences = news.movement(club, game)
    if seat_was_kept and not club.me.is_in:
        sentences.append(str(news.ClubNews.club_out_for_absence()))
    rungs = [
        Rung(each.place, club.everyone[each.member], each.points, each.gained, each.climb)
        for each in game.steps
    ]
    return _part(user, club, sentences, game.season, rungs, game.deal)


def _facts(notice: Notice) -> list[Fact]:
    return [Fact.load(each) for each in notice.details["news"]]


def _part(
    user: User,
    club: ClubView,
    sentences: list[str],
    season: int | None,
    rungs: list[Rung],
    after_deal: int | None = None,
) -> ClubPart:
    return ClubPart(
        view=club,
        sentences=sentences,
        outlook=[str(each) for each in news.outlook(club, after_deal)],
        season=season,
        rungs=rungs,
        page_url=links.own_url(user, "club", club.id),
        member_url=links.member_url(user, club.me.id),
    )
