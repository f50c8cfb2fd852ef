"""How long a game is likely to take, from the simulation in docs/pace.md."""

from games.engine.scoring import STANDARD_TARGET, Ending

# By table size, for players who look in three times a day.
_DAYS_A_ROUND_WITH_SHORTCUTS = {3: 1.5, 4: 1.3, 5: 1.1, 6: 1.0}
_DAYS_A_ROUND = {3: 6.4, 4: 5.7, 5: 5.8, 6: 5.8}
_ROUNDS_TO_STANDARD_TARGET = {3: 7.3, 4: 9.4, 5: 10.2, 6: 12.7}


def estimated_rounds(players: int, ending: Ending) -> int:
    """For a points or a rounds ending."""
    if ending.rounds:
        return ending.rounds
    share = (ending.points or STANDARD_TARGET) / STANDARD_TARGET
    return max(1, round(share * _ROUNDS_TO_STANDARD_TARGET[players]))


def estimated_days(players: int, ending: Ending, takes_shortcuts: bool = False) -> int:
    """With a person in every seat, who all accept the habit and the leads, or neither."""
    pace = _DAYS_A_ROUND_WITH_SHORTCUTS if takes_shortcuts else _DAYS_A_ROUND
    return round(estimated_rounds(players, ending) * pace[players])
