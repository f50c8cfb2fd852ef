"""How long a game is likely to take, from the simulation in docs/pace.md."""

from games.engine.scoring import STANDARD_TARGET, Ending

# By table size, for players who look in three times a day.
_DAYS_A_ROUND_WITH_SHORTCUTS = {3: 1.5, 4: 1.2, 5: 1.0, 6: 1.1}
_DAYS_A_ROUND = {3: 6.5, 4: 5.8, 5: 5.8, 6: 5.9}
_ROUNDS_TO_STANDARD_TARGET = {3: 7.8, 4: 8.9, 5: 10.7, 6: 11.7}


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
