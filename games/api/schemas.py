"""What the API takes and gives. The descriptions here are its reference."""

from datetime import datetime
from typing import Annotated, Any

from ninja import Field, Schema
from pydantic import Strict, StringConstraints

from games.services import limits

DominoName = Annotated[str, StringConstraints(pattern=r"^[0-9]-[0-9]$"), Field(examples=["9-3"])]
DominoNames = Annotated[list[DominoName], Field(max_length=20)]
Ordinal = Annotated[int, Strict(), Field(ge=1, le=9999)]


class Error(Schema):
    code: str
    message: str
    params: dict[str, Any]


class Player(Schema):
    name: str
    is_computer: bool
    has_stand_in: bool
    score: int = Field(description="The total of the finished rounds.")
    won: bool
    is_awaited: bool
    deadline: datetime | None


class Game(Schema):
    id: int
    name: str
    url: str
    status: str = Field(description="lobby, playing, paused, finished or cancelled.")
    end: dict[str, int | datetime] = Field(description="As in a game record.")
    rules: dict[str, str] = Field(description="The house rules, as in a game record.")
    round: int = Field(description="0 until the first deal.")
    seat: int = Field(description="Your place in `players`.")
    players: list[Player] = Field(description="In seat order, once the game has started.")
    is_my_move: bool


class Decision(Schema):
    round: int
    trick: int | None = Field(description="null for the pass.")
    count: int = Field(description="How many of `choices` the move takes.")
    choices: list[DominoName]


class Play(Schema):
    seat: int
    domino: DominoName


class Trick(Schema):
    number: int
    plays: list[Play]
    taken_by: int | None = Field(description="null until every seat has played.")
    points: int


class Orders(Schema):
    queued: DominoName | None = Field(
        default=None, description="For one trick. It overrides the rest."
    )
    queued_trick: Ordinal | None = Field(
        default=None, description="The open trick, if `queued` is set."
    )
    leads: Annotated[list[DominoName], Field(max_length=2)] = []
    follows: DominoNames = Field(
        default=[], description="One a suit: played when that suit is led."
    )
    sloughs: DominoNames = Field(default=[], description="In the order that they should go.")
    duck: Annotated[bool, Strict()] = False


class SeatView(Game):
    prompt: str = Field(default="", description="What the table asks of you, or whom it waits for.")
    decision: Decision | None = Field(default=None, description="null with no move to make.")
    hand: list[DominoName] = Field(
        default=[], description="Includes `passed` until all have passed."
    )
    passed: list[DominoName] = []
    received: list[DominoName] = []
    passes_to: int | None = Field(default=None, description="null in a round with no pass.")
    tricks: list[Trick] = Field(
        default=[], description="This round's, with the open one if it is led."
    )
    taken: list[int] = Field(default=[], description="Each seat's points in this round's tricks.")
    sevens_broken: bool = False
    plan: Orders = Orders()
    chat_count: int = Field(description="The number of the chat's last line.")


class Move(Schema):
    round: Ordinal
    trick: Ordinal | None = Field(description="null for the pass.")
    dominoes: DominoNames


class PlanChange(Orders):
    round: Ordinal


class ChatLine(Schema):
    number: int
    author: str = Field(description="Empty for an announcement.")
    text: str
    created_at: datetime


class Message(Schema):
    text: str = Field(min_length=1, max_length=limits.CHAT_LENGTH)
