"""A first round in which `SEAT` takes their own big sister at `PLAY`, with a safe 9 in hand."""

from games.engine.rounds import RoundState
from games.engine.rules import Passing, Rules
from tests.benchmarks.rig.bot_targets import own_big_sister, planted
from tests.helpers import dealt_round, start_game

_RULES = Rules(passing=Passing.NONE)
_planted, SEAT, PLAY = planted(own_big_sister, 1)
_hands = [[play.domino for play in _planted.plays if play.seat == seat] for seat in range(4)]
STATE = RoundState.restore(1, _hands, [()] * 4, _planted.plays, _RULES)


def after_the_blunder(**options):
    """The game in its second round, and its people."""
    return start_game(STATE, dealt_round(number=2, rules=_RULES), **options)
