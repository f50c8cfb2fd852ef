"""What we say to a player's reply."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.voice.facts import Fact, Phrase


class Heading:
    """Starts the subject. None names a domino, since a reply's subject is read for a move."""

    heading_unchanged = Phrase(_("Nothing was changed"))
    heading_confirm = Phrase(_("Please confirm"))
    heading_held = Phrase(_("Please check your move"))
    heading_stopped = Phrase(_("Move not made"))
    heading_moved = Phrase(_("Move made"))
    heading_planned = Phrase(_("Plan saved"))
    heading_planned_and_awaited = Phrase(_("Plan saved, and still your move"))
    heading_habit_on = Phrase(_("Playing safe for you"))
    heading_habit_off = Phrase(_("Asking you at each turn"))
    heading_position = Phrase(_("The position"))
    heading_help = Phrase(_("How to reply"))
    heading_hint = Phrase(_("Your hint"))
    heading_rules = Phrase(_("The game in brief"))
    heading_vote = Phrase(_("Your vote was unclear"))
    heading_agreed = Phrase(_("You agree to end"))
    heading_ended = Phrase(_("The game has ended"))
    heading_playing_on = Phrase(_("Playing on"))
    heading_mail_off = Phrase(_("Game mail is off"))


class Told:
    nothing_changed = Phrase(_("Nothing was changed."))
    last_answer = Phrase(
        _("This is the last answer about this move today, but a move sent alone still counts.")
    )
    you_played = Phrase(_("You played %(dominoes)s."))
    you_passed = Phrase(_("You passed %(dominoes)s."))
    already_played = Phrase(_("%(dominoes)s had been played already."))
    already_passed = Phrase(_("Your pass was %(dominoes)s already."))
    will_not_play = Phrase(_("We won't play %(dominoes)s, as we had said we would."))
    will_not_pass = Phrase(_("We won't pass %(dominoes)s, as we had said we would."))
    moved_by_you = Phrase(_("You had made that move yourself."))
    moved_by_stand_in = Phrase(_("A stand-in made that move for you."))
    moved_by_plan = Phrase(_("Your plan made that move."))
    moved_by_habit = Phrase(_("That move was played safe for you."))
    moved_by_table = Phrase(_("That move was made for you, as there was nothing to decide."))
    plan_saved = Phrase(_("Your plan is saved."))
    no_leads_to_add = Phrase(_("We have no lead to add to your plan just now."))
    plan_is_for_later = Phrase(_("It is for later turns: the table still waits for this move."))
    chat_posted = Phrase(_("Your message is in the table's chat."))
    you_agree = Phrase(_("You agree to end the game, once everyone else has."))
    you_ended = Phrase(_("Yours was the last vote needed, so the game has ended."))
    you_play_on = Phrase(_("You want to play on, so the game goes on."))
    mail_off = Phrase(
        _("Your game mail is off. You are still in your games, and Settings can turn it on again.")
    )

    failed_sender_check = Phrase(
        _("A reply came that may not be from you: it failed its sender check.")
    )
    from_other_address = Phrase(_("A reply came from %(address)s, which isn't on your account."))
    from_unknown_address = Phrase(_("A reply came from an address that isn't on your account."))
    stranger_asks = Phrase(_("It asks for %(move)s, and nothing has changed yet."))
    send_from_here = Phrase(
        _("Nothing was changed. If it was yours, send it again from this address.")
    )
    revoke_if_not_you = Phrase(_("If it wasn't you, revoke your links in your mail settings."))


class Asked:
    looks_empty = Phrase(
        _("Your reply looks empty. Type your move at the very top, above any quote.")
    )
    sounds_negated = Phrase(
        _("Your reply seems to rule a domino out, or take a move back. Which do you want?")
    )
    sounds_unsure = Phrase(
        _("Your reply sounds unsure, and a move can't be taken back. Which do you want?")
    )
    means_several = Phrase(_("Your reply could mean more than one thing. Which do you want?"))
    no_move_read = Phrase(_("No move could be read in your reply. Put it alone on the first line."))
    nothing_read = Phrase(
        _("We found nothing to do in your reply. Reply “help” to see what you can send.")
    )
    plan_not_alone = Phrase(
        _("Your reply seems to have a plan, among words that we don't understand. Send it alone.")
    )
    meant_for_chat = Phrase(
        _("We can't be sure which of your words were for the whole table, so none was posted.")
    )
    chat_is_private = Phrase(
        _("Your message names a plan or a domino in your hand, and the whole table would see it.")
    )
    which_vote = Phrase(
        _(
            "We couldn't tell for sure whether you want to end the game, so no vote was counted. "
            "Reply with just “yes” to end it, or “no” to play on."
        )
    )


def worded(stored: str | Mapping[str, Any]) -> str:
    """An answer that an earlier release stored has sentences in place of facts."""
    return stored if isinstance(stored, str) else str(Fact.load(stored))


def held_line(dominoes: str, is_pass: bool) -> str:
    """Programs read this line, so its English is fixed."""
    words = (
        gettext("We will pass: %(dominoes)s") if is_pass else gettext("We will play: %(dominoes)s")
    )
    return words % {"dominoes": dominoes}
