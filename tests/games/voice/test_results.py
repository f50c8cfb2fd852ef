import pytest

from games.engine.scoring import Ending
from games.selectors.tables import player_table
from games.services import absence
from games.voice import results
from tests.helpers import dealt_round, play_on, random_round, start_game
from tests.mailboxes import new_mail
from tests.table_pages import Visitor, text_of

pytestmark = pytest.mark.django_db


def everywhere(game, user):
    visitor = Visitor(user, game)
    (mail,) = [each for each in new_mail(user) if each.subject.startswith("Game over")]
    sheet = text_of(visitor.client.get(f"/games/{game.pk}/scores/"))
    return visitor.read(), sheet, " ".join(mail.body.split())


@pytest.mark.parametrize(
    ("reader", "expected"),
    [
        (0, "You agreed with Player 2 to end the game early."),
        (2, "Player 1 and Player 2 agreed to end the game early. A stand-in had your seat"),
    ],
)
def test_an_early_end_names_those_who_agreed(reader, expected):
    game, users = start_game(random_round(3), dealt_round(3, number=2))
    game.seats.filter(user=users[2]).update(kept_by_stand_in=True)
    for user in users[:2]:
        absence.agree_to_end(game.pk, user)
    for words in everywhere(game, users[reader]):
        assert expected in words


def test_one_player_who_ends_it_agrees_with_nobody():
    game, users = start_game(bots=2)
    game.seats.filter(user=users[1]).update(kept_by_stand_in=True)
    absence.agree_to_end(game.pk, users[0])
    summary = player_table(game.pk, users[0].pk).game
    assert results.account(summary, 0) == "You ended the game early. No round had been scored."
    assert results.how_it_ended(summary) == "Player 1 ended the game early."
    assert results.verdict(summary) == "Nobody wins"


def test_every_channel_tells_who_reached_the_target():
    game, users = start_game(ending=Ending(points=25))
    play_on(game)
    winner = game.seats.filter(won=True).first()
    summary = player_table(game.pk, winner.user_id).game
    loser = max(summary.players, key=lambda player: player.score)
    reason = results.how_it_ended(summary, winner.position)
    assert loser.name in reason
    assert results.how_it_ended(summary, loser.position).startswith("You reached 25")
    for words in everywhere(game, users[winner.position]):
        assert reason in words
        assert results.verdict(summary, winner.position) in words
