"""The story of a finished game. `viewer` is the reader's seat, if they have one."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.selectors.summaries import GameSummary, Player, ScoreLine
from games.selectors.tables import RoundStory

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def places(game: GameSummary) -> list[tuple[int, Player]]:
    """Best first. Equal scores share a place."""
    ranked = sorted(game.players, key=lambda player: player.score)
    return [(1 + sum(total < each.score for total in game.totals), each) for each in ranked]


def turning_point(
    game: GameSummary, sheet: Sequence[ScoreLine], last: RoundStory, viewer: int | None = None
) -> str:
    """The round from which a winner was never behind, or a lone round's costliest trick."""
    if not game.winners:
        return ""
    if len(sheet) == 1:
        return _of_one_round(game, sheet[0], last, viewer)
    winner = max(game.winners, key=lambda each: _last_behind(sheet, each))
    is_mine, name = winner.position == viewer, {"name": winner.name}
    if not (behind := _last_behind(sheet, winner)):
        if not _played(winner, 1):
            return ""
        if is_mine:
            return _("You had the lowest score after every round.")
        return _("%(name)s had the lowest score after every round.") % name
    before, turn = sheet[behind - 1], sheet[behind]
    leader = game.players[before.totals.index(min(before.totals))]
    sentences = [
        _("The game turned in round %(round)d.") % {"round": turn.number},
        _moon(game, turn, viewer) or _took(leader, turn.scores[leader.position], turn, viewer),
    ]
    if turn is sheet[-1]:
        told = _("That won it for you.") if is_mine else _("That won it for %(name)s.")
    else:
        told = (
            _("You were never behind again.") if is_mine else _("%(name)s was never behind again.")
        )
    return " ".join(filter(None, (*sentences, told % name)))


def to_share(game: GameSummary, sheet: Sequence[ScoreLine], last: RoundStory) -> list[str]:
    """Lines for a group chat, which read the same whoever pastes them."""
    if not game.winners:
        return []
    return [
        _("%(game)s · Unlucky 7s, where fewest points wins") % {"game": game.name},
        *(
            f"{_MEDALS.get(place, f'{place}.')} {each.name} {each.score}"
            for place, each in places(game)
        ),
        *filter(None, [turning_point(game, sheet, last)]),
    ]


def _last_behind(sheet: Sequence[ScoreLine], player: Player) -> int:
    behind = (line.number for line in sheet if line.totals[player.position] > min(line.totals))
    return max(behind, default=0)


def _of_one_round(game: GameSummary, line: ScoreLine, last: RoundStory, viewer: int | None) -> str:
    if line.moon_shooter is not None:
        return _moon(game, line, viewer)
    if last.number != line.number:
        return ""
    trick = max(last.tricks, key=lambda each: each.points)
    taken = _took(game.players[trick.best.seat], trick.points, line, viewer)
    turned = _("The game turned on trick %(number)d.") % {"number": trick.number}
    return f"{turned} {taken}".strip()


def _moon(game: GameSummary, line: ScoreLine, viewer: int | None) -> str:
    if line.moon_shooter is None:
        return ""
    if not _played(shooter := game.players[line.moon_shooter], line.number):
        return _("The moon was shot.")
    if shooter.position == viewer:
        return _("You shot the moon.")
    return _("%(name)s shot the moon.") % {"name": shooter.name}


def _took(player: Player, points: int, line: ScoreLine, viewer: int | None) -> str:
    if not _played(player, line.number):
        return ""
    if player.position == viewer:
        words = ngettext("You took %(count)d point.", "You took %(count)d points.", points)
    else:
        words = ngettext(
            "%(name)s took %(count)d point.", "%(name)s took %(count)d points.", points
        )
    return words % {"name": player.name, "count": points}


def _played(player: Player, round_number: int) -> bool:
    """Whoever took over a seat isn't named for what it did before."""
    return player.joined <= (round_number, 0)
