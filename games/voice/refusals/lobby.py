"""Refusals about setting a game up, inviting and joining."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class LobbyRefusal:
    seat_not_free = Phrase(_("That seat isn't free."))
    invitation_closed = Phrase(_("That invitation is no longer open."))
    not_an_opponent = Phrase(_("You can invite by name only people you have played with."))
    already_seated = Phrase(_("%(guest)s is already in this game."))
    not_an_address = Phrase(_("“%(typed)s” isn't an email address."))
    address_too_long = Phrase(_("An email address has at most %(most)d characters."))
    inviter_unverified = Phrase(
        _("Verify your own email address before you invite others by email.")
    )
    too_many_invitations = Phrase(
        _("You can send %(most)d invitations a day. Share the game's link instead.")
    )
    invited_too_often = Phrase(_("You can invite one person %(most)d times a day."))
    wrong_table_size = Phrase(_("A game has %(least)d to %(most)d players."))
    too_many_computers = Phrase(_("That many computer players would leave no seat for you."))
    time_limit_has_passed = Phrase(
        _("The time limit has already passed. Choose a time that is to come.")
    )
    invitation_used = Phrase(_("That invitation has been used or withdrawn."))
    removing_yourself = Phrase(_("To give up your own seat, leave or cancel the game."))
    too_few_players = Phrase(
        _("A game needs %(least)d players. Invite someone, or add a computer player.")
    )
    too_soon_for_rematch = Phrase(_("A rematch can start once this game is over."))
    too_many_games = Phrase(_("You are in %(most)d open games. Finish or leave one first."))
    address_unsendable = Phrase(
        _("Mail can't be sent to “%(typed)s” as it is written. Check its spelling.")
    )
    guest_cannot_be_mailed = Phrase(_("This site can't mail them. Pass the link on yourself."))
    invitation_just_mailed = Phrase(
        _("That invitation has only just been queued for mailing, so it wasn't repeated.")
    )
    invitation_mailed_enough = Phrase(
        _("An invitation is mailed %(most)d times at most. Pass the link on yourself.")
    )
    no_level_chosen = Phrase(_("Choose a level for the computer player."))
    rematch_is_closed = Phrase(_("The rematch went ahead without you. You can set up a new game."))
    rematch_was_cancelled = Phrase(_("That rematch was cancelled. You can start a new one."))
    too_many_downloads = Phrase(
        _("You have downloaded your data %(most)d times lately. Try again in an hour.")
    )
    download_under_way = Phrase(_("Another download is being prepared. Try again in a minute."))
