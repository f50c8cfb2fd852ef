"""Why a plan was refused."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class PlanRefusal:
    plan_round_over = Phrase(_("That round is over, and plans end with their round."))
    two_for_one_suit = Phrase(_("Choose one domino to play when %(suit)ds are led."))
    planned_but_passed = Phrase(_("%(domino)s is in your pass, so your plan can’t use it."))
    queued_during_pass = Phrase(_("A domino can be queued once everyone has passed."))
    queued_too_late = Phrase(_("You have already played to that trick, so nothing was queued."))
    queued_on_own_turn = Phrase(_("Your turn has come, so nothing was queued or played."))
    plan_changed_elsewhere = Phrase(
        _(
            "Your plan has changed since you last saw it, so nothing was saved. "
            "Look at it as it is now, and try again."
        )
    )
