from tests.benchmarks.rig.players import Player, filled_move_form
from tests.mailboxes import CHOICES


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
