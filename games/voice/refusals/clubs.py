"""Refusals about clubs."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class ClubRefusal:
    too_soon_for_club = Phrase(_("This table can become a club once the game is over."))
    club_of_one = Phrase(_("A club starts from a game with at least two people in it."))
    club_exists = Phrase(_("This table has a club already. Ask a member for its link."))
    club_is_full = Phrase(_("This club is full: it can have %(most)d members."))
    too_many_clubs = Phrase(_("You are in %(most)d clubs. Leave one first."))
    not_club_host = Phrase(_("Only the club’s host can do that."))
    club_deals_next = Phrase(_("This table’s club deals the next game, so there is no rematch."))
    no_club_meant = Phrase(
        _("We can’t tell which club you mean. Answer a mail from the club or one of its games.")
    )
    not_in_club = Phrase(_("You aren’t in this club. A member can send you its link."))
