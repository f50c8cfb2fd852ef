"""The table as it stood after each recent play, so that a page can land them one at a time."""

from collections.abc import Iterator
from dataclasses import replace

from games.engine.tricks import Trick
from games.engine.views import PublicView
from games.selectors.tables import Mark, RoundStory, TableView, news_since

# A round can end in a long run of forced tricks, and only its two ends are worth the wait.
_FIRST_TRICKS, _LAST_TRICKS = 2, 2


def landings(table: TableView, shown: Mark) -> list[TableView]:
    """One for each play after `shown`, all alike however the play was made.

    One that finishes a trick still has it open, with its points not yet taken.
    """
    tricks = [(story, trick) for story, new in news_since(table, shown) for trick in new]
    del tricks[_FIRST_TRICKS:-_LAST_TRICKS]
    return [each for story, trick in tricks for each in _plays_of(table, story, trick, shown)]


def _plays_of(
    table: TableView, story: RoundStory, trick: Trick, shown: Mark
) -> Iterator[TableView]:
    players = table.round.players
    earlier = story.tricks[: trick.number - 1]
    added = story.scores or (0,) * players
    totals = tuple(total - score for total, score in zip(table.game.totals, added, strict=True))
    for count, play in enumerate(trick.plays, start=1):
        if Mark(story.number, len(earlier) * players + count) <= shown:
            continue
        so_far = Trick(trick.number, trick.plays[:count])
        view = PublicView(
            round_number=story.number,
            totals=totals,
            ending=table.round.ending,
            tricks=earlier,
            trick=so_far,
            awaited=((play.seat + 1) % players,) if count < players else (),
            sevens_broken=any(each.points for each in (*earlier, so_far)),
            rules=table.round.rules,
        )
        seated = tuple(
            replace(each, score=totals[each.position], is_awaited=each.position in view.awaited)
            for each in table.game.players
        )
        yield replace(table, game=replace(table.game, players=seated), round=view, story=story)
