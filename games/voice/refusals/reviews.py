"""Why a round can't be reviewed."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class ReviewRefusal:
    round_not_finished = Phrase(_("Only a round that was played to its end can be reviewed."))
    round_not_yours = Phrase(_("That round was over before you took this seat."))
