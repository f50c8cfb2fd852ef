"""Mail delay and moves a second on the production stack, and the embedded mode's memory."""

import argparse
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.benchmarks.rig.players import FAILURES, Player, filled_move_form, poll_of, turns_at
from tests.benchmarks.rig.report import Report
from tests.benchmarks.rig.stack import granian, new_site, query, resident_megabytes, seed
from tests.servers import CHECKOUT, PostgreSQL, Redis, Smtp, wait_until

POLL_SECONDS = 1
MOST_MEGABYTES = 200
MOST_GROWTH = 1.05
FIRST_RELEASE = "3e5b37e"
LEAST_GAIN = 1.5
# Both releases have these functions, so each is measured by its own copy of this module.
CROWD = """
import json, sys
from tests.benchmarks import load
tables, seconds = map(int, sys.argv[1:])
with load.Smtp() as smtp, load.production(smtp) as site:
    seated = load.seed(site, f"tables({tables}, rounds=50)")
    load.wait_for_empty_outbox(site)
    print(json.dumps(load.crowd(site, seated, seconds)))
"""


def seated(site, table):
    return [Player(site, **person) for person in table["people"]]


@contextmanager
def production(smtp):
    with (
        PostgreSQL(durable=True) as postgresql,
        Redis() as redis,
        new_site(DATABASE_URL=postgresql.url, REDIS_URL=redis.url, EMAIL_URL=smtp.url) as site,
    ):
        granian(site, workers=2)
        site.worker()
        site.beat()
        yield site


def wait_for_empty_outbox(site):
    due = "SELECT 1 FROM games_notice WHERE status = 'pending' AND kind = 'turn' LIMIT 1"
    wait_until(lambda: not query(site, due), "the outbox to empty", timeout=600)


def mail_delays(site, smtp, table, samples):
    """From the start of a play's POST until SMTP has the next turn's mail, on an idle site."""
    wait_for_empty_outbox(site)
    delays = []
    for player, form in turns_at(table["id"], seated(site, table)):
        wait_for_empty_outbox(site)
        count, started = len(smtp.messages), time.monotonic()
        player.move(table["id"], form)
        if len(form["domino"]) == 1:
            wait_until(lambda count=count: len(smtp.messages) > count, "the turn mail")
            delays.append(smtp.messages[count].received_at - started)
        if len(delays) == samples:
            break
    return delays


def play_for(seconds, game_id, player):
    """Moves at once whenever asked, and otherwise polls. Counts the moves and the errors."""
    tally, deadline = Counter(), time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            page = player.look(game_id)
            if form := filled_move_form(page):
                player.move(game_id, form)
                tally["moves"] += time.monotonic() < deadline
                continue
            poll, version = poll_of(page)
            while time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
                if player.request(poll).text != version:
                    break
        except FAILURES as error:
            print(f"Error: {error!r}", file=sys.stderr)
            tally["errors"] += 1
    return tally


def crowd(site, tables, seconds):
    seats = [(table["id"], player) for table in tables for player in seated(site, table)]
    with ThreadPoolExecutor(len(seats)) as pool:
        return sum(pool.map(lambda seat: play_for(seconds, *seat), seats), Counter())


def crowds(tables, seconds, passes=2):
    """The tallies of this code and of the first release, which take turns."""
    with tempfile.TemporaryDirectory(prefix="unlucky7s-first-") as first:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=first, check=True)
        tallies = {CHECKOUT: Counter(), first: Counter()}
        command = [sys.executable, "-c", CROWD, str(tables), str(seconds // passes)]
        for folder in [*tallies] * passes:
            tallies[folder].update(json.loads(subprocess.check_output(command, cwd=folder)))
        return tallies.values()


def embedded_memory(smtp, moves):
    """Resident memory after each tenth of the moves, with pages drawn and mail sent."""
    smtp.messages = deque(maxlen=1)
    with new_site(EMAIL_URL=smtp.url) as site:
        tables = seed(site, f"tables({moves // 300 + 1}, rounds=13)")
        server = site.serve()
        games = (
            zip(itertools.repeat(table["id"]), turns_at(table["id"], seated(site, table)))
            for table in tables
        )
        turns, readings = itertools.chain.from_iterable(games), []
        for number in range(1, moves + 1):
            game_id, (player, form) = next(turns)
            player.move(game_id, form)
            if number % (moves // 10) == 0:
                readings.append(resident_megabytes(server))
        return readings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=80, help="for each release")
    parser.add_argument("--moves", type=int, default=10_000, help="for the embedded mode")
    options = parser.parse_args()
    report = Report()
    with Smtp() as smtp, production(smtp) as site:
        [quiet_table] = seed(site, "tables(1, rounds=50)")
        delays = mail_delays(site, smtp, quiet_table, samples=100)
        middle, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        report.add(
            "from a move to its mail at SMTP",
            f"median {middle * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms",
        )
    now, first = crowds(options.players // 4, options.seconds)
    report.add(
        f"{options.players} players at once",
        f"{now['moves'] / options.seconds:.1f} moves a second, {now['errors']} errors",
        "no errors",
        not now["errors"],
    )
    gain = now["moves"] / first["moves"]
    report.add(
        "the same, against the first release",
        f"{gain:.2f}× (it made {first['moves'] / options.seconds:.1f} moves a second)",
        f"at least {LEAST_GAIN}×",
        gain >= LEAST_GAIN,
    )
    with Smtp() as smtp:
        readings = embedded_memory(smtp, options.moves)
    peak, settled, last = max(readings), readings[1], readings[-1]
    report.add(
        "embedded mode's memory",
        f"{peak:.0f} MB at most",
        f"under {MOST_MEGABYTES} MB",
        peak < MOST_MEGABYTES,
    )
    report.add(
        f"its growth from move {options.moves // 5:,} to {options.moves:,}",
        f"{settled:.1f} MB to {last:.1f} MB",
        f"at most {MOST_GROWTH}×",
        last / settled <= MOST_GROWTH,
    )
    return report.exit_status


if __name__ == "__main__":
    sys.exit(main())
