from datetime import UTC, datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts.middleware import VisitorZone, time_zone_middleware
from accounts.models import User
from accounts.zones import is_zone, zone_choices


def offered(current):
    return [name for _, members in zone_choices(current) for name, _ in members]


def test_every_offered_zone_is_real():
    names = offered("")

    assert {"UTC", "America/New_York", "Europe/Oslo"} <= set(names)
    assert all(is_zone(name) and ZoneInfo(name) for name in names)


def test_an_old_name_is_offered_only_to_someone_who_has_it():
    assert "Asia/Calcutta" in offered("Asia/Calcutta")
    assert "Asia/Calcutta" not in offered("UTC")


def test_a_request_that_shows_no_time_never_asks_who_it_is_from():
    request_without_a_user = object()

    response = time_zone_middleware(lambda request: HttpResponse("7"))(request_without_a_user)

    assert response.content == b"7"
    assert timezone.get_current_timezone_name() == "UTC"


@given(
    moment=st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    name=st.sampled_from(["America/New_York", "Australia/Lord_Howe", "Asia/Calcutta"]),
)
def test_the_visitors_zone_behaves_as_the_real_one(moment, name):
    zone = VisitorZone(SimpleNamespace(user=User(time_zone=name)))
    local = moment.astimezone(zone)

    assert local.isoformat() == moment.astimezone(ZoneInfo(name)).isoformat()
    assert local.replace(tzinfo=zone).astimezone(UTC) == moment
