"""What has happened in a club, and what comes next for one member."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.selectors.clubs.board import REST_POINTS
from games.selectors.clubs.standings import champions
from games.selectors.clubs.views import ClubView, Counted, MemberView
from games.voice.facts import Fact, Phrase
from games.voice.words import listed


def _games_under_way(count: int) -> str:
    return ngettext(
        "You have %(count)d club game under way.",
        "You have %(count)d club games under way.",
        count,
    ) % {"count": count}


def _games_dealt(count: int) -> str:
    return ngettext(
        "You have been dealt %(count)d new game.", "You have been dealt %(count)d new games.", count
    ) % {"count": count}


def _lacking(count: int) -> str:
    return ngettext(
        "The club is quiet until %(count)d more member is in.",
        "The club is quiet until %(count)d more members are in.",
        count,
    ) % {"count": count}


class ClubNews:
    """A `member` is an id, since a name is never stored with a fact."""

    club_founded = Phrase(
        _(
            "%(name)s has made your table a club. Its next game deals itself when the last one "
            "ends, and it keeps standings from season to season."
        )
    )
    club_season_over = Phrase(_("Season %(season)d is over."))
    club_wakes = Phrase(_("Enough members are in for the club to play again."))
    club_dealt_without_you = Phrase(
        _(
            "The club has more members in than seats, and it is your turn to rest. "
            "You get %(points)d points for each game, as the average seat does."
        )
    )
    club_out_for_leaving = Phrase(_("You gave up your seat in a club game, so we sat you out."))
    club_out_for_absence = Phrase(
        _("A stand-in was keeping your seat at the end, and that sits a member out.")
    )
    club_out_for_silence = Phrase(
        _("A club game ran out of time without a move from you, so we sat you out.")
    )
    club_removed_you = Phrase(_("The host has removed you from the club."))
    club_is_yours = Phrase(_("The host has left, so you are now the club’s host."))
    club_reply_unread = Phrase(_("We couldn’t tell what you want, so nothing was changed."))
    club_reply_not_yours = Phrase(
        _(
            "A reply about your club came, but we can’t tell that it was from this address, "
            "so nothing was changed. If it was yours, send it again from here, or use the link."
        )
    )


class Outlook:
    club_heading = Phrase(_("Your club"))
    club_you_left = Phrase(_("You are no longer in %(club)s."))
    club_you_are_out = Phrase(_("You’re sitting out in %(club)s, and won’t be dealt in."))
    club_you_are_in = Phrase(_("You’re in for the games of %(club)s."))
    club_games_under_way = Phrase(_games_under_way)
    club_games_dealt = Phrase(_games_dealt)
    club_deals_at = Phrase(_("The next deal is on %(time)s."))
    club_deals_after_games = Phrase(_("The next deal comes when the games under way have ended."))
    club_lacks = Phrase(_lacking)


def name_of(member: MemberView) -> str:
    return member.name or gettext("Former player")


def names_of(members: Iterable[MemberView]) -> str:
    return listed(map(name_of, members))


def told(news: Fact, club: ClubView) -> str:
    if news.code == ClubNews.club_season_over.code:
        return season_over(club, news.params["season"])
    subject = club.everyone.get(news.params.get("member", 0))
    name = subject.name if subject and subject.name else gettext("A former player")
    return str(news.with_params(name=name, points=REST_POINTS))


def subject(news: Sequence[Fact], club: ClubView) -> str:
    """An answer that has no news leads with where the reader stands."""
    if not news:
        return str(outlook(club)[0])
    headlines = {
        ClubNews.club_founded.code: gettext("Your table is now a club"),
        ClubNews.club_dealt_without_you.code: gettext("Your turn to rest"),
        ClubNews.club_reply_unread.code: gettext("Nothing was changed"),
        ClubNews.club_reply_not_yours.code: gettext("Nothing was changed"),
    }
    return f"{club.name}: {headlines.get(news[0].code) or told(news[0], club)}"


def season_over(club: ClubView, season: int) -> str:
    over, winners = ClubNews.club_season_over(season=season), champions(club, season)
    others = {"names": names_of(each for each in winners if each != club.me)}
    if not winners:
        verdict = gettext("None of its games counted, so it has no champion.")
    elif winners == [club.me]:
        verdict = gettext("You are the champion!")
    elif club.me in winners:
        verdict = gettext("You share the title with %(names)s.") % others
    elif len(winners) == 1:
        verdict = gettext("%(names)s is the champion.") % others
    else:
        verdict = gettext("%(names)s share the title.") % others
    return f"{over} {verdict}"


def outlook(club: ClubView, after_deal: int | None = None) -> tuple[Fact, ...]:
    """Where the reader stands, and what comes next. `after_deal` is that of a game just ended."""
    me, mine = club.me, club.my_games
    is_new = after_deal is not None and all(game.deal > after_deal for game in mine)
    games = Outlook.club_games_dealt if is_new else Outlook.club_games_under_way
    my_games = [games(count=len(mine))] if mine else []
    if me.has_left:
        return (Outlook.club_you_left(club=club.name), *my_games)
    standing = Outlook.club_you_are_in if me.is_in else Outlook.club_you_are_out
    said = (standing(club=club.name), *my_games)
    if mine and is_new:
        return said
    if club.deal_at:
        return (*said, Outlook.club_deals_at(time=club.deal_at))
    if lacking := club.people_lacking:
        return said if mine else (*said, Outlook.club_lacks(count=lacking))
    return (*said, Outlook.club_deals_after_games())


def movement(club: ClubView, game: Counted) -> list[str]:
    """What a game did for the reader, and for the season if it was the last."""
    said = []
    mine = next((step for step in game.steps if step.member == club.me.id), None)
    if game.counted_for_nothing:
        said.append(gettext("No round was scored, so this game doesn’t count."))
    elif mine is None or mine.gained is None:
        said.append(gettext("You took your seat over, so this game doesn’t count for you."))
    else:
        facts = {"count": mine.gained, "place": mine.place, "was": mine.was}
        earned = ngettext(
            "This game earned you %(count)d point.",
            "This game earned you %(count)d points.",
            mine.gained,
        )
        if mine.was is None:
            moved = gettext("You start the season in place %(place)d.")
        elif mine.place < mine.was:
            moved = gettext("You moved up from place %(was)d to place %(place)d.")
        elif mine.place > mine.was:
            moved = gettext("You moved down from place %(was)d to place %(place)d.")
        else:
            moved = gettext("You stayed in place %(place)d.")
        rated = gettext("Your rating is %(rating)d (%(change)s).")
        change = f"{mine.rating_change:+}".replace("-", "\N{MINUS SIGN}")
        said += [earned % facts, moved % facts, rated % {"rating": mine.rating, "change": change}]
    if game.season < club.board.season:
        said.append(season_over(club, game.season))
    return said
