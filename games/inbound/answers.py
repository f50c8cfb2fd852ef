"""What we say to a reply that changed nothing."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.engine.dominoes import write_dominoes
from games.inbound.reading.message import MAX_BYTES, Incoming
from games.inbound.reading.requests import Doubt, Orders, Request
from games.notifications.tokens import Ticket
from games.selectors.mail import open_view
from games.selectors.tables import player_table
from games.services.replies import Answer

_DOUBTS = {
    Doubt.NOTHING_TYPED: "Your reply looks empty. Type your move at the very top, above any quote.",
    Doubt.NEGATED: "Your reply seems to rule a domino out, or take a move back. Which do you want?",
    Doubt.HEDGED: "Your reply sounds unsure, and a move can't be taken back. Which do you want?",
    Doubt.ALTERNATIVES: "Your reply could mean more than one thing. Which do you want?",
    Doubt.UNREADABLE: "No move could be read in your reply. Put it alone on the first line.",
}


def refusal(reason: str) -> Answer:
    return Answer("Nothing was changed", (reason, "Nothing was changed."))


def question(doubt: Doubt) -> Answer:
    return Answer("Nothing was changed", ("Nothing was changed.", _DOUBTS[doubt]))


TOO_LARGE = refusal(
    f"Your reply could not be opened. It must be under {MAX_BYTES // 2**20} MB, "
    "so send it again with no attachments."
)

WHICH_GAME = refusal(
    "That digest was about several games, so a reply to it can't say which one you mean. "
    "Use each game's own link in it, or reply to this mail for the one below."
)

AGREED_TO_END = Answer("You agree to end", ("You agree to end the game, once everyone else has.",))
PLAYS_ON = Answer("Playing on", ("You want to play on, so the game goes on.",))
UNSUBSCRIBED = Answer(
    "Game mail is off",
    ("Your game mail is off. You are still in your games, and Settings can turn it on again.",),
)


def ask_to_confirm(ticket: Ticket, incoming: Incoming, request: Request) -> Answer:
    """Goes to the player's own address, and repeats none of the stranger's words."""
    if incoming.failed_authentication:
        origin = "A reply came that may not be from you: it failed its sender check."
    else:
        origin = f"A reply came from {_shown(incoming.sender)}, which isn't on your account."
    move = _open_move(ticket, request)
    return Answer(
        "Please confirm" if move else "Nothing was changed",
        (
            origin,
            f"It asks for {move}, and nothing has changed yet."
            if move
            else "Nothing was changed. If it was yours, send it again from this address.",
            "If it wasn't you, revoke your links in your mail settings.",
        ),
        to_confirm=move,
    )


def _open_move(ticket: Ticket, request: Request) -> str:
    """The move that was asked for, if the player could make it now."""
    view = open_view(player_table(ticket.game_id, ticket.user.pk), ticket.decision)
    move = request.move if isinstance(request, Orders) else None
    return write_dominoes(move.dominoes) if view and move and view.allows(move.dominoes) else ""


def _shown(address: str) -> str:
    try:
        validate_email(address)
    except ValidationError:
        return "an unknown address"
    return address
