"""How a domino looks, for mail. static/css/dominoes.css has the same colours for pages."""

from dataclasses import dataclass

from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino

# The places of a number's pips on a grid of three by three, counted like a telephone's keys.
PIPS = ("", "5", "37", "357", "1379", "13579", "134679", "1345679", "12346789", "123456789")
SUIT_COLOURS = (
    *("#6d6250", "#147bab", "#3a8420", "#c43a8e", "#7d4c25"),
    *("#1f3f9f", "#ab6400", "#cc1d1b", "#087c80", "#66309f"),
)
BONE, INK, EBONY, GOLD = "#fdf6e3", "#2b2118", "#1c1216", "#ffd060"
_DIM, _DIM_INK = "#3f725e", "#eef4ea"


@dataclass(frozen=True)
class End:
    face: str
    ink: str
    fill: str = ""


@dataclass(frozen=True)
class Look:
    """The suit's end, then the value's. Points are written between them, on a sister's `band`."""

    ends: tuple[End, End]
    body: str
    edge: str
    band_ink: str
    band: str = ""


def is_sister(tile: Domino) -> bool:
    return tile in (BIG_SISTER, LITTLE_SISTER)


def look_of(tile: Domino, is_dim: bool, has_numerals: bool) -> Look:
    suit, value = (str(number) if has_numerals else _in_dots(number) for number in tile)
    if is_dim:
        return Look((End(suit, _DIM_INK), End(value, _DIM_INK)), _DIM, _DIM, _DIM_INK)
    top = End(suit, "#ffffff", SUIT_COLOURS[tile.suit])
    if is_sister(tile):
        return Look((top, End(value, GOLD)), EBONY, GOLD, EBONY, band=GOLD)
    return Look((top, End(value, INK)), BONE, BONE, SUIT_COLOURS[7] if tile.points else "#c9a24e")


def _in_dots(number: int) -> str:
    """Three lines, for a font of fixed width."""
    rows = ("123", "456", "789")
    dot = {True: "•", False: "\N{NO-BREAK SPACE}"}
    return "\n".join("".join(dot[key in PIPS[number]] for key in row) for row in rows)
