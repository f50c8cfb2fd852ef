from games.models.absence import Absence
from games.models.chat import ChatMessage
from games.models.clubs import Club, ClubGame, Entry, Member
from games.models.game import Game, Seat, new_token
from games.models.history import Hand, Move, Round, Source
from games.models.invitation import Invitation
from games.models.outbox import Notice, ReceivedMail
from games.models.replies import HeldMove, SeenSignature
from games.models.review import Review
from games.models.uptime import Heartbeat, Outage

__all__ = [
    "Absence",
    "ChatMessage",
    "Club",
    "ClubGame",
    "Entry",
    "Game",
    "Hand",
    "Heartbeat",
    "HeldMove",
    "Invitation",
    "Member",
    "Move",
    "Notice",
    "Outage",
    "ReceivedMail",
    "Review",
    "Round",
    "Seat",
    "SeenSignature",
    "Source",
    "new_token",
]
