"""Being away from all games at once, and what that does in each."""

from datetime import date

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.voice.facts import Fact, Phrase
from games.voice.times import day


class AwayHeading:
    heading_away = Phrase(_("You’re away"))
    heading_back = Phrase(_("Welcome back"))


class AwayNews:
    away_everywhere = Phrase(_("You’re away, and back on %(day)s."))
    away_too_long_to_wait = Phrase(_("A table waits three weeks at most."))
    away_table_waits = Phrase(_("%(game)s: the table waits for you, and your clock stops."))
    away_stand_in_plays = Phrase(_("%(game)s: a stand-in plays for you."))
    away_waited_enough = Phrase(
        _(
            "%(game)s: a stand-in plays for you, as a table waits for only three weeks "
            "in any three months."
        )
    )
    away_nobody_plays = Phrase(_("%(game)s: no other person is playing, so the game pauses."))
    away_seat_is_kept = Phrase(
        _("%(game)s: a stand-in has your seat, and keeps it until you take it back there.")
    )
    away_time_runs_out = Phrase(_("%(game)s reaches its time limit before you’re back."))
    away_new_tables_wait = Phrase(_("A game with friends that starts meanwhile waits for you."))
    away_new_tables_play = Phrase(
        _("In a game with friends that starts meanwhile, a stand-in plays for you.")
    )
    away_or_be_played_for = Phrase(
        _("To have a stand-in play instead, reply “away until %(day)s, play for me”.")
    )
    away_ends_by_reply = Phrase(_("If you’re back sooner, reply “back”."))

    back_everywhere = Phrase(_("You’re no longer away."))
    back_already = Phrase(_("You weren’t away, so nothing was changed."))
    back_in_seat = Phrase(_("%(game)s: you’ll be asked for your moves as usual."))
    back_to_move = Phrase(_("%(game)s: it’s your move."))
    back_in_pause = Phrase(_("%(game)s: you have your seat, and the game is paused."))


class AwayAsked:
    away_which_day = Phrase(
        _(
            "Are you back on %(first)s or on %(second)s? "
            "Reply with the day in words, such as “away until %(first)s”."
        )
    )
    away_no_day = Phrase(
        _(
            "We couldn’t read the day that you’re back. Reply with just that, such as "
            "“away until %(example)s”. Your absence starts when you send it."
        )
    )
    away_not_alone = Phrase(
        _(
            "You seem to be going away or coming back, but we don’t understand all your words, "
            "so that wasn’t set. Send “away until” and the day, or “back”, alone."
        )
    )


def still_away(user: User) -> tuple[Fact, ...]:
    """For someone who joins a game while away. Empty for anyone else."""
    if not (back_on := user.back_on):
        return ()
    is_wait = user.away == User.Away.WAIT
    new_tables = AwayNews.away_new_tables_wait if is_wait else AwayNews.away_new_tables_play
    return AwayNews.away_everywhere(day=back_on), new_tables()


def away_until(back_on: date) -> str:
    return gettext("Away until %(day)s") % {"day": day(back_on)}
