import time
from datetime import timedelta
from functools import partial

import pytest
from celery import Celery
from django.conf import settings
from redis import Redis

from tests.benchmarks.rig.players import Player, filled_move_form
from tests.benchmarks.rig.stack import granian, query, seed
from tests.mailboxes import CHOICES, REPLY_ADDRESS, Dovecot
from tests.servers import Site, wait_until


def test_a_move_reaches_smtp_through_redis_and_a_worker(
    make_site, postgresql_server, redis_server, smtp_server
):
    site = make_site(
        DATABASE_URL=postgresql_server.new_database(),
        REDIS_URL=redis_server.url,
        EMAIL_URL=smtp_server.url,
        SITE_URL="",
    )
    # No beat runs, so only the message published with each change can wake the worker.
    worker = site.worker()
    site.serve()
    (game,) = site.demo("--bots", 3)
    person = game["players"][0]
    first = smtp_server.wait_for(person["email"]).get_body(["plain"]).get_content()
    assert CHOICES.search(first)[1] == "Pass 3 of"
    assert f"{site.url}/games/{game['id']}/" in first

    player = Player(site, person["email"], person["password"])
    player.sign_in()
    player.move(game["id"], filled_move_form(player.look(game["id"])))
    second = smtp_server.wait_for(person["email"], 2).get_body(["plain"]).get_content()
    assert CHOICES.search(second)[1] == "You can play"
    assert "Traceback" not in worker.output


def test_an_address_that_hangs_holds_one_of_a_workers_processes(
    make_site, postgresql_server, redis_server, smtp_server
):
    urls = {"REDIS_URL": redis_server.url, "EMAIL_URL": smtp_server.url}
    site = make_site(DATABASE_URL=postgresql_server.new_database(), **urls)
    site.run("migrate")
    smtp_server.hangs_for.add("slow@example.test")
    seed(site, "mail_for('slow@example.test', 30)")
    seed(site, "mail_for('other@example.test', 3)")
    site.worker()
    smtp_server.wait_for("other@example.test", 3)
    assert smtp_server.stalled == ["slow@example.test"]
    # No beat runs, so each of the rest has to be called up by the one before it.
    smtp_server.hangs_for.clear()
    wait_until(lambda: not query(site, "SELECT 1 FROM games_notice WHERE status <> 'sent'"))
    assert len(smtp_server.sent_to("slow@example.test")) == 30


def test_beat_watches_the_mailbox(make_site, redis_server):
    with Dovecot() as dovecot:
        site = make_site(
            REDIS_URL=redis_server.url, IMAP_URL=dovecot.url, REPLY_ADDRESS=REPLY_ADDRESS
        )
        site.run("migrate")
        site.beat()
        dovecot.add(b"From: friend@example.test\r\n\r\nLunch?")
        wait_until(lambda: dovecot.count("FLAGGED") == 1, "the message to be read")


@pytest.fixture
def site(make_site, postgresql_server, redis_server):
    site = make_site(DATABASE_URL=postgresql_server.new_database(), REDIS_URL=redis_server.url)
    site.run("migrate")
    return site


def hand_over_a_sweep(redis_server, countdown):
    """Until it is due, the worker holds it unacknowledged, as a busy one does any task."""
    with Celery(broker=redis_server.url, set_as_current=False) as app:
        app.send_task("games.sweep", countdown=countdown)
    with Redis.from_url(redis_server.url) as client:
        wait_until(
            lambda: not client.llen("celery") and client.info()["blocked_clients"],
            "the worker to take the task and ask for another",
        )


def wait_for_a_sweep(site, worker):
    swept = "DELETE FROM games_heartbeat RETURNING 1"
    wait_until(lambda: not worker.is_running or query(site, swept), "a sweep")
    assert worker.is_running, worker.output


def test_a_worker_goes_on_after_redis_stops_while_it_holds_a_task(site, redis_server):
    worker = site.worker()
    hand_over_a_sweep(redis_server, countdown=600)

    redis_server.kill()
    wait_until(lambda: "Connection to broker lost" in worker.output, "the worker to notice")
    redis_server.start()

    site.beat()
    wait_for_a_sweep(site, worker)


def test_a_worker_goes_on_after_starting_a_task_while_redis_is_frozen(site, redis_server):
    # Heartbeats would notice the freeze and reconnect, which hides a slot that was never freed.
    worker = site.worker("--concurrency=1", "--without-heartbeat")
    hand_over_a_sweep(redis_server, countdown=3)

    redis_server.freeze()
    wait_for_a_sweep(site, worker)
    time.sleep(2 * settings.REDIS_TIMEOUT)
    redis_server.thaw()

    site.beat()
    wait_for_a_sweep(site, worker)


@pytest.mark.parametrize(
    "start", [Site.serve, partial(granian, workers=2)], ids=["serve", "granian"]
)
def test_a_web_server_that_starts_again_records_the_time_it_was_down(site, start):
    query(
        site,
        "INSERT INTO games_heartbeat (swept_at, served_at) VALUES (now(), now() - '1h'::interval)",
    )
    start(site)
    outages = "SELECT ended_at - started_at FROM games_outage"
    ((lost,),) = wait_until(lambda: query(site, outages), "an outage on record")
    assert lost // timedelta(hours=1) == 1
