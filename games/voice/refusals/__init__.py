"""Why a request was turned down, by subject. Importing this makes every code known."""

from games.voice.refusals.absence import AbsenceRefusal
from games.voice.refusals.api import ApiRefusal
from games.voice.refusals.clubs import ClubRefusal
from games.voice.refusals.game import GameRefusal
from games.voice.refusals.guests import GuestRefusal
from games.voice.refusals.lobby import LobbyRefusal
from games.voice.refusals.mail import MailRefusal
from games.voice.refusals.moves import MoveRefusal
from games.voice.refusals.plans import PlanRefusal
from games.voice.refusals.replies import ReplyRefusal
from games.voice.refusals.reviews import ReviewRefusal
from games.voice.refusals.rules import RuleRefusal, against_the_rules
from games.voice.refusals.talk import TalkRefusal

__all__ = [
    "AbsenceRefusal",
    "ApiRefusal",
    "ClubRefusal",
    "GameRefusal",
    "GuestRefusal",
    "LobbyRefusal",
    "MailRefusal",
    "MoveRefusal",
    "PlanRefusal",
    "ReplyRefusal",
    "ReviewRefusal",
    "RuleRefusal",
    "TalkRefusal",
    "against_the_rules",
]
