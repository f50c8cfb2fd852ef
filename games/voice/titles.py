"""The names that the site gives to games. Once given, a name is the players' own text."""

from django.utils.translation import gettext as _


def after_host(name: str) -> str:
    return _("%(name)s’s game") % {"name": name}


def practice() -> str:
    return _("Practice round")


def anonymous(game_id: int) -> str:
    return _("Game %(number)d") % {"number": game_id}
