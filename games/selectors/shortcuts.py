"""What a player is offered to save the table a wait: the habit, and their next leads."""

from dataclasses import dataclass

from games.engine.dominoes import Dominoes
from games.engine.leads import suggested_leads
from games.selectors.tables import TableView


@dataclass(frozen=True)
class Shortcuts:
    habit: bool = False
    leads: Dominoes = ()

    def __bool__(self) -> bool:
        return self.habit or bool(self.leads)


def shortcuts(table: TableView) -> Shortcuts:
    """None where they would save nothing: nobody else waits, or a stand-in plays at once."""
    me, game = table.me, table.game
    if not me or not game.is_playing or game.has_one_person or me.player.has_stand_in:
        return Shortcuts()
    return Shortcuts(me.plays_safe is None, suggested_leads(me.view, me.plan))
