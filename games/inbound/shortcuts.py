"""The part of a reply that turns the habit on or off."""

from games.engine.habit import drop_order
from games.inbound.reading.requests import Habit
from games.notifications.tokens import Ticket
from games.selectors.tables import player_table
from games.services import habits
from games.voice.facts import Fact
from games.voice.shortcuts import HabitNews, habit_changed


def choose_habit(ticket: Ticket, habit: Habit, has_moved: bool) -> list[Fact]:
    """Returns what to tell the player."""
    game_id, user = ticket.game_id, ticket.user
    # A refusal would take back the move that came with it, and that ended the game.
    if has_moved and player_table(game_id, user.pk).game.is_finished:
        return []
    change = habits.choose_habit(game_id, user, habit.is_on, habit.in_all_games)
    table = player_table(game_id, user.pk)
    facts = habit_changed(change.is_on, change.in_all_games, change.played, table.is_my_move)
    if change.is_on and table.me and not table.game.is_finished:
        hand = set(table.me.view.hand).difference(table.me.view.passed)
        facts += [
            HabitNews.habit_does(),
            HabitNews.habit_asks(),
            HabitNews.habit_order(dominoes=drop_order(hand)),
            HabitNews.habit_by_reply(),
        ]
    return facts
