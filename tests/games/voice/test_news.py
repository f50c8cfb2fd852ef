import pytest
from django.utils import translation

from games.engine.scoring import Ending
from games.models import Round, Seat
from games.voice.words import per_language
from tests.helpers import dealt_round, random_round, start_game
from tests.mailboxes import only_mail
from tests.table_pages import Visitor


@pytest.mark.django_db
@pytest.mark.parametrize(("last_seen", "is_told"), [(1, True), (2, False)])
def test_a_moon_in_an_earlier_missed_round_is_told(last_seen, is_told):
    rounds = [random_round(seed=number, number=number) for number in (1, 2)]
    game, users = start_game(*rounds, dealt_round(number=3), ending=Ending(rounds=5))
    Round.objects.filter(number=1).update(taken=[0, 25, 0, 0])
    Seat.objects.update(seen_round=last_seen, seen_plays=3, moved_round=last_seen, moved_plays=3)
    for words in (Visitor(users[0], game).read(), only_mail(users[0]).body):
        assert ("Player 2 shot the moon in round 1!" in words) == is_told
    assert ("You shot the moon in round 1!" in Visitor(users[1], game).read()) == is_told


def test_what_is_kept_is_kept_for_each_language():
    calls = []

    @per_language
    def yes():
        calls.append(translation.get_language())
        return translation.gettext("Yes")

    answers = []
    for language in ("en", "de", "en"):
        with translation.override(language):
            answers.append(yes())
    assert (answers, calls) == (["Yes", "Ja", "Yes"], ["en", "de"])
