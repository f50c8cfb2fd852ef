"""Refusals about waiting, going away, pausing and changing seats."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class AbsenceRefusal:
    nudging_yourself = Phrase(_("You can't nudge yourself."))
    not_awaited = Phrase(_("The game isn't waiting for %(name)s."))
    player_is_away = Phrase(_("%(name)s is away."))
    already_nudged = Phrase(_("%(name)s has already been nudged in the last day."))
    date_has_passed = Phrase(_("Choose a date that is still to come."))
    stand_in_comes_by_itself = Phrase(_("A stand-in will move by itself when the time runs out."))
    too_soon_for_stand_in = Phrase(_("%(name)s hasn't kept the table waiting for a week."))
    nobody_is_playing = Phrase(_("The game goes on as soon as someone takes their seat back."))
    too_soon_to_resume = Phrase(_("Only the host can resume in the first week of a pause."))
    seen_another_hand = Phrase(
        _("You have seen another hand in this game, so you can't take this seat.")
    )
    wait_too_long = Phrase(
        _("The table can wait three weeks at most. For longer, choose “play for me”.")
    )
    away_too_long = Phrase(_("You can be away for a year at most."))
    waited_enough = Phrase(
        _(
            "The table waits for a player for three weeks in any three months, and you have had "
            "too much of that for this date. Choose “play for me”, or be back by %(latest)s."
        )
    )
    no_waiting_left = Phrase(
        _(
            "The table waits for a player for three weeks in any three months, and you have had "
            "them. Choose “play for me”."
        )
    )
    site_was_down = Phrase(
        _("The site can’t take every kind of move just now, so no stand-in can be called.")
    )
    too_soon_to_pause = Phrase(
        _("Another player ended your last pause, so the game can’t be paused again for a week.")
    )
    would_end_game = Phrase(
        _(
            "Nothing was changed: that would now end the game, as everyone else with a say has "
            "agreed to end it. Do it again if you mean that."
        )
    )
    too_many_proposals = Phrase(_("You can suggest ending a game %(most)d times an hour."))
    too_soon_to_offer = Phrase(_("A seat can be offered once the stand-in has kept it for a week."))
    no_deal_left = Phrase(
        _("A newcomer takes over at the next deal, and this round is the game’s last.")
    )
    seat_is_promised = Phrase(_("Someone else is already taking over that seat."))
