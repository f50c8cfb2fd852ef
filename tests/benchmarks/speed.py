"""Times pages and moves on PostgreSQL against floors from the same server and run."""

import argparse
import itertools
import random
import re
import statistics
import sys
from contextlib import ExitStack
from urllib.parse import urljoin

from tests.benchmarks.rig.players import Player, poll_of, turns_at
from tests.benchmarks.rig.report import Report
from tests.benchmarks.rig.stack import granian, new_site, query, seed
from tests.servers import PostgreSQL, Redis

WARM_UP = 20
SMALL = 1000
CLUB_GAMES = 100
# The most that each may cost, against a floor. The first four are the first release's own ratios.
IN_ANY_LANGUAGE = [
    ("table", "page floor", 1.71),
    ("table while waiting", "page floor", 1.89),
    ("poll", "page floor", 0.52),
    ("move", "POST floor", 1.73),
]
OTHER_PAGES = [
    ("home", "page floor", 2),
    ("club's page", "page floor", 2.5),
    ("API's view", "page floor", 1.5),
]


def get(player, path, **headers):
    return lambda: player.request(path, **headers).seconds


def subjects(site, friends):
    """Functions that each do one thing once, and return the seconds that it took."""
    players = [Player(site, **person) for person in friends["people"]]
    mover, waiter = players[friends["to move"]], players[friends["to move"] - 1]
    poll, _ = poll_of(mover.look(friends["round 1"]))
    games = [zip(itertools.repeat(game), turns_at(game, players)) for game in friends["others"]]
    turns = map(next, itertools.cycle(games))

    def write():
        form = {"text": "floor", **mover.csrf_field}
        return mover.request(f"/floor/write/{friends['floor']}/", form).seconds

    def move():
        game_id, (player, form) = next(turns)
        return player.move(game_id, form).seconds

    return {
        "page floor": get(mover, f"/floor/page/{friends['floor']}/"),
        "table": get(mover, f"/games/{friends['round 1']}/"),
        "table while waiting": get(waiter, f"/games/{friends['round 1']}/"),
        "table in round 13": get(mover, f"/games/{friends['round 13']}/"),
        "poll": get(mover, poll),
        "home": get(mover, "/"),
        "API's view": get(
            Player(site, "", ""),
            f"/api/v1/games/{friends['round 1']}",
            Authorization=f"Bearer {friends['token']}",
        ),
        "POST floor": write,
        "move": move,
        "idle sweep": lambda: float(mover.request("/floor/sweep/").text),
    }


def more_subjects(site):
    """Those that are timed in the smaller database alone."""
    club, german = seed(site, f"club({CLUB_GAMES})"), subjects(site, seed(site, "friends('de')"))
    return {
        "club's page": get(Player(site, **club["member"]), f"/clubs/{club['id']}/"),
        **{f"{name}, in German": german[name] for name, *_ in IN_ANY_LANGUAGE},
    }


def medians(timers, samples):
    """Takes turns between all the timers, so that a busy spell slows each of them alike."""
    times = {name: [] for name in timers}
    for _ in range(WARM_UP + samples):
        for name in random.sample(list(timers), len(timers)):
            times[name].append(timers[name]())
    return {name: statistics.median(seconds[WARM_UP:]) for name, seconds in times.items()}


def first_visit_bytes(player, page):
    """The page and every static file that it leads to, compressed."""
    sizes, waiting = {}, [page]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            reply = player.request(path)
            sizes[path] = reply.size
            links = re.findall(
                r"[\"'(]([\w./-]+\.(?:css|js|png|svg|woff2|webmanifest))\b", reply.text
            )
            waiting += [urljoin(path, link) for link in links]
    return sum(sizes.values())


def measure(large, samples):
    with ExitStack() as stack:
        postgresql = stack.enter_context(PostgreSQL(durable=True))
        redis = stack.enter_context(Redis())
        timers = {}
        for size in (SMALL, large):
            database = postgresql.new_database()
            site = stack.enter_context(new_site(DATABASE_URL=database, REDIS_URL=redis.url))
            friends = seed(site, "friends()")
            print(
                "Stored {games:,} games and {moves:,} moves.".format(
                    **seed(site, f"grow_to({size})")
                )
            )
            query(site, "VACUUM ANALYZE")
            query(site, "CHECKPOINT")
            granian(site, workers=1)
            timed = subjects(site, friends) | (more_subjects(site) if size == SMALL else {})
            timers |= {(name, size): timer for name, timer in timed.items()}
        visitor = Player(site, **friends["people"][friends["to move"]])
        weight = first_visit_bytes(visitor, f"/games/{friends['round 1']}/")
        return medians(timers, samples), weight


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="in the larger database")
    parser.add_argument("--samples", type=int, default=400)
    options = parser.parse_args()
    large = options.games
    times, weight = measure(large, options.samples)
    german = [(f"{name}, in German", floor, most) for name, floor, most in IN_ANY_LANGUAGE]
    comparisons = [
        *(
            ((name, SMALL), (floor, SMALL), most)
            for name, floor, most in IN_ANY_LANGUAGE + german + OTHER_PAGES
        ),
        *(((name, large), (name, SMALL), 1.2) for name in ("table", "home", "move", "idle sweep")),
        (("table in round 13", SMALL), ("table", SMALL), 1.2),
    ]
    report = Report()
    for subject, base, most in comparisons:
        ratio = times[subject] / times[base]
        is_about_size = subject[0] == base[0]
        report.add(
            f"{subject[0]}, {large:,} games against {SMALL:,}"
            if is_about_size
            else f"{subject[0]}, against {base[0]}",
            f"{ratio:.2f}× ({times[subject] * 1000:.1f} ms / {times[base] * 1000:.1f} ms)",
            f"at most {most}×",
            ratio <= most,
        )
    report.add("first visit, compressed", f"{weight / 1000:.0f} KB", "under 100 KB", weight < 1e5)
    return report.exit_status


if __name__ == "__main__":
    sys.exit(main())
