"""Who won, and how the game came to end. `viewer` is the reader's seat, if they have one."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.selectors.summaries import GameSummary, Player
from games.voice.words import listed


def game_over() -> str:
    return _("The game is over")


def verdict(game: GameSummary, viewer: int | None = None) -> str:
    is_mine, others, names = _among(game.winners, viewer)
    if is_mine:
        return _("You share the win with %(names)s") % names if others else _("You win")
    if not others:
        return _("Nobody wins")
    return (_("%(names)s wins") if others == 1 else _("%(names)s share the win")) % names


def account(game: GameSummary, viewer: int | None = None) -> str:
    """The sentences that go under the verdict."""
    if game.winners:
        score = _("The lowest score was %(score)d.") % {"score": game.winners[0].score}
    else:
        score = _("No round had been scored.")
    return f"{how_it_ended(game, viewer)} {score}"


def how_it_ended(game: GameSummary, viewer: int | None = None) -> str:
    match game.end_reason:
        case Game.EndReason.POINTS:
            return _reached(game, viewer)
        case Game.EndReason.ROUNDS:
            return ngettext(
                "The game ended after %(count)d round.",
                "The game ended after %(count)d rounds.",
                game.round_number,
            ) % {"count": game.round_number}
        case Game.EndReason.TIME:
            return _("Time ran out.")
    ended = _ended_early(game, viewer)
    me = None if viewer is None else game.players[viewer]
    if me and me.has_stand_in and not me.agrees_to_end:
        why = _("A stand-in had your seat, so your vote was not needed.")
        return f"{ended} {why}"
    return ended


def final_scores(game: GameSummary) -> str:
    return ", ".join(f"{player.name} {player.score}" for player in game.players)


def _reached(game: GameSummary, viewer: int | None) -> str:
    target = game.ending.points or 0
    is_mine, others, names = _among([each for each in game.players if each.score >= target], viewer)
    facts = {**names, "points": target}
    if is_mine and others:
        return _("You reached %(points)d, and so did %(names)s.") % facts
    if is_mine:
        return _("You reached %(points)d.") % facts
    return (
        ngettext("%(names)s reached %(points)d.", "%(names)s reached %(points)d.", others) % facts
    )


def _ended_early(game: GameSummary, viewer: int | None) -> str:
    """Names those who agreed, since a player whose seat a stand-in kept may not have."""
    is_mine, others, names = _among([each for each in game.players if each.agrees_to_end], viewer)
    if is_mine and others:
        return _("You agreed with %(names)s to end the game early.") % names
    if is_mine:
        return _("You ended the game early.")
    if others == 1:
        return _("%(names)s ended the game early.") % names
    if others:
        return _("%(names)s agreed to end the game early.") % names
    return _("The game was ended early.")


def _among(players: Sequence[Player], viewer: int | None) -> tuple[bool, int, dict[str, str]]:
    """Whether the reader is one of them, how many others are, and those others' names."""
    others = [player.name for player in players if player.position != viewer]
    return len(others) < len(players), len(others), {"names": listed(others)}
