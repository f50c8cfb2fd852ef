"""What a player is offered to save the table a wait: the habit, next leads and a first pass."""

from dataclasses import dataclass

from games.bots.careful import careful_move
from games.engine.dominoes import Dominoes
from games.engine.leads import suggested_leads
from games.selectors.tables import TableView


@dataclass(frozen=True)
class Shortcuts:
    """On the player's own turn there are no `leads`, but a move may bring some: `leads_later`."""

    habit: bool = False
    leads: Dominoes = ()
    leads_later: bool = False
    # For a beginner, who has nothing yet to choose a pass by.
    to_pass: Dominoes = ()

    def __bool__(self) -> bool:
        return self.habit or bool(self.leads)


def shortcuts(table: TableView) -> Shortcuts:
    """None where they would save nothing: nobody else waits, or a stand-in plays at once."""
    me, game = table.me, table.game
    if not me or not game.is_playing or game.has_one_person or me.player.has_stand_in:
        return Shortcuts()
    # Live, the next turn is seconds away, and an offer would push the hand off a phone's screen.
    habit = me.plays_safe is None and not game.is_live
    leads = () if game.is_live else suggested_leads(me.view, me.plan)
    if me.view.is_awaited:
        # A hint may differ, and is the better advice.
        needs_pass = me.is_learning and me.view.is_passing and not me.hint
        to_pass = careful_move(me.view) if needs_pass else ()
        return Shortcuts(habit, leads_later=bool(leads), to_pass=to_pass)
    return Shortcuts(habit, leads)
