"""What a review says of a play. `names` is in seat order."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.teaching.review import Mistake
from games.voice import hints


@dataclass(frozen=True)
class Verdict:
    mistake: Mistake
    trick: int
    saving: str
    why: str
    against: str


def verdict(mistake: Mistake, names: Sequence[str]) -> Verdict:
    points = round(mistake.cost)
    saving = ngettext(
        "%(better)s would have saved about %(count)d point.",
        "%(better)s would have saved about %(count)d points.",
        points,
    ) % {"better": mistake.better, "count": points}
    played = [_("You played %(domino)s.") % {"domino": mistake.played}]
    if mistake.drawback:
        played.append(hints.drawback(mistake.drawback, mistake.played, names))
    trick = (mistake.play - 1) // len(names) + 1
    return Verdict(mistake, trick, saving, hints.reason(mistake.why, names), " ".join(played))


def nothing_found(choices: int) -> str:
    if not choices:
        return _("You had no real choice to make in this round’s tricks.")
    return ngettext(
        "You had %(count)d real choice, and nothing else was clearly better.",
        "You had %(count)d real choices, and at none of them was another play clearly better.",
        choices,
    ) % {"count": choices}
