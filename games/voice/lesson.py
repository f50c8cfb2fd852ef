"""What the lesson says, trick by trick. The dominoes that it names are those of its fixed deal."""

from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext as _

from games import wording
from games.bots.teaching.lesson import LEARNER, Step
from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino
from games.engine.errors import IllegalMoveError, Reason
from games.engine.rounds import RoundState
from games.engine.scoring import STANDARD_ENDING
from games.engine.tricks import Trick


@dataclass(frozen=True)
class Teaching:
    headline: str
    words: str


def names() -> tuple[str, ...]:
    return _("You"), _("West"), _("North"), _("East")


def question(state: RoundState) -> Teaching:
    match Step(state.trick.number):
        case Step.FOLLOW:
            headline = _("Follow suit: tap your 6")
            words = _(
                "A domino’s higher end, in colour, is its suit. The other is its value. "
                "West led 6-0, so all must play a 6 if they can. One from each player is a trick."
            )
        case Step.LEAD:
            headline = _("You lead: tap a low one")
            words = _(
                "A + marks points, and points are bad: 1 for each 7, "
                "%(little)d for the little sister 8-7, and %(big)d for the big sister 9-7. "
                "Lead a low value, and someone else will take the trick."
            )
        case Step.SLOUGH:
            headline = _("No 5s? Give the big sister away")
            words = _(
                "West led a 5 and you have none, so you may play anything. That is called "
                "sloughing. A slough never wins, so it is your chance to hand out points."
            )
        case Step.DUCK:
            headline = _("Duck: stay just under 7-5")
            words = _(
                "7s are broken, so West could lead one, and East sloughed the little sister "
                "on it. You don’t want this trick. Play your highest 7 that still loses."
            )
        case Step.MOON:
            headline = _("Take this trick, or duck again?")
            words = _(
                "Whoever takes all %(all)d points shoots the moon: they add nothing, and everyone "
                "else adds %(all)d. A single point in your tricks would stop West."
            )
    return Teaching(headline, words % _figures(state))


def outcome(state: RoundState, trick: Trick) -> str:
    match Step(trick.number):
        case Step.FOLLOW:
            words = _(
                "The highest value in the suit that was led takes the trick, and that is your "
                "6-5. There are no points in it, so no harm done. Whoever takes a trick leads next."
            )
        case Step.LEAD:
            words = _(
                "The double is the top of its suit, so 3-3 wins. You couldn’t have led a 7, "
                "because 7s aren’t broken yet. Watch for that in the next trick."
            )
        case Step.SLOUGH:
            words = _(
                "Your 9-7 isn’t a 5, so it can’t win, and its points go to West. That also "
                "breaks 7s: once a sister is played or a 7 is sloughed, 7s may be led."
            )
        case Step.DUCK:
            words = _(
                "Staying under the best domino is called ducking. You still have no points, "
                "and the fewest points wins. But look who has all of them."
            )
        case Step.MOON if trick.best.seat == LEARNER:
            words = _("That cost you a little, but now West can’t take them all.")
        case Step.MOON:
            words = _("You ducked, and West still has every point, with one trick to go.")
    return words % _figures(state)


def ending(state: RoundState) -> Teaching:
    if state.taken[LEARNER]:
        headline = _("You stopped the moon!")
        words = _(
            "You add %(mine)d to your score, where a moon would have cost you %(all)d. "
            "Duck when you can, and watch whoever has every point."
        )
    else:
        headline = _("West shot the moon")
        words = _(
            "You took no points, and still you add %(all)d. When one player has every point, "
            "it can pay to take a few yourself."
        )
    return Teaching(headline, words % _figures(state))


def the_rest() -> str:
    return _(
        "That’s the game. A real round has more tricks, and usually starts with everyone passing "
        "a few dominoes on. When someone reaches %(target)d points, the lowest score wins."
    ) % {"target": STANDARD_ENDING.points}


def why_not(state: RoundState, domino: Domino) -> str:
    """For a domino that the lesson doesn't go on with: the rule it breaks, or else a better way."""
    try:
        state.play(LEARNER, domino)
    except IllegalMoveError as error:
        return " ".join(filter(None, (wording.explain(error, translation), _more_on(error))))
    if state.trick.number == Step.LEAD:
        words = _("You may lead her, but if nobody beats 9-7, her points are yours. Try 3-0.")
    elif state.trick.number == Step.SLOUGH:
        words = _("That is allowed, but a 7 gives away just one point. 9-7 gives away %(big)d.")
    elif domino > state.trick.best.domino:
        words = _("That is allowed, but it beats 7-5 and takes all the trick’s points. Try 7-2.")
    else:
        words = _("That ducks too, but so does 7-2, and your lowest is worth keeping for later.")
    return words % _figures(state)


def _more_on(error: IllegalMoveError) -> str:
    if error.reason == Reason.SEVENS_NOT_BROKEN:
        return _("You’ll see them broken soon. Try 3-0.")
    if error.reason == Reason.MUST_FOLLOW_SUIT and error.domino:
        facts = {"domino": error.domino, "suit": error.domino.suit}
        return _("The suit of %(domino)s is its higher end, %(suit)d.") % facts
    return ""


def _figures(state: RoundState) -> dict[str, int]:
    return {
        "big": BIG_SISTER.points,
        "little": LITTLE_SISTER.points,
        "all": state.rules.moon_points,
        "mine": state.taken[LEARNER],
    }
