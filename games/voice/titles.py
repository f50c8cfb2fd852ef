"""The names that the site gives to games. Once given, a name is the players' own text."""

from django.utils.translation import gettext as _


def after_host(name: str) -> str:
    return _("%(name)s’s game") % {"name": name}


def practice() -> str:
    return _("Practice round")


def anonymous(game_id: int) -> str:
    return _("Game %(number)d") % {"number": game_id}


def club_of(name: str) -> str:
    return _("%(name)s’s club") % {"name": name}


def in_club(club: str, number: int) -> str:
    return _("%(club)s, game %(number)d") % {"club": club, "number": number}


def anonymous_club(club_id: int) -> str:
    return _("Club %(number)d") % {"number": club_id}
