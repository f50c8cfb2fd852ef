import re

import pytest

from games.bots.teaching.drawbacks import Drawback
from games.bots.teaching.reasons import Why
from games.engine.dominoes import BIG_SISTER, LITTLE_SISTER, Domino
from games.voice import hints
from tests.games.bots.test_hints import CLAIMS

NAMES = ["You", "Ann", "Bo", "Cy"]
EXAMPLES = {"sister": LITTLE_SISTER, "best": Domino(8, 8), "domino": Domino(8, 8)}


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("code", [*Why, *Drawback])
def test_every_code_is_worded_from_the_parameters_that_it_has(code, number):
    claim = CLAIMS[code].__code__
    point = code.of(
        **{key: EXAMPLES.get(key, number) for key in claim.co_varnames[1 : claim.co_argcount]}
    )
    if isinstance(code, Why):
        words = hints.reason(point, NAMES)
    else:
        words = hints.drawback(point, Domino(8, 1), NAMES)
    assert re.fullmatch(r"[A-Z\d][^%]+\.", words)
    assert ("seat" in point.params) == (NAMES[number] in words)
    assert ("moon" in words) <= ("moon" in code or "seat" in point.params)


def test_a_reason_names_what_is_on_the_table():
    why = Why.DUCKS_SISTER_OUT.of(best=Domino(9, 5), sister=BIG_SISTER)
    assert hints.reason(why, NAMES) == "It stays under the 9-5, and the big sister is still out."


def test_a_hint_for_the_moon_says_so_and_why():
    assert hints.reason(Why.MOON.of(taken=17, left=8, unbeatable=3), NAMES) == (
        "It goes for the moon: you have every point so far, and need 8 more. "
        "You hold 3 dominoes that nobody can beat."
    )
