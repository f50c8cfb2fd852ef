"""A reply to an invitation. Only a sure yes or no from the invited address acts."""

import hashlib
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts.names import name_from_address, tidy_name
from games.inbound import away
from games.inbound.reading.commands import read_request
from games.inbound.reading.message import Incoming
from games.inbound.reading.requests import Orders, Question, Request, Word, Writer
from games.models import Invitation
from games.selectors.invited import Guest, Place, guest_of
from games.services import guests, invitations, lobby, replies
from games.services.errors import RefusedError
from games.services.replies import Answer
from games.voice.answers import Heading
from games.voice.facts import Fact
from games.voice.guests import GuestHeading, GuestTold, standing_in
from games.voice.refusals import LobbyRefusal

_YES = (Word.YES, Word.REMATCH, Word.DEAL_IN)
_NO = (Word.NO, Word.UNSUBSCRIBE, Word.SIT_OUT)


@transaction.atomic
def take_guest_reply(invitation: Invitation, incoming: Incoming) -> None:
    key = _digest(f"{incoming.fingerprint}:invitation:{invitation.pk}")
    if not replies.is_first_delivery(key):
        return
    guest, signature = guest_of(invitation), ""
    if incoming.failed_authentication or incoming.sender != guest.address.lower():
        answer = _unchanged(GuestTold.not_from_guest())
    else:
        request, signature = _read(invitation, guest, incoming)
        try:
            answer = _answer(invitation, guest, request, incoming.sender_name)
        except RefusedError as refusal:
            answer = _unchanged(refusal.fact)
    if not incoming.wants_no_answer:
        guests.send_answer(invitation, replace(answer, in_reply_to=incoming.thread), key, signature)


def _read(invitation: Invitation, guest: Guest, incoming: Incoming) -> tuple[Request, str]:
    """Also gives a digest of all but the first line. Sent a second time, that is a signature."""
    people = (guest.account, invitation.inviter)
    names = (incoming.sender_name, invitation.name, *(each.name for each in people if each))
    writer = Writer(
        names=(*names, name_from_address(guest.address)),
        question=Question.JOIN,
        language=guest.language,
        today=timezone.localdate(timezone=guest.account.zone if guest.account else None),
    )
    first, _, rest = incoming.typed.strip().partition("\n")
    signature = _digest(" ".join(rest.split()))
    typed = first if guests.has_signed_so(invitation, signature) else incoming.typed
    return read_request(typed, writer, "" if typed else incoming.subject), signature


def _answer(invitation: Invitation, guest: Guest, request: Request, from_name: str) -> Answer:
    if not (isinstance(request, Orders) and request.need_no_game):
        return _obey(invitation, guest, request if isinstance(request, Word) else None, from_name)
    still_asked = (GuestTold.yes_or_no(),) if invitation.is_open else ()
    if not (request.away or request.is_back):
        heading = Heading.heading_help if request.wants_help else Heading.heading_rules
        return Answer(
            heading(), still_asked, wants_help=request.wants_help, wants_rules=request.wants_rules
        )
    if not guest.account:
        return _obey(invitation, guest, None, from_name)
    answer = away.obey(guest.account, request, invitation.game_id)
    return replace(answer, sentences=(*answer.sentences, *still_asked))


def _obey(invitation: Invitation, guest: Guest, word: Word | None, from_name: str) -> Answer:
    if guest.account and guest.place == Place.WAITING and word is Word.NO:
        lobby.leave_lobby(invitation.game_id, guest.account)
        return Answer(GuestHeading.heading_declined(), (GuestTold.you_gave_up_seat(),))
    if guest.account and guest.place:
        said = standing_in(invitation.game_id, guest.account)
        return _unchanged(*said) if word in _YES else _unchanged(*said, GuestTold.already_joined())
    if not invitation.is_open:
        return _unchanged(LobbyRefusal.invitation_closed())
    if word in _NO:
        invitations.decline(invitation.token)
        return Answer(GuestHeading.heading_declined(), (GuestTold.you_declined(),))
    if word not in _YES:
        return Answer(GuestHeading.heading_will_you_play(), (GuestTold.which_answer(),))
    name = invitation.name or tidy_name(from_name) or name_from_address(guest.address)
    user, is_new = guests.accept(invitation, guests.Newcomer(name))
    said = standing_in(invitation.game_id, user)
    naming = (GuestTold.joined_under_name(name=user.name),) if is_new else ()
    return Answer(GuestHeading.heading_seated(), (*said, *naming))


def _unchanged(*sentences: Fact) -> Answer:
    return Answer(Heading.heading_unchanged(), sentences)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
