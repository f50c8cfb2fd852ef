"""What a crowd of hard computer players does to everyone else, in both modes."""

import re
import sqlite3
import sys
import time
from contextlib import closing
from statistics import median

from tests.benchmarks.rig.players import Player
from tests.benchmarks.rig.report import Report
from tests.benchmarks.rig.stack import new_site, query, resident_megabytes, seed
from tests.servers import PostgreSQL, Redis, wait_until

HARD_SEATS = 85
LOOKS = 40
WAITING = "SELECT count(*) FROM games_seat WHERE think_at IS NOT NULL AND computer_level = '{}'"
# Seeded seats aren't due until this is run, so that they all come at once.
RELEASE = "UPDATE games_seat SET think_at = awaited_since WHERE think_at IS NOT NULL"


def ask(site, sql):
    if "DATABASE_URL" in site.environment:
        return query(site, sql)
    [file] = site.folder.glob("*.sqlite3")
    with closing(sqlite3.connect(file, timeout=30, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def waiting(site, level):
    return ask(site, WAITING.format(level))[0][0]


def page_seconds(player, game_id):
    """With a pause between looks, as people make, in which the thinking gets going."""
    times = []
    for _ in range(LOOKS):
        time.sleep(0.02)
        times.append(player.request(f"/games/{game_id}/").seconds)
    return median(times)


def practice_seconds(site, player):
    form = re.search(r"<form[^>]*/games/practice/.*?</form>", player.request("/").text, re.DOTALL)
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form[0]))
    started = time.perf_counter()
    player.request("/games/practice/", fields)
    wait_until(lambda: not waiting(site, "easy"), "the easy players to pass", timeout=600)
    return time.perf_counter() - started


def measure(report, mode, site, has_worker):
    table = seed(site, f"hard_seats({HARD_SEATS})")
    server, player = site.serve(), Player(site, **table["people"][0])
    if has_worker:
        site.worker("--queues=bots", "--concurrency=2")
        site.worker("--queues=celery", "--concurrency=1")
        site.beat()
    page_seconds(player, table["id"])
    idle = page_seconds(player, table["id"])
    ask(site, RELEASE)
    wait_until(lambda: waiting(site, "hard") < HARD_SEATS, "the thinking to start")
    busy = None if has_worker else page_seconds(player, table["id"])
    before = waiting(site, "hard")
    seconds = practice_seconds(site, player)
    ahead = before - waiting(site, "hard")
    report.add(
        f"{mode}: a practice round's easy players pass, with {before} hard seats waiting",
        f"{seconds:.2f} s, in which {ahead} of those moved",
        "ahead of most of them",
        ahead < before / 4,
    )
    if busy:
        measured = f"{1000 * busy:.0f} ms, {busy / idle:.1f} times its idle time"
        report.add(f"{mode}: the table page meanwhile", measured, "1.5 times", busy < 1.5 * idle)
        wait_until(lambda: not waiting(site, "hard"), "the thinking to end", timeout=600)
        memory = resident_megabytes(server)
        report.add(f"{mode}: memory, with children", f"{memory:.0f} MB", "200 MB", memory < 200)


def main():
    report = Report()
    with new_site() as site:
        measure(report, "embedded", site, has_worker=False)
    with (
        PostgreSQL() as database,
        Redis() as redis,
        new_site(DATABASE_URL=database.new_database(), REDIS_URL=redis.url) as site,
    ):
        measure(report, "Celery", site, has_worker=True)
    sys.exit(report.exit_status)


if __name__ == "__main__":
    main()
