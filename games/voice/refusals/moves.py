"""Why a pass, a play or a hint was refused."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class MoveRefusal:
    wrong_decision = Phrase(_("That isn't the move that the game is waiting for."))
    hints_are_off = Phrase(
        _(
            "Hints are off in this game, except in a player’s first round. "
            "The host can turn them on."
        )
    )
    late_pass = Phrase(_("Too late: that pass is over, and %(dominoes)s went from your hand."))
    late_play = Phrase(
        _("Too late: %(domino)s has already been played from your hand to that trick.")
    )
