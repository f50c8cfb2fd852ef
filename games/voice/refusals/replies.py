"""Why a reply was turned down."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class ReplyRefusal:
    no_move_asked = Phrase(_("The mail that you replied to didn't ask for a move."))
    play_not_pass = Phrase(_("The mail that you replied to asked for a play, not a pass."))
    one_domino = Phrase(_("A play is one domino, and you named %(dominoes)s."))
    queue_closed = Phrase(
        _(
            "A domino can be queued only for a trick that is open, and that you have yet to "
            "play to, in reply to the mail about your move before it."
        )
    )
    vote_closed = Phrase(_("The question of ending the game early is no longer open."))
    which_game = Phrase(
        _(
            "That digest was about several games, so a reply to it can't say which one you mean. "
            "Use each game's own link in it, or reply to this mail for the one below."
        )
    )
    overtaken_reply = Phrase(
        _("This reply was written before a later choice of yours. That one stands.")
    )
    too_late_to_hold = Phrase(
        _(
            "Your reply has words that we don't understand, and your time is up, so it can't "
            "wait an hour. Send the move alone, at once."
        )
    )
    hold_gone = Phrase(_("That move is no longer waiting to be made."))
    already_posted = Phrase(_("Those words are in the chat already."))

    reply_too_large = Phrase(
        _(
            "Your reply could not be opened. It must be under %(megabytes)d MB and "
            "%(lines)d lines, so send it again with no attachments."
        )
    )
    reply_too_deep = Phrase(
        _("Your reply has parts inside parts, nested too deep to open. Send it as plain text.")
    )
    reply_too_many_parts = Phrase(
        _("Your reply has too many parts to open. Send it again with no attachments.")
    )
    reply_too_many_headers = Phrase(
        _("Your reply has too many headers to open. Use the link below, or another mail program.")
    )
    reply_malformed = Phrase(
        _("Your reply arrived damaged, and could not be opened. Send it again as plain text.")
    )
    reply_sealed = Phrase(
        _(
            "Your reply is encrypted, or signed in a form that we can't open. "
            "Send it again without that."
        )
    )
