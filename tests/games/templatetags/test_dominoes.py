import re

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine.dominoes import FULL_SET, Domino
from games.engine.tricks import Play, Trick
from games.templatetags.dominoes import domino, flower, spoken_name, whole_names
from games.templatetags.looks import SUIT_COLOURS
from unlucky7s.assets import STATIC_DIR


@pytest.mark.parametrize("tile", FULL_SET, ids=str)
def test_a_domino_has_its_pips_numerals_and_price(tile):
    drawn = domino(tile)
    ends = re.findall(r'<g class="n(\d)"><path d="([^"]*)"/><text[^>]*>(\d)<', drawn)
    assert [(int(colour), pips.count("M"), int(numeral)) for colour, pips, numeral in ends] == [
        (tile.suit,) * 3,
        (tile.value,) * 3,
    ]
    assert re.findall(r">\+(\d)<", drawn) == ([str(tile.points)] if tile.points else [])


def test_a_domino_is_named_for_screen_readers():
    assert [spoken_name(Domino.parse(name)) for name in ("9-3", "7-0", "9-7")] == [
        "9-3",
        "7-0, 1 point",
        "9-7, the big sister, 9 points",
    ]


def test_a_row_takes_written_dominoes():
    row = Template('{% load dominoes %}{% dominoes "3-9 6-0" "small" %}').render(Context())
    assert re.findall(r'aria-label="([^"]*)"', row) == ["9-3", "6-0"]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_flower_has_the_viewer_at_the_bottom_and_runs_clockwise(players):
    names = [f"P{seat}" for seat in range(players)]
    drawn = flower(Trick(1, (Play(2, Domino(6, 0)),)), names, viewer=1)
    places = re.findall(r'<li class="at-(\d+)[^>]*><span class="who"[^>]*>(\w+)', drawn)
    assert places[0][1] == "P2"
    by_angle = [name for _, name in sorted(places, key=lambda place: int(place[0]))]
    assert by_angle == names[1:] + names[:1]


def test_a_flower_marks_the_best_of_the_led_suit():
    plays = (Play(0, Domino(4, 1)), Play(1, Domino(4, 3)), Play(2, Domino(9, 9)))
    assert re.findall(r'best"><span class="who"[^>]*>(\w)', flower(Trick(2, plays), "abc")) == ["b"]


def test_names_in_a_flower_stay_text():
    assert "<b>" not in flower(Trick(1), ["<b>", "North", "East"])


def test_mail_and_pages_give_each_suit_the_same_colour():
    sheet = (STATIC_DIR / "css/dominoes.css").read_text()
    assert tuple(re.findall(r"rect\.n\d \{ color: (#\w+)", sheet)) == SUIT_COLOURS


@pytest.mark.parametrize("tile", FULL_SET, ids=str)
def test_a_mailed_domino_has_its_pips_in_cells_that_outlook_draws(tile):
    drawn = render_to_string("mail/parts/tile.html", {"tile": tile})
    suit, _, value = re.findall(r"<td.*?</td>", drawn)
    assert (suit.count("•"), value.count("•")) == tile
    assert f'bgcolor="{SUIT_COLOURS[tile.suit]}"' in suit
    assert not re.search("<svg|<img|background", drawn)


@pytest.mark.parametrize(
    ("markup", "names"),
    [
        ("<p>Play 9-3, or 8-7.</p>", ["9-3", "8-7"]),
        ('<input value="9-3"><textarea>Keep 9-3</textarea>', []),
        ("<p>2027-1-3, 19-3, 9-30 and /9-3/</p>", []),
    ],
)
def test_only_names_in_running_text_are_kept_whole(markup, names):
    assert re.findall('<span class="whole">(.*?)</span>', whole_names(SafeString(markup))) == names
