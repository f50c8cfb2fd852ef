"""Replies that are one `Word`. Each has a handler here, which may raise `RefusedError`."""

from collections.abc import Callable
from functools import partial

from games.inbound import answers, clubs
from games.inbound.reading.requests import Doubt, Word
from games.notifications.tokens import END_VOTE, Ticket
from games.selectors.tables import TableView, player_table
from games.services import ending, lobby, mail_settings
from games.services.errors import RefusedError
from games.services.replies import Answer
from games.voice.guests import GuestHeading, standing_in
from games.voice.refusals import ReplyRefusal


def vote_is_open(ticket: Ticket, table: TableView) -> bool:
    is_same_round = ticket.decision.round == table.round.round_number
    return table.game.end_is_proposed and is_same_round and not table.game.is_finished


def vote(ticket: Ticket, table: TableView, agrees: bool) -> Answer:
    if ticket.decision.trick != END_VOTE:
        return answers.question(Doubt.UNREADABLE, table.is_my_move)
    if not vote_is_open(ticket, table):
        raise RefusedError(ReplyRefusal.vote_closed())
    if not agrees:
        ending.decline_to_end(ticket.game_id, ticket.user)
        return answers.PLAYS_ON
    ending.agree_to_end(ticket.game_id, ticket.user)
    has_ended = player_table(ticket.game_id, ticket.user.pk).game.is_finished
    return answers.ENDED if has_ended else answers.AGREED_TO_END


def _unsubscribe(ticket: Ticket, table: TableView) -> Answer:
    mail_settings.unsubscribe(ticket.user)
    return answers.UNSUBSCRIBED


def _rematch(ticket: Ticket, table: TableView) -> Answer:
    if table.game.club_id and not table.game.rematch_id:
        return clubs.obey_at_table(Word.DEAL_IN, ticket, table)
    rematch_id = lobby.rematch(ticket.game_id, ticket.user)
    return Answer(GuestHeading.heading_rematch(), standing_in(rematch_id, ticket.user))


HANDLERS: dict[Word, Callable[[Ticket, TableView], Answer]] = {
    Word.YES: lambda ticket, table: vote(ticket, table, agrees=True),
    Word.NO: lambda ticket, table: vote(ticket, table, agrees=False),
    Word.UNSUBSCRIBE: _unsubscribe,
    Word.REMATCH: _rematch,
    **{word: partial(clubs.obey_at_table, word) for word in clubs.ACTIONS},
}
# These need no game, so they work in reply to a digest of several.
FOR_THE_ACCOUNT = (Word.UNSUBSCRIBE, *clubs.ACTIONS)
