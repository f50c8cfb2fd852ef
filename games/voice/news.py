"""What has happened in the play. `names` is in seat order, and `viewer` is the reader's seat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.tricks import Trick
from games.selectors.summaries import score_sheet
from games.selectors.tables import Mark, RoundStory, TableView, news_since
from games.voice import played_for
from games.voice.words import listed


@dataclass(frozen=True)
class RoundNews:
    """`tricks` are the newly finished ones. `outcome` and `added` are set once it is over."""

    story: RoundStory
    tricks: tuple[Trick, ...]
    outcome: str
    added: str


@dataclass(frozen=True)
class Recap:
    """The last two rounds are told trick by trick, and of any before them only `earlier`."""

    since: Mark
    earlier: tuple[str, ...]
    rounds: tuple[RoundNews, ...]
    skips_rounds: bool


def recap(table: TableView, since: Mark) -> Recap:
    names, viewer = table.names, table.viewer
    skipped = range(since.round, table.story.number - 1)
    return Recap(
        since=since,
        earlier=tuple(
            moon_shot(line.moon_shooter, line.number, names, viewer)
            for line in (score_sheet(table.game.id) if skipped else ())
            if line.number in skipped and line.moon_shooter is not None
        ),
        rounds=tuple(
            RoundNews(
                story,
                tuple(trick for trick in tricks if len(trick.plays) == len(names)),
                round_outcome(story, names, viewer),
                points_added(story, names),
            )
            for story, tricks in news_since(table, since)
        ),
        skips_rounds=bool(skipped),
    )


def in_brief(table: TableView, news: Recap) -> str:
    """With nothing new, this recalls the last thing that happened."""
    names, viewer = table.names, table.viewer
    told = [
        each.outcome or _tricks_in_brief(each.tricks, names, viewer)
        for each in news.rounds
        if each.outcome or each.tricks
    ]
    sentences = [*news.earlier, *(told or [_last_event(table)])]
    if news.rounds and viewer is not None and not news.rounds[-1].outcome:
        sentences.append(played_for.my_plays(news.rounds[-1].story, news.since, viewer))
    return " ".join(filter(None, sentences))


def in_full(table: TableView, news: Recap) -> list[str]:
    """A paragraph for each thing that happened, short of the open trick."""
    names, viewer, rounds = table.names, table.viewer, list(news.rounds)
    # A stand-in may have passed in a round that has no trick yet.
    if not any(each.story is table.story for each in rounds):
        rounds.append(RoundNews(table.story, (), "", ""))
    lines = list(news.earlier)
    for each in rounds:
        if news.since <= (each.story.number, 0):
            lines.append(played_for.passes(each.story, names, viewer))
        lines += [
            _("Trick %(number)d: %(plays)s. %(outcome)s.")
            % {
                "number": trick.number,
                "plays": _plays(trick, each.story, names),
                "outcome": taken_by(trick, names, viewer),
            }
            for trick in each.tricks
        ]
        lines.append(each.outcome and f"{each.outcome} {each.added}")
    return list(filter(None, lines))


def open_trick(table: TableView) -> str:
    trick = table.round.trick
    if not trick.plays:
        return ""
    facts = {"plays": _plays(trick, table.story, table.names), "domino": trick.best.domino}
    if not trick.points:
        return _("%(plays)s. %(domino)s is highest.") % facts
    return ngettext(
        "%(plays)s. %(domino)s is highest, with %(count)d point in the trick.",
        "%(plays)s. %(domino)s is highest, with %(count)d points in the trick.",
        trick.points,
    ) % {**facts, "count": trick.points}


def my_pass(table: TableView) -> str:
    if not table.me or not (view := table.me.view).passed:
        return ""
    players, by_stand_in = table.game.players, view.seat in table.story.stand_in_passes
    if view.is_passing and by_stand_in:
        words = _("A stand-in chose %(passed)s for you to pass to %(taker)s.")
    elif view.is_passing:
        words = _("You’re passing %(passed)s to %(taker)s.")
    elif by_stand_in:
        words = _("A stand-in passed %(passed)s to %(taker)s. You got %(got)s from %(giver)s.")
    else:
        words = _("You passed %(passed)s to %(taker)s, and got %(got)s from %(giver)s.")
    return words % {
        "passed": listed(view.passed),
        "got": listed(view.received),
        "taker": players[view.passes_to].name,
        "giver": players[view.receives_from].name,
    }


def taken_by(trick: Trick, names: Sequence[str], viewer: int | None = None) -> str:
    seat = trick.best.seat
    if trick.points:
        return _took(seat, trick.points, names, viewer)
    return _("You took it") if seat == viewer else _("%(name)s took it") % {"name": names[seat]}


def moon_shot(shooter: int, round_number: int, names: Sequence[str], viewer: int | None) -> str:
    facts = {"name": names[shooter], "round": round_number}
    if shooter == viewer:
        return _("You shot the moon in round %(round)d!") % facts
    return _("%(name)s shot the moon in round %(round)d!") % facts


def round_outcome(story: RoundStory, names: Sequence[str], viewer: int | None) -> str:
    if not story.scores:
        return ""
    if story.moon_shooter is not None:
        return moon_shot(story.moon_shooter, story.number, names, viewer)
    if viewer is None:
        return _("Round %(round)d is over.") % {"round": story.number}
    if not (cost := story.scores[viewer]):
        return _("Round %(round)d is over, and cost you nothing.") % {"round": story.number}
    return ngettext(
        "Round %(round)d is over, and cost you %(count)d point.",
        "Round %(round)d is over, and cost you %(count)d points.",
        cost,
    ) % {"round": story.number, "count": cost}


def points_added(story: RoundStory, names: Sequence[str]) -> str:
    if not story.scores:
        return ""
    scores = zip(names, story.scores, strict=True)
    return ", ".join(f"{name} {score:+d}" for name, score in scores) + "."


def _took(seat: int, points: int, names: Sequence[str], viewer: int | None) -> str:
    if seat == viewer:
        words = ngettext("You took %(count)d point", "You took %(count)d points", points)
    else:
        words = ngettext("%(name)s took %(count)d point", "%(name)s took %(count)d points", points)
    return words % {"name": names[seat], "count": points}


def _plays(trick: Trick, story: RoundStory, names: Sequence[str]) -> str:
    told = []
    for seat, tile in trick.plays:
        note = played_for.label(story.played_for.get(tile, ""))
        told.append(f"{names[seat]} {tile} ({note})" if note else f"{names[seat]} {tile}")
    return ", ".join(told)


def _last_event(table: TableView) -> str:
    view = table.round
    if view.tricks:
        return _last_trick(view.tricks[-1], table.names, table.viewer)
    if not view.pass_distance:
        return _("This round has no pass.")
    if view.is_passing:
        return _("Round %(round)d is dealt, and starts with a pass.") % {"round": view.round_number}
    return my_pass(table) or _("Everyone has passed.")


def _last_trick(trick: Trick, names: Sequence[str], viewer: int | None) -> str:
    seat, points = trick.best.seat, trick.points
    if seat == viewer and points:
        words = ngettext(
            "You took the last trick, with %(count)d point.",
            "You took the last trick, with %(count)d points.",
            points,
        )
    elif points:
        words = ngettext(
            "%(name)s took the last trick, with %(count)d point.",
            "%(name)s took the last trick, with %(count)d points.",
            points,
        )
    elif seat == viewer:
        words = _("You took the last trick, with no points.")
    else:
        words = _("%(name)s took the last trick, with no points.")
    return words % {"name": names[seat], "count": points}


def _tricks_in_brief(tricks: Sequence[Trick], names: Sequence[str], viewer: int | None) -> str:
    if (count := len(tricks)) == 1:
        return _last_trick(tricks[0], names, viewer)
    taken: Counter[int] = Counter()
    for trick in tricks:
        taken[trick.best.seat] += trick.points
    takers = [_took(seat, points, names, viewer) for seat, points in taken.most_common() if points]
    if not takers:
        return ngettext(
            "%(count)d trick went by, with no points in it.",
            "%(count)d tricks went by, with no points in them.",
            count,
        ) % {"count": count}
    return ngettext(
        "%(count)d trick went by: %(takers)s.", "%(count)d tricks went by: %(takers)s.", count
    ) % {"count": count, "takers": ", ".join(takers)}
