"""What happened since the player last looked: the tricks, and a line that sums them up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString

from games.engine.tricks import Trick
from games.models import Source
from games.selectors.tables import Mark, RoundStory, TableView, news_since
from games.templatetags.dominoes import domino
from games.web.table.drawing import PLAYED_BY
from games.web.table.links import round_link
from games.wording import counted, listed

_MOST_NAMED = 3


@dataclass(frozen=True)
class Chapter:
    """What is new in one round. `outcome` is set once the round is over."""

    number: int
    rows: SafeString
    outcome: str
    link: str


@dataclass(frozen=True)
class News:
    """With no `chapters`, the headline recalls the last thing that happened."""

    headline: str
    chapters: tuple[Chapter, ...] = ()
    skips_rounds: bool = False

    @property
    def ends_a_round(self) -> bool:
        return any(chapter.outcome for chapter in self.chapters)


def gather_news(table: TableView, since: Mark, names: Sequence[str]) -> News:
    players, viewer = len(names), table.viewer
    news = news_since(table, since)
    sentences, chapters = [], []
    for story, tricks in news:
        # The open trick is on the felt already.
        finished = [trick for trick in tricks if len(trick.plays) == players]
        if story.scores:
            sentences.append(_round_headline(story, story.scores, names, viewer))
        elif finished:
            sentences.append(_tricks_headline(finished, names))
        if finished:
            rows = SafeString("".join(_row(trick, story, names) for trick in finished))
            link = round_link(table.game.id, story.number)
            chapters.append(Chapter(story.number, rows, _outcome(story, names), link))
    sentences = sentences or [_last_event(table, names)]
    if news and viewer is not None and not news[-1][0].scores:
        sentences.append(_played_for(news[-1][0], since, viewer))
    return News(
        " ".join(filter(None, sentences)), tuple(chapters), since.round < table.story.number - 1
    )


def taken_by(trick: Trick, names: Sequence[str]) -> str:
    prize = counted(trick.points, "point") if trick.points else "it"
    return f"{names[trick.best.seat]} took {prize}"


def _last_event(table: TableView, names: Sequence[str]) -> str:
    view = table.round
    if view.tricks:
        return _tricks_headline(view.tricks[-1:], names)
    if not view.pass_distance:
        return "This round has no pass."
    if view.is_passing:
        return f"Round {view.round_number} is dealt, and starts with a pass."
    if not table.me:
        return "Everyone has passed."
    own = table.me.view
    who = "A stand-in" if own.seat in table.story.stand_in_passes else "You"
    return f"{who} passed {listed(own.passed)}. You got {listed(own.received)}."


def _tricks_headline(tricks: Sequence[Trick], names: Sequence[str]) -> str:
    if len(tricks) == 1:
        points = counted(tricks[0].points, "point") if tricks[0].points else "no points"
        return f"{names[tricks[0].best.seat]} took the last trick, with {points}."
    taken: Counter[int] = Counter()
    for trick in tricks:
        taken[trick.best.seat] += trick.points
    takers = [
        f"{names[seat]} took {counted(points, 'point')}"
        for seat, points in taken.most_common()
        if points
    ]
    return f"{len(tricks)} tricks went by: {', '.join(takers) or 'no points in them'}."


def _round_headline(
    story: RoundStory, scores: Sequence[int], names: Sequence[str], viewer: int | None
) -> str:
    if story.moon_shooter is not None:
        return f"{names[story.moon_shooter]} shot the moon in round {story.number}!"
    if viewer is None:
        return f"Round {story.number} is over."
    cost = counted(scores[viewer], "point") if scores[viewer] else "nothing"
    return f"Round {story.number} is over, and cost you {cost}."


def _played_for(story: RoundStory, since: Mark, viewer: int) -> str:
    new = story.plays[since.plays :] if since.round == story.number else story.plays
    tiles = [tile for seat, tile in new if seat == viewer and tile in story.played_for]
    if not tiles:
        return ""
    what = listed(tiles) if len(tiles) <= _MOST_NAMED else f"{len(tiles)} dominoes"
    sources = {story.played_for[tile] for tile in tiles}
    if sources == {Source.PLAN}:
        return f"Your plan played {what}."
    if sources == {Source.STAND_IN}:
        return f"A stand-in played {what} for you."
    return f"Played for you: {what}."


def _outcome(story: RoundStory, names: Sequence[str]) -> str:
    if not story.scores:
        return ""
    if story.moon_shooter is not None:
        return f"{names[story.moon_shooter]} shot the moon, so everyone else adds 25."
    return " · ".join(f"{name} +{score}" for name, score in zip(names, story.scores, strict=True))


def _row(trick: Trick, story: RoundStory, names: Sequence[str]) -> str:
    plays, best = [], trick.best.seat
    for seat, tile in trick.plays:
        source = story.played_for.get(tile)
        note = f"<i>{PLAYED_BY[source]}</i>" if source else ""
        kind = ' class="best"' if seat == best else ""
        name = f'<span dir="auto">{escape(names[seat])}</span>'
        plays.append(f"<li{kind}>{name}{domino(tile)}{note}</li>")
    kind = ' class="costly"' if trick.points else ""
    return (
        f"<li><p{kind}><b>Trick {trick.number}</b> {escape(taken_by(trick, names))}</p>"
        f'<ol class="plays">{"".join(plays)}</ol></li>'
    )
