import re
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest_django.asserts import assertContains, assertNotContains

from games.engine.scoring import Ending, moon_shooter
from games.models import Move, Source
from games.records import read_record
from games.selectors.home import my_game
from games.selectors.recaps import recap
from games.selectors.summaries import ScoreLine
from games.services import absence
from games.web.lobby.chart import BOTTOM, LEFT, RIGHT, TOP, race_chart
from tests.helpers import random_round, start_game, state_of
from tests.table_pages import text_of


def drawn(page):
    return set(re.findall(r'role="img" aria-label="(\d-\d)', page.text))


def test_the_score_sheet_adds_up_and_marks_a_moon(as_user):
    rounds = (random_round(3, seed) for seed in count())
    moon = next(state for state in rounds if moon_shooter(state.taken) is not None)
    second = random_round(3, number=2)
    game, users = start_game(moon, second)

    page = as_user(users[0]).get(f"/games/{game.pk}/scores/")

    assertContains(page, 'aria-label="shot the moon"', count=1)
    assertContains(page, f"{moon.scores[0] + second.scores[0]} <small>+{second.scores[0]}<")
    assertContains(page, "The race to 77")
    shooter = as_user(users[moon_shooter(moon.taken)])
    assertContains(shooter.get("/results/"), f"/games/{game.pk}/rounds/1/")


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(rounds=st.integers(1, 150), step=st.integers(0, 25), target=st.none() | st.integers(1, 1000))
def test_the_chart_stays_inside_its_frame(room, host, rounds, step, target):
    game = my_game(room.pk, host.pk).game
    player = replace(game.players[0], position=0)
    ending = Ending(points=target) if target else Ending(rounds=rounds)
    game = replace(game, ending=ending, players=(player,))
    sheet = [ScoreLine(n, (step,), (n * step + 1,), None) for n in range(1, rounds + 1)]

    chart = race_chart(game, sheet)

    assert all(LEFT <= x <= RIGHT and TOP <= y <= BOTTOM for x, y in chart.lines[0].points)
    assert 1 <= len(chart.rounds) <= 12
    assert 1 <= len(chart.levels) <= 7


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_an_unfinished_round_shows_only_what_was_played(as_user, is_abandoned):
    game, users = start_game(random_round(plays=10), auto_play=False)
    for user in users if is_abandoned else ():
        absence.agree_to_end(game.pk, user)
    client, path = as_user(users[0]), f"/games/{game.pk}/rounds/1/"

    assert drawn(client.get(path)) == {str(play.domino) for play in state_of(game).plays}
    assert client.get(f"{path}replay/?step=52").url == path
    assert read_record(client.get(f"/games/{game.pk}/record/").content).rounds == ()


@pytest.mark.parametrize("plays", [10, None])
def test_only_my_own_automatic_plays_are_labelled(as_user, plays):
    game, users = start_game(random_round(plays=plays), auto_play=False)
    client, path = as_user(users[0]), f"/games/{game.pk}/rounds/1/"
    Move.objects.update(source=Source.PAGE)

    def page():
        return re.sub(r'"csrfmiddlewaretoken" value="\w+"', "", client.get(path).text)

    before = page()
    for source in (Source.AUTOMATIC, Source.PLAN, Source.MAIL):
        Move.objects.exclude(hand__position=0).update(source=source)
        assert page() == before
    Move.objects.update(source=Source.PLAN)
    assertContains(client.get(path), "your plan")
    Move.objects.exclude(hand__position=0).update(source=Source.STAND_IN)
    assertContains(client.get(path), "stand-in")


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_replay_agrees_with_the_engine_at_every_step(players):
    state = random_round(players)
    game, users = start_game(state)
    looked_at = recap(my_game(game.pk, users[0].pk).game, 1, viewer=0)

    assert [hand.passed for hand in looked_at.hands] == list(state.passes)
    assert looked_at.hands[1].received == state.passes[0]
    for step in range(state.play_count + 1):
        then, moment = random_round(players, plays=step), looked_at.after(step)
        assert (moment.hands, moment.taken) == (then.hands, then.taken)
        assert moment.trick == (then.trick if then.trick.plays or not step else then.tricks[-1])


def test_a_finished_round_is_face_up_and_any_step_can_be_asked_for(as_user):
    game, users = start_game(random_round())
    client, path = as_user(users[0]), f"/games/{game.pk}/rounds/1/"

    assertContains(client.get(path), "Passed to Player 2")
    assert "leads 6-0" in text_of(client.get(f"{path}replay/?step=1"))
    assertContains(client.get(f"{path}replay/?step=999"), "That’s the round")
    assertNotContains(client.get(f"{path}replay/?step=junk"), "Trick 1")
    for number in (0, 3, 10**30):
        assert client.get(f"/games/{game.pk}/rounds/{number}/").status_code == 404


def test_the_record_holds_the_finished_rounds(as_user):
    state = random_round()
    game, users = start_game(state)

    download = as_user(users[0]).get(f"/games/{game.pk}/record/")

    assert "attachment" in download["Content-Disposition"]
    assert read_record(download.content).rounds == (state,)
