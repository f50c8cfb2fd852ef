import pytest
import requests

from tests.servers import wait_until

SLOW, OTHER = "slow@example.test", "other@example.test"


def ask_for_reset(site, address):
    with requests.Session() as visitor:
        url = f"{site.url}/accounts/password/reset/"
        form = {"email": address, "csrfmiddlewaretoken": visitor.get(url).cookies["csrftoken"]}
        return visitor.post(url, form).text


@pytest.mark.parametrize("mode", ["built-in worker", "celery"])
def test_an_address_that_hangs_delays_no_page_and_no_other_mail(
    request, make_site, smtp_server, mode
):
    if mode == "celery":
        site = make_site(
            EMAIL_URL=smtp_server.url,
            DATABASE_URL=request.getfixturevalue("postgresql_server").new_database(),
            REDIS_URL=request.getfixturevalue("redis_server").url,
        )
        # No beat runs, so only the request itself can wake the worker.
        site.worker()
    else:
        site = make_site(EMAIL_URL=smtp_server.url)
    site.serve()
    smtp_server.hangs_for.add(SLOW)

    for _ in range(4):
        assert "sending it now" in ask_for_reset(site, SLOW)
    wait_until(lambda: smtp_server.stalled)
    ask_for_reset(site, OTHER)

    assert smtp_server.wait_for(OTHER)
    assert smtp_server.sent_to(SLOW) == []
    smtp_server.hangs_for.clear()
