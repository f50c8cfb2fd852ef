"""Play safe for me and the suggested leads: what they do, what they save, and what they did."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.dominoes import Domino, Dominoes
from games.engine.habit import Ask, safe_play
from games.selectors.tables import TableView
from games.voice.facts import Fact, Phrase

NAME = gettext_lazy("Play safe for me")
DOES = gettext_lazy(
    "It stays under the best domino when you can, and when you can’t follow suit "
    "it drops your most dangerous one."
)
ASKS = gettext_lazy(
    "You still pass and lead. It also asks you when you can’t stay under, and when anyone, "
    "you included, may be shooting the moon. Any plan of yours comes first, and nobody is told."
)
SAVES = gettext_lazy("If everyone plays safe, a game takes about half as long, or less.")
LEADS_SAVE = gettext_lazy("Each one that is played saves the table a wait for you.")


class HabitNews:
    habit_on = Phrase(gettext_lazy("Play safe is on for this game."))
    habit_on_everywhere = Phrase(gettext_lazy("Play safe is on for all your games."))
    habit_off = Phrase(gettext_lazy("Play safe is off for this game."))
    habit_off_everywhere = Phrase(gettext_lazy("Play safe is off for all your games."))
    habit_does = Phrase(DOES)
    habit_asks = Phrase(ASKS)
    habit_order = Phrase(
        gettext_lazy(
            "It plays the first of these that is allowed and can’t win the trick: %(dominoes)s."
        )
    )
    habit_by_reply = Phrase(gettext_lazy("To turn it off, reply “ask me”."))
    habit_played = Phrase(gettext_lazy("It played %(domino)s for you."))
    habit_left_the_turn = Phrase(gettext_lazy("This move is still yours to make."))
    habit_starts_later_elsewhere = Phrase(
        gettext_lazy("A move that already waits in another game is still yours to make.")
    )


def habit_changed(
    is_on: bool, in_all_games: bool, played: Domino | None, is_still_my_move: bool
) -> list[Fact]:
    if not is_on:
        return [HabitNews.habit_off_everywhere() if in_all_games else HabitNews.habit_off()]
    facts = [HabitNews.habit_on_everywhere() if in_all_games else HabitNews.habit_on()]
    if played:
        facts.append(HabitNews.habit_played(domino=played))
    elif is_still_my_move:
        facts.append(HabitNews.habit_left_the_turn())
    if in_all_games:
        facts.append(HabitNews.habit_starts_later_elsewhere())
    return facts


def this_turn(table: TableView) -> str:
    """What the habit makes of the reader's open turn. Empty if there is none."""
    if not (me := table.me) or not table.is_my_move or me.player.has_stand_in:
        return ""
    play = safe_play(me.view, me.plan)
    if isinstance(play, Domino):
        words = _("It would play %(domino)s now.")
        return "" if me.plays_safe else words % {"domino": play}
    return {
        Ask.PASS: _("It leaves the pass to you."),
        Ask.LEAD: _("It leaves this lead to you."),
        Ask.MOON: _("It leaves this move to you, as someone may be shooting the moon."),
        Ask.PLANNED: _("It leaves this move to you, as you had planned it."),
        Ask.NOTHING_LOWER: _("It leaves this move to you, as you can’t stay under."),
    }[play]


def lead_them(leads: Dominoes) -> str:
    """A button's label."""
    if len(leads) == 1:
        return _("Lead %(domino)s next time") % {"domino": leads[0]}
    return _("Lead %(first)s, then %(second)s") % {"first": leads[0], "second": leads[1]}
