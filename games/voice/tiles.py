"""A domino in words, for someone who can't see it."""

from django.utils.translation import ngettext

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino


def spoken_name(tile: Domino) -> str:
    if not (points := tile.points):
        return str(tile)
    if tile == BIG_SISTER:
        words = ngettext(
            "%(domino)s, the big sister, %(count)d point",
            "%(domino)s, the big sister, %(count)d points",
            points,
        )
    elif tile == LITTLE_SISTER:
        words = ngettext(
            "%(domino)s, the little sister, %(count)d point",
            "%(domino)s, the little sister, %(count)d points",
            points,
        )
    else:
        words = ngettext("%(domino)s, %(count)d point", "%(domino)s, %(count)d points", points)
    return words % {"domino": tile, "count": points}
