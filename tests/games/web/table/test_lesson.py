"""The lesson, followed by its links as a visitor with no account and no JavaScript would."""

import html
import re

import pytest

from games.bots.teaching import lesson
from games.engine.dominoes import POINTS_PER_ROUND, points_in, read_dominoes
from tests.helpers import make_user
from tests.table_pages import text_of

TAUGHT = ["6-5", "3-0", "9-7", "7-2"]


def follow(client, page, label):
    links = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    [link] = [href for href, inside in links if re.search(rf'(^|"){label}', inside)]
    return client.get(f"/lesson/{html.unescape(link)}")


def walk(client, plays):
    pages = [client.get("/lesson/")]
    for domino in plays:
        pages.append(follow(client, pages[-1], domino))
        pages.append(follow(client, pages[-1], "Next trick"))
    return pages


def test_the_deal_holds_every_point_and_no_domino_twice():
    dealt = [domino for hand in lesson.HANDS for domino in hand]
    assert (len(set(dealt)), points_in(dealt)) == (len(dealt), POINTS_PER_ROUND)


@pytest.mark.parametrize(("choice", "scores"), [("7-7", (3, 20, 2, 0)), ("7-0", (25, 0, 25, 25))])
def test_the_engine_plays_it_to_either_end(choice, scores):
    state = lesson.after(read_dominoes(" ".join([*TAUGHT, choice])))
    assert (state.turn, state.scores) == (None, scores)


@pytest.mark.parametrize(
    ("choice", "ending"), [("7-7", "You stopped the moon!"), ("7-0", "West shot the moon")]
)
def test_each_idea_comes_when_it_happens_and_nothing_is_stored(client, choice, ending):
    """With no database fixture, any query fails."""
    pages = walk(client, [*TAUGHT, choice])
    texts = [text_of(page) for page in pages]
    ideas = ["is its suit", "points are bad", "sloughing", "breaks 7s", "ducking", "the moon"]
    firsts = [next(at for at, text in enumerate(texts) if idea in text) for idea in ideas]
    assert firsts == [0, 2, 4, 5, 7, 8]
    assert ["7s broken" in text for text in texts] == [False] * 5 + [True] * 6
    assert ending in texts[-1]
    assert 'href="/accounts/signup/?next=/games/new/">Play with friends' in pages[-1].text
    assert not client.cookies


@pytest.mark.parametrize(
    ("moves", "tap", "why"),
    [
        (0, "9-7", "You must follow suit: 6s were led. The suit of 9-7 is its higher end, 9."),
        (1, "7-0", "A 7 can't be led until 7s are broken."),
        (1, "9-7", "if nobody beats 9-7, her points are yours"),
        (2, "7-7", "a 7 gives away just one point"),
        (3, "7-7", "it beats 7-5"),
        (3, "7-0", "That ducks too"),
    ],
)
def test_a_wrong_tap_is_explained_and_can_be_mended(client, moves, tap, why):
    page = follow(client, walk(client, TAUGHT[:moves])[-1], tap)
    assert why in text_of(page)
    assert "Next trick" in text_of(follow(client, page, TAUGHT[moves]))


@pytest.mark.parametrize(
    ("query", "move"),
    [
        ("played=junk&domino=%3Cb%3E", 1),
        ("domino=1-1", 1),
        ("played=6-5+6-5+6-5", 2),
        ("played=6-5+3-0+9-7+7-2+9-9&domino=6-5", 5),
    ],
)
def test_a_mangled_address_goes_as_far_as_it_makes_sense(client, query, move):
    assert f"Move {move} of 5" in text_of(client.get(f"/lesson/?{query}"))


def test_a_newcomer_is_offered_it_and_a_player_goes_on_to_a_new_game(client, db):
    for url in ("/", "/rules/"):
        assert 'href="/lesson/"' in client.get(url).text
    client.force_login(make_user())
    assert 'href="/lesson/"' in client.get("/").text
    assert 'href="/games/new/">Play with friends' in walk(client, [*TAUGHT, "7-7"])[-1].text
