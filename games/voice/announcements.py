"""What happens at a table besides the play. `name` is the player whom it is about."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.text import keep_order
from games.voice.facts import Fact, Phrase


class Announcement:
    went_away_waiting = Phrase(_("%(name)s is away, and asks the table to wait."))
    went_away_playing = Phrase(_("%(name)s is away, and a stand-in plays meanwhile."))
    came_back = Phrase(_("%(name)s is back."))
    lost_seat = Phrase(_("%(name)s hasn't been moving, so a stand-in has the seat for now."))
    paused = Phrase(_("%(name)s paused the game."))
    paused_on_your_move = Phrase(
        _("%(name)s paused the game, so your move can wait. You’ll be told when play resumes.")
    )
    paused_for_a_week = Phrase(_("The game has been paused for a week, so anyone can resume it."))
    paused_for_absence = Phrase(_("The game is paused until a person is back at the table."))
    resumed = Phrase(_("%(name)s resumed the game."))
    left = Phrase(_("%(name)s left. %(computer)s, a computer player, has the seat."))
    deleted_account = Phrase(_("A player deleted their account. A computer has the seat."))
    took_over = Phrase(_("%(name)s takes over from %(computer)s."))
    will_take_over = Phrase(
        _("%(name)s takes over the seat that a computer is playing, at the next deal.")
    )
    took_over_kept_seat = Phrase(_("%(name)s takes over the seat that the stand-in was keeping."))
    will_not_take_over = Phrase(_("%(name)s won’t take over a seat after all."))
    offered_kept_seat = Phrase(
        _("%(name)s hasn’t been back for a week, so their seat is on offer to a friend.")
    )
    offered_your_seat = Phrase(
        _(
            "%(name)s is offering your seat to a friend, as the stand-in has had it for a week. "
            "Take it back before someone takes over, and it stays yours."
        )
    )
    took_your_seat = Phrase(_("%(name)s has taken over your seat, and you are out of this game."))
    owner_came_back = Phrase(_("%(name)s has come back, so their seat is no longer free."))
    ended_before_your_deal = Phrase(_("The game ended before the deal at which you were to join."))
    removed_you = Phrase(_("%(name)s removed you from the game before it started."))
    cancelled = Phrase(_("%(name)s cancelled the game before it started."))
    cancelled_by_leaving = Phrase(_("%(name)s left before the start, so the game is cancelled."))
    left_you_host = Phrase(_("%(name)s left before the start, so you are now the host."))
    became_host = Phrase(_("%(name)s is now the host."))
    proposed_end = Phrase(_("%(name)s suggests ending the game now."))
    agreed_to_end = Phrase(_("%(name)s agrees to end the game."))
    declined_to_end = Phrase(_("%(name)s wants to play on."))
    vote_lapsed_with_round = Phrase(
        _("The round is over, so the vote to end the game has lapsed. Anyone can suggest it again.")
    )
    vote_lapsed_with_seat = Phrase(
        _("A player has left, so the vote to end the game has lapsed. Anyone can suggest it again.")
    )
    webhook_removed = Phrase(
        _(
            "%(service)s no longer accepts this game’s webhook, so turns aren’t posted there. "
            "The host can add a new one in the game’s options."
        )
    )
    hints_turned_on = Phrase(_("%(name)s turned hints on for everyone."))
    hints_turned_off = Phrase(_("%(name)s turned hints off, except in a player’s first round."))
    started_without_you = Phrase(_("The game has started without you."))
    memory_turned_on = Phrase(_("%(name)s turned the memory panel on."))
    memory_turned_off = Phrase(_("%(name)s turned the memory panel off."))


def about(fact: Fact, name: str | None) -> str:
    """The name is never stored with the fact, so it goes when the account does."""
    return str(fact.with_params(name=keep_order(name) if name else gettext("A former player")))
