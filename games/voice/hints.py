"""A hint, and what is said for or against a move. `games.bots.teaching` says when each holds."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.bots.teaching.drawbacks import Drawback
from games.bots.teaching.reasons import Point, Why
from games.engine.dominoes import BIG_SISTER, Domino, Dominoes
from games.voice.words import listed, suit_name

_FOR: dict[str, Any] = {
    Why.NO_CHOICE: _("It is the only play that the rules allow."),
    Why.ALL_ALIKE: _("It makes no difference here: all your choices come to the same."),
    Why.MOON: ngettext_lazy(
        "It goes for the moon: you have every point so far, and need %(left)d more.",
        "It goes for the moon: you have every point so far, and need %(left)d more.",
        "left",
    ),
    Why.PASSES_SISTER: _("That gets rid of %(sister)s, who is costly to whoever takes her."),
    Why.PASSES_CATCHER: _("%(domino)s beats %(sister)s, so keeping it could win you her points."),
    Why.PASSES_SUIT: _(
        "That leaves you no %(suit)s. Unless you are passed more, you can play anything on them."
    ),
    Why.PASSES_HIGH: _("They are your highest in their suits, and high ones win tricks."),
    Why.LEADS_LOSER: _("All the others left in its suit beat it, so someone else takes the trick."),
    Why.DRAWS_SISTER: _("It is lower than %(sister)s, so it can’t win her, and may force her out."),
    Why.LEADS_LOW: ngettext_lazy(
        "It is low: %(higher)d domino of its suit is still out that beats it.",
        "It is low: %(higher)d dominoes of its suit are still out that beat it.",
        "higher",
    ),
    Why.LEADS_LAST_OF_SUIT: _(
        "It is the last of your %(suit)s, so you can play anything when they are next led."
    ),
    Why.LEADS_BEATABLE: ngettext_lazy(
        "It may lose the lead: %(higher)d domino that beats it is still out.",
        "It may lose the lead: %(higher)d dominoes that beat it are still out.",
        "higher",
    ),
    Why.LEADS_WINNER: _("Nothing that is still out beats it, so you keep the lead."),
    Why.GIVES_SISTER: _("It stays under the %(best)s, so %(sister)s goes to someone else."),
    Why.DUCKS_POINTS: ngettext_lazy(
        "It stays under the %(best)s, so the %(points)d point in this trick goes to someone else.",
        "It stays under the %(best)s, so the %(points)d points in this trick go to someone else.",
        "points",
    ),
    Why.DUCKS_SISTER_OUT: _("It stays under the %(best)s, and %(sister)s is still out."),
    Why.DUCKS: _("It stays under the %(best)s, so the trick isn’t yours."),
    Why.FIRST_TRICK_HIGH: _(
        "Nobody may throw points on the first trick, so it is a safe time to spend your highest."
    ),
    Why.STOPS_MOON: _(
        "%(name)s has every point so far. This beats their domino in a trick with points, "
        "and taking it would stop the moon."
    ),
    Why.TAKES_CLEAN: _("You play last and the trick has no points, so it is free to take."),
    Why.TAKES_ANYWAY: _("The trick is yours whatever you play, so spend a high one."),
    Why.UNDER_SISTER: _("It goes ahead, but under %(sister)s: if she is played, she isn’t yours."),
    Why.LOWEST_OVER: ngettext_lazy(
        "You can’t stay under the %(best)s, so play low: "
        "%(higher)d domino that beats yours is still out.",
        "You can’t stay under the %(best)s, so play low: "
        "%(higher)d dominoes that beat yours are still out.",
        "higher",
    ),
    Why.SPENDS_HIGH: _("It beats the %(best)s now, so it can’t win you a costlier trick later."),
    Why.SPLITS_POINTS: _(
        "%(name)s has every point so far. This puts points in a trick that someone else is "
        "winning, which would stop the moon."
    ),
    Why.WITHHOLDS_POINTS: _(
        "%(name)s has every point so far and is winning this trick. Keep your points back, "
        "so that you can still stop the moon."
    ),
    Why.SLOUGHS_POINTS: ngettext_lazy(
        "You can’t follow suit, so its %(points)d point goes to someone else.",
        "You can’t follow suit, so its %(points)d points go to someone else.",
        "points",
    ),
    Why.SLOUGHS_CATCHER: _(
        "You can’t follow suit. It beats %(sister)s, who is still out, so be rid of it now."
    ),
    Why.SLOUGHS_LAST_OF_SUIT: _(
        "You can’t follow suit. It is the last of your %(suit)s, "
        "so you can play anything when they are led."
    ),
    Why.SLOUGHS_HIGH: _(
        "You can’t follow suit. It is your highest of its own suit, and could win a trick later."
    ),
    Why.SLOUGHS: _("You can’t follow suit, so it can’t take the trick."),
}
_UNGUARDED_SISTER = _(
    "That gets rid of %(sister)s. You have nothing lower in her suit to play in her place."
)
_UNBEATABLE = ngettext_lazy(
    "You hold %(unbeatable)d domino that nobody can beat.",
    "You hold %(unbeatable)d dominoes that nobody can beat.",
    "unbeatable",
)

_AGAINST: dict[str, Any] = {
    Drawback.FEEDS_MOON: _(
        "%(name)s had every point, and your %(played)s left them winning a trick with more."
    ),
    Drawback.TAKES_OWN_SISTER: _("Nobody could beat %(sister)s, so you took her yourself."),
    Drawback.OWN_SISTER: _("Nothing in the trick beat %(sister)s, so she could come back to you."),
    Drawback.TAKES_POINTS: ngettext_lazy(
        "Your %(played)s went ahead in a trick that already held %(points)d point.",
        "Your %(played)s went ahead in a trick that already held %(points)d points.",
        "points",
    ),
    Drawback.OVER_SISTER: _(
        "Your %(played)s was higher than %(sister)s, who could still be dropped on it."
    ),
    Drawback.KEEPS_SISTER: _("You kept %(sister)s, when you could have been rid of her."),
    Drawback.LEADS_INTO_VOID: _(
        "%(name)s was known to have no %(suit)s, and so was free to throw points on your lead."
    ),
    Drawback.SURE_TO_WIN: _("Your %(played)s was certain to take the trick."),
}


def suggestion(move: Dominoes, is_pass: bool) -> str:
    if is_pass:
        return gettext("Try passing %(dominoes)s.") % {"dominoes": listed(move)}
    return gettext("Try %(domino)s.") % {"domino": move[0]}


def reason(why: Point, names: Sequence[str]) -> str:
    """It follows a sentence that names the move. `names` is in seat order."""
    sentences = [_FOR[why.code]]
    if why.code == Why.PASSES_SISTER and not why.params["guards"]:
        sentences = [_UNGUARDED_SISTER]
    elif why.code == Why.MOON and why.params["unbeatable"]:
        sentences.append(_UNBEATABLE)
    return " ".join(sentence % _shown(why, names) for sentence in sentences)


def drawback(against: Point, played: Domino, names: Sequence[str]) -> str:
    return str(_AGAINST[against.code] % (_shown(against, names) | {"played": played}))


def _shown(point: Point, names: Sequence[str]) -> dict[str, object]:
    shown: dict[str, object] = dict(point.params)
    if "seat" in point.params:
        shown["name"] = names[int(point.params["seat"])]
    if "suit" in point.params:
        shown["suit"] = suit_name(int(point.params["suit"]))
    if sister := point.params.get("sister"):
        # Translators: each stands for %(sister)s in the middle of a hint's sentence.
        big, little = gettext("the big sister"), gettext("the little sister")
        shown["sister"] = big if sister == str(BIG_SISTER) else little
    return shown
