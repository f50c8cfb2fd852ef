"""What we say to someone who is invited, on a page or in answer to their reply."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.selectors.invited import Place, place_in
from games.selectors.mail import can_be_mailed
from games.voice.away import still_away
from games.voice.facts import Fact, Phrase


class GuestHeading:
    heading_seated = Phrase(_("You’re in"))
    heading_rematch = Phrase(_("You’re in the rematch"))
    heading_declined = Phrase(_("Invitation turned down"))
    heading_will_you_play = Phrase(_("Will you play, yes or no?"))


class GuestTold:
    place_waiting = Phrase(_("You have a seat. Play begins once the other seats are filled."))
    place_playing = Phrase(_("You have a seat, and play has begun."))
    place_next_deal = Phrase(_("You take over the seat at the next deal."))
    place_over = Phrase(_("That game is over."))
    mail_will_follow = Phrase(_("We’ll mail you when it’s your move."))
    joined_under_name = Phrase(_("The others will see you as %(name)s."))
    you_declined = Phrase(_("You have turned the invitation down."))
    you_gave_up_seat = Phrase(_("You have given up your seat."))
    which_answer = Phrase(
        _(
            "We couldn’t tell for sure whether you want to play, so nothing was changed. "
            "Reply with just “yes” to take your seat, or “no” to turn it down."
        )
    )
    yes_or_no = Phrase(_("Reply “yes” to take your seat, or “no” to turn it down."))
    not_from_guest = Phrase(
        _(
            "A reply to your invitation came, but we can’t tell that it was from this address, "
            "so nothing was changed. If it was yours, send it again from here, or use the link."
        )
    )
    already_joined = Phrase(
        _("Your reply changed nothing. To move or to chat, answer a mail about your turn.")
    )
    would_join_at_next_deal = Phrase(_("You would join at the next deal."))


_PLACES = {
    Place.WAITING: GuestTold.place_waiting,
    Place.PLAYING: GuestTold.place_playing,
    Place.NEXT_DEAL: GuestTold.place_next_deal,
    Place.OVER: GuestTold.place_over,
}


def standing_in(game_id: int, user: User) -> tuple[Fact, ...]:
    """What a player has in a game, and what comes next. Empty if they haven't joined it."""
    if not (place := place_in(game_id, user)):
        return ()
    is_mailed = user.turn_mail == User.TurnMail.EACH and can_be_mailed(user) and place != Place.OVER
    if place != Place.OVER and (away := still_away(user)):
        return (_PLACES[place](), *away)
    return (_PLACES[place](), *((GuestTold.mail_will_follow(),) if is_mailed else ()))
