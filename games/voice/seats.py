"""Who is at the table: nudges, absence, a pause, a vote to end, and seats that change hands."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.selectors.reach import Reach
from games.selectors.summaries import PATIENCE, GameSummary, Player
from games.voice.announcements import Announcement
from games.voice.times import when
from games.voice.words import listed


def nudge_result(reach: Reach) -> str:
    return {
        Reach.AT_ONCE: _("Your nudge is on its way."),
        Reach.AFTER_QUIET_HOURS: _("Your nudge will go when their quiet hours are over."),
        Reach.BY_DIGEST: _("They get one mail a day, and the next will say that it is their move."),
        Reach.NO_MAIL_SERVER: _("This site sends no mail, so you’ll have to tell them yourself."),
        Reach.NEVER: _("No mail reaches them from here, so you’ll have to tell them yourself."),
    }[reach]


def in_favour(game: GameSummary, reader: Player) -> str:
    others = [each.name for each in game.players if each.agrees_to_end and each != reader]
    details = {"names": listed(others)}
    if not reader.agrees_to_end:
        return (
            ngettext(
                "%(names)s would like to end the game now.",
                "%(names)s would like to end the game now.",
                len(others),
            )
            % details
        )
    if others:
        return _("You and %(names)s would like to end the game now.") % {"names": ", ".join(others)}
    return _("You would like to end the game now.")


def what_ends_it(game: GameSummary, reader: Player) -> str:
    """Who has yet to agree, and who isn't asked."""
    others = [each.name for each in game.yet_to_agree if each != reader]
    details = {"names": listed(others)}
    if not others:
        needed = _("If you agree, it ends at once.")
    elif reader in game.yet_to_agree:
        needed = ngettext(
            "It ends if you agree, and %(names)s does too.",
            "It ends if you agree, and %(names)s do too.",
            len(others),
        )
    else:
        needed = ngettext(
            "It ends if %(names)s agrees.", "It ends if %(names)s agree.", len(others)
        )
    return " ".join(filter(None, (needed % details, _not_asked(game, reader))))


def _not_asked(game: GameSummary, reader: Player) -> str:
    absent = [each for each in game.players if not each.has_vote and not each.is_computer]
    if reader in absent:
        return _("While a stand-in has your seat, the others needn’t wait for your answer.")
    if not absent:
        return ""
    return ngettext(
        "%(names)s has no vote while a stand-in has their seat.",
        "%(names)s have no vote while stand-ins have their seats.",
        len(absent),
    ) % {"names": listed(each.name for each in absent)}


def as_of_round(game: GameSummary, number: int) -> GameSummary:
    """The same game, with no name put to a round that someone else began in that seat."""

    def then(player: Player) -> Player:
        if player.joined <= (number, 0):
            return player
        return replace(player, name=_("%(name)s’s seat") % {"name": player.name})

    return replace(game, players=tuple(map(then, game.players)))


def why_paused(game: GameSummary, reader: Player) -> str:
    if game.paused_for_absence or not game.paused_at:
        return str(Announcement.paused_for_absence())
    if game.can_resume(reader, timezone.now()):
        return _("The game is paused.")
    return _("The game is paused. The host can resume it, and from %(time)s so can anyone.") % {
        "time": when(game.paused_at + PATIENCE)
    }
