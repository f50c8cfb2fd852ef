"""The big moments of a round. `names` is in seat order, and `viewer` is the reader's seat."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Dominoes
from games.engine.tricks import Trick
from games.selectors.tables import RoundStory
from games.voice.news import moon_shot, points_added


@dataclass(frozen=True)
class Moment:
    headline: str
    detail: str
    dominoes: Dominoes = ()


def sister_falls(trick: Trick, names: Sequence[str], viewer: int | None) -> Moment | None:
    """`trick` is finished."""
    sisters = tuple(each for each in (BIG_SISTER, LITTLE_SISTER) if each in trick.dominoes)
    if not sisters:
        return None
    is_mine = trick.best.seat == viewer
    if len(sisters) == 2:
        words = _("You take both sisters") if is_mine else _("%(name)s takes both sisters")
    elif BIG_SISTER in sisters:
        words = _("You take the big sister") if is_mine else _("%(name)s takes the big sister")
    else:
        words = (
            _("You take the little sister") if is_mine else _("%(name)s takes the little sister")
        )
    return Moment(words % {"name": names[trick.best.seat]}, f"+{trick.points}", sisters)


def moon_rises(story: RoundStory, names: Sequence[str], viewer: int | None) -> Moment | None:
    if story.moon_shooter is None:
        return None
    headline = moon_shot(story.moon_shooter, story.number, names, viewer)
    return Moment(headline, points_added(story, names))
