"""The computer players' levels."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.bots.levels import Level

LEVELS = {
    Level.EASY.value: pgettext_lazy("computer level", "Easy"),
    Level.MEDIUM.value: pgettext_lazy("computer level", "Medium"),
    Level.HARD.value: pgettext_lazy("computer level", "Hard"),
}
COMPUTERS = {
    Level.EASY.value: _("Computer, easy"),
    Level.MEDIUM.value: _("Computer, medium"),
    Level.HARD.value: _("Computer, hard"),
}
