import pytest

from games.bots.teaching.drawbacks import Drawback
from games.bots.teaching.reasons import Why
from games.bots.teaching.review import Mistake
from games.engine.dominoes import BIG_SISTER
from games.engine.scoring import Ending
from games.models import Review, Seat
from games.services import reviews
from games.services.thinking import think_next
from tests.blunders import PLAY, SEAT, STATE, after_the_blunder
from tests.helpers import start_game
from tests.table_pages import Visitor, forms_of, text_of


def only_the_blunder(choice):
    if choice.play != PLAY:
        return None
    why = Why.DUCKS.of(best=choice.view.trick.best.domino)
    against = Drawback.OWN_SISTER.of(sister=BIG_SISTER)
    return Mistake(PLAY, choice.played, min(choice.view.legal), 8.6, why, against)


@pytest.fixture
def table(db, monkeypatch):
    monkeypatch.setattr(reviews, "judge", only_the_blunder)
    game, users = after_the_blunder()
    return game, users, f"/games/{game.pk}/rounds/1/"


def ask(visitor, url):
    form = forms_of(visitor.client.get(f"{url}review/")).get("ask-review")
    return visitor.send(form) if form else None


def reviewed(visitor, url):
    ask(visitor, url)
    while think_next():
        pass
    return visitor.client.get(f"{url}review/")


def test_it_is_offered_when_a_round_ends_and_on_the_rounds_pages(table):
    game, users, url = table
    visitor = Visitor(users[SEAT], game)
    for page in (visitor.url, url, f"{url}replay/", f"{url}review/"):
        assert forms_of(visitor.client.get(page))["ask-review"].action == f"{url}review/"
    assert not Review.objects.exists()


def test_it_is_offered_with_the_result(db):
    game, users = start_game(STATE, ending=Ending(rounds=1))
    assert Visitor(users[0], game).form("ask-review").action.endswith("/rounds/1/review/")


def test_it_is_not_offered_for_an_open_round_or_someone_elses(table):
    game, users, url = table
    visitor = Visitor(users[SEAT], game)
    stale = visitor.form("ask-review")
    Seat.objects.filter(user=users[SEAT]).update(joined_round=2)
    for page in (visitor.url, url, f"{url}review/", f"{visitor.url}rounds/2/review/"):
        assert "ask-review" not in forms_of(visitor.client.get(page, follow=True))
    assert "before you took this seat" in visitor.send(stale).text


def test_it_shows_its_progress_and_then_the_play_the_better_one_and_why(table):
    game, users, url = table
    visitor = Visitor(users[SEAT], game)
    assert "Starting…" in ask(visitor, url).text
    think_next()
    waiting = visitor.client.get(f"{url}review/")
    assert "Choices looked at: 1 of" in waiting.text
    assert 'http-equiv="refresh"' in waiting.text
    text = text_of(page := reviewed(visitor, url))
    assert "You played 9-7. Nothing in the trick beat the big sister" in text
    assert "would have saved about 9 points. It stays under the 9-" in text
    assert f"{url}replay/?step={PLAY}" in page.text
    assert 'http-equiv="refresh"' not in page.text


def test_it_is_marked_in_the_replay_for_its_player_alone(table):
    game, users, url = table
    visitor, other = Visitor(users[SEAT], game), Visitor(users[SEAT - 1], game)
    reviewed(visitor, url)
    assert "would have saved" in visitor.client.get(f"{url}replay/?step={PLAY}").text
    assert "would have saved" not in visitor.client.get(f"{url}replay/?step={PLAY + 1}").text
    assert "9-7 in trick" in text_of(visitor.client.get(url))
    for page in (url, f"{url}replay/?step={PLAY}", f"{url}review/"):
        assert "ask-review" in forms_of(response := other.client.get(page))
        assert "would have saved" not in response.text


def test_a_sound_round_is_said_to_be_one(table):
    game, users, url = table
    assert "Nothing to regret" in reviewed(Visitor(users[SEAT - 1], game), url).text
