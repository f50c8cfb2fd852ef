from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.db import models

from games.models import Notice
from games.selectors.compiled import CompiledQuery, argument
from games.selectors.glances import glances
from games.selectors.seating import load_seating
from games.selectors.summaries import summarize
from games.services import absence
from tests.helpers import make_user, start_game

pytestmark = pytest.mark.django_db


def test_kept_sql_gives_each_column_as_the_orm_does():
    start_game(bots=1)
    compared = set()
    for model in apps.get_models():
        rows = model._base_manager.order_by("pk")
        if not isinstance(model._meta.pk, models.IntegerField):
            continue
        columns = [field.attname for field in model._meta.fields]
        query = CompiledQuery(rows.filter(pk__gt=argument("after")), *columns)
        first, again = query.rows(after=0), query.rows(after=0)
        assert first == again == list(rows.values_list(*columns))
        assert [list(map(type, row)) for row in again] == [list(map(type, row)) for row in first]
        compared |= {type(value) for row in again for value in row}
    assert compared >= {bool, dict, datetime, timedelta, int, str}


@pytest.mark.parametrize("microsecond", [0, 500_000])
def test_a_time_is_compared_as_a_moment_whatever_its_zone(microsecond):
    due_at = datetime(2027, 1, 5, 23, 30, 0, microsecond, UTC)
    Notice.objects.create(key="k", kind=Notice.Kind.TEST, user=make_user(), due_at=due_at)
    due = CompiledQuery(Notice.objects.filter(due_at__lte=argument("now")), "key")
    in_tokyo = due_at.astimezone(ZoneInfo("Asia/Tokyo"))
    moments = (in_tokyo, in_tokyo - timedelta(microseconds=1), in_tokyo)
    assert [due.rows(now=now) for now in moments] == [[("k",)], [], [("k",)]]


def test_a_values_list_is_still_taken_whole():
    game, _ = start_game()
    query = CompiledQuery(type(game).objects.filter(pk=argument("pk")).values_list("created_at"))
    assert query.rows(pk=game.pk) == query.rows(pk=game.pk) == [(game.created_at,)]


def test_a_glance_holds_all_that_a_summary_reads(django_assert_num_queries):
    game, users = start_game(bots=1, time_zone="Asia/Tokyo")
    absence.go_away(game.pk, users[1], "wait", game.created_at + timedelta(days=3))
    with django_assert_num_queries(1):
        [glance] = glances([game.pk], users[0].pk)
        summary = summarize(glance.game, glance.seats)
    assert summary == summarize(*load_seating(game.pk))
