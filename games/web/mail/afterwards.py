"""What a mail's link still does once its move is made, until its player's next one."""

from dataclasses import dataclass

from games.notifications import links
from games.notifications.positions import Position
from games.notifications.tokens import Ticket
from games.selectors.mail import move_made
from games.selectors.tables import Mark, TableView, player_table
from games.selectors.waiting import waiting_game_ids
from games.services import chat, limits
from games.services.errors import RefusedError
from games.voice.refusals import TalkRefusal


@dataclass(frozen=True)
class Afterwards:
    """Of other games it has only a count, and an address that asks for a sign-in."""

    position: Position
    games_waiting: int
    next_url: str

    longest_message = limits.CHAT_LENGTH


def on_offer(ticket: Ticket, table: TableView) -> Afterwards | None:
    if not _is_latest_move(ticket, table):
        return None
    others = [each for each in waiting_game_ids(ticket.user.pk) if each != ticket.game_id]
    next_url = links.own_url(ticket.user, "game", others[0]) if others else ""
    return Afterwards(Position(table, ticket.user.zone), len(others), next_url)


def say(ticket: Ticket, typed: str) -> None:
    if not _is_latest_move(ticket, player_table(ticket.game_id, ticket.user.pk)):
        raise RefusedError(TalkRefusal.link_cannot_chat())
    chat.say(ticket.game_id, ticket.user, typed)


def _is_latest_move(ticket: Ticket, table: TableView) -> bool:
    round_number, trick = ticket.decision
    if not table.me or table.me.moved > Mark(round_number, trick * table.round.players):
        return False
    return move_made(ticket.seat_id, ticket.decision) is not None
