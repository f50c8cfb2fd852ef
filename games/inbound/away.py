"""The part of a reply that says that its writer is going away, or is back."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.inbound.reading.requests import Away, Orders
from games.models import Seat
from games.services import away
from games.services.replies import Answer
from games.voice.answers import Heading, Told
from games.voice.away import AwayAsked, AwayHeading, AwayNews
from games.voice.facts import Fact


def obey(user: User, orders: Orders, game_id: int | None = None) -> Answer:
    """For orders that `need_no_game`. `game_id` is that of the mail that they answer."""
    if asked := question(user, orders):
        return replace(asked, is_for_account=True)
    if orders.away:
        answer = go(user, orders.away)
    elif orders.is_back:
        answer = come_back(user, game_id)
    else:
        answer = _answer(Heading.heading_help() if orders.wants_help else Heading.heading_rules())
    return replace(answer, wants_help=orders.wants_help, wants_rules=orders.wants_rules)


def question(user: User, orders: Orders) -> Answer | None:
    """None unless the day of return is in doubt."""
    if not orders.away or len(days := orders.away.days) == 1:
        return None
    if days:
        asked = AwayAsked.away_which_day(first=days[0], second=days[-1])
    else:
        today = timezone.localdate(timezone=user.zone)
        asked = AwayAsked.away_no_day(example=today + timedelta(days=10))
    answer = Answer(Heading.heading_unchanged(), (Told.nothing_changed(), asked))
    return replace(answer, asks_for_day=True, cover=orders.away.cover or "")


def go(user: User, wish: Away) -> Answer:
    [back_on] = wish.days
    facts = away.go_away(user, back_on, Seat.Away(wish.cover) if wish.cover else None)
    if not wish.cover and user.away == Seat.Away.WAIT:
        facts.append(AwayNews.away_or_be_played_for(day=back_on))
    return _answer(AwayHeading.heading_away(), *facts, AwayNews.away_ends_by_reply())


def come_back(user: User, game_id: int | None) -> Answer:
    return _answer(AwayHeading.heading_back(), *away.come_back(user, game_id))


def _answer(heading: Fact, *facts: Fact) -> Answer:
    return Answer(heading, facts, is_for_account=True)
