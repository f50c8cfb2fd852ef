"""Breaks each part of a production stack while games are played, then checks what was kept."""

import argparse
import json
import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import redis
import requests

from tests.benchmarks.rig.players import FAILURES, Player, filled_move_form, poll_of
from tests.benchmarks.rig.report import Report
from tests.benchmarks.rig.stack import granian, new_site, query, seed
from tests.servers import PostgreSQL, Redis, Smtp, wait_until

# A mail that SMTP took this shortly before a kill may not have been marked as sent.
IN_FLIGHT_SECONDS = 2
RECOVERY_SECONDS = 600
HANGING_BACKLOG = 250
LONGEST_DELAY_SECONDS = 5
UNVERIFIED = "550 The from address does not match a verified Sender Identity"


class Table:
    """The people in one game, who repeat a move until it is acknowledged."""

    def __init__(self, site, seeded):
        self.id = seeded["id"]
        self.players = [Player(site, **person) for person in seeded["people"]]
        self.acknowledged = []
        self.is_resting = False

    def play(self, rig):
        poll, version = poll_of(self.players[0].look(self.id))[0], None
        while not rig.is_over.wait(rig.pace):
            with suppress(*FAILURES):
                if not self.is_resting and (news := self.players[0].request(poll).text) != version:
                    self.take_a_turn(rig)
                    version = news

    def take_a_turn(self, rig):
        for position, player in enumerate(self.players):
            if form := filled_move_form(player.look(self.id)):
                self.insist(rig, position, form)
                return

    def insist(self, rig, position, form):
        while not rig.is_over.is_set():
            with suppress(*FAILURES):
                self.players[position].move(self.id, form)
                decision = int(form["round"]), int(form["trick"])
                self.acknowledged.append((position, *decision, frozenset(form["domino"])))
                return
            time.sleep(0.2)


class Rig(ExitStack):
    """The running site. Each fault is a context manager that breaks a part and then mends it."""

    def start(self, games, rounds):
        self.smtp = self.enter_context(Smtp())
        self.postgresql = self.enter_context(PostgreSQL(durable=True))
        self.redis = self.enter_context(Redis())
        urls = {"DATABASE_URL": self.postgresql.url, "REDIS_URL": self.redis.url}
        self.site = site = self.enter_context(new_site(EMAIL_URL=self.smtp.url, **urls))
        seeded = seed(site, f"mixed_tables({games}, rounds={rounds})")
        self.tables = [Table(site, table) for table in seeded]
        self.web, self.worker, self.beat = granian(site, workers=2), site.worker(), site.beat()
        self.kills, self.sign_ins, self.pace, self.is_over = [], 0, 3, threading.Event()
        self.delays, self.refusals_shown = [], []
        pool = self.enter_context(ThreadPoolExecutor(games))
        self.callback(self.is_over.set)
        self.playing = [pool.submit(table.play, self) for table in self.tables]
        wait_until(lambda: self.smtp.messages and all(t.acknowledged for t in self.tables), "play")

    @property
    def moves(self):
        return sum(len(table.acknowledged) for table in self.tables)

    @property
    def computer_moves(self):
        return query(
            self.site,
            """SELECT (SELECT count(*) FROM games_move WHERE source = 'computer')
            + (SELECT count(*) FROM games_hand WHERE pass_source = 'computer')""",
        )[0][0]

    def wait_for_play(self, after):
        """People and computer players must both move again."""
        moves, computer_moves = self.moves, self.computer_moves
        try:
            wait_until(lambda: self.moves >= moves + 5, f"moves after {after}", 180)
            wait_until(lambda: self.computer_moves > computer_moves, f"a bot after {after}", 180)
        except TimeoutError:
            self.print_logs()
            raise

    def print_logs(self):
        for name in ("web", "beat", "worker"):
            process = getattr(self, name)
            state = "is running" if process.is_running else "has exited"
            print(f"The {name} process {state}. Its log ends:\n{process.output[-4000:]}")

    def faults(self):
        return {
            "SMTP refuses": self.smtp_set("refusal", "451 Try again later"),
            "SMTP hangs": self.smtp_set("hangs", True),
            "one address hangs": self.address_hanging(),
            "the sender is refused": self.sender_refused(),
            "the worker is killed": self.killed(self.worker),
            "PostgreSQL restarts": self.postgresql_stopped(),
            "the web server is killed": self.killed(self.web),
            "beat is killed": self.killed(self.beat),
            "Redis stops": self.without_redis(self.redis.kill, self.redis.start),
            "Redis freezes": self.without_redis(self.redis.freeze, self.redis.thaw),
            "Redis is flushed": self.redis_flushed(),
            "two beats run": self.second_beat(),
        }

    @contextmanager
    def while_people_move(self):
        moves = self.moves
        yield
        wait_until(lambda: self.moves > moves, "a move during the fault")

    @contextmanager
    def smtp_set(self, name, value):
        setattr(self.smtp, name, value)
        with self.while_people_move():
            yield
        setattr(self.smtp, name, None)

    @contextmanager
    def address_hanging(self):
        slow, other = (f"{name}{len(self.delays)}@example.test" for name in ("slow", "other"))
        self.smtp.hangs_for.add(slow)
        seed(self.site, f"mail_for({slow!r}, {HANGING_BACKLOG})")
        wait_until(lambda: slow in self.smtp.stalled, "the address to hang")
        with self.while_people_move():
            seed(self.site, f"mail_for({other!r}, 1)")
            yield
        delay = "SELECT closed_at - created_at FROM games_notice WHERE key = %s AND status = 'sent'"
        self.delays += wait_until(lambda: query(self.site, delay, f"{other}:0"), "other mail")[0]
        query(self.site, "DELETE FROM games_notice WHERE key LIKE %s", f"{slow}:%")
        self.smtp.hangs_for.clear()

    @contextmanager
    def sender_refused(self):
        with self.smtp_set("data_refusal", UNVERIFIED):
            seed(self.site, f"mail_for('refused{len(self.refusals_shown)}@example.test', 1)")
            yield
            health = requests.get(f"{self.site.url}/healthz", timeout=30)
            self.refusals_shown.append("refused" in health.json()["mail"])

    @contextmanager
    def killed(self, process):
        if process is self.worker:
            self.kills.append(time.monotonic())
        process.kill()
        yield
        process.start()

    @contextmanager
    def postgresql_stopped(self):
        self.kills.append(time.monotonic())
        self.postgresql.stop()
        yield
        self.postgresql.start()

    @contextmanager
    def without_redis(self, take_away, bring_back):
        take_away()
        with self.while_people_move():
            someone = self.tables[0].players[0]
            Player(self.site, someone.email, someone.password).sign_in()
            self.sign_ins += 1
            yield
        bring_back()

    @contextmanager
    def redis_flushed(self):
        # With the worker held still, there is something in the queues to lose.
        self.worker.freeze()
        yield
        redis.Redis.from_url(self.redis.url).flushall()
        self.worker.thaw()

    @contextmanager
    def second_beat(self):
        beat = self.site.beat()
        yield
        beat.stop()


def waiting_turns(rig):
    """For each person whom a game awaits, whether SMTP has that turn's mail."""
    rows = query(
        rig.site,
        """SELECT array_agg(notice.message_id) FROM games_seat seat
        LEFT JOIN games_notice notice ON notice.seat_id = seat.id AND notice.kind = 'turn'
            AND (round_number, trick_number) = (awaited_round, awaited_trick)
        WHERE seat.user_id IS NOT NULL AND awaited_round IS NOT NULL GROUP BY seat.id""",
    )
    received = {message["Message-ID"].strip(" <>") for message in rig.smtp.messages}
    return [any((each or "").strip(" <>") in received for each in ids) for (ids,) in rows]


def is_settled(rig):
    thinking = query(rig.site, "SELECT 1 FROM games_seat WHERE think_at IS NOT NULL")
    return not thinking and all(waiting_turns(rig))


def stored_moves(rig, table):
    """What the database says that people did on the page, in the form of `acknowledged`."""
    hands = "games_hand hand JOIN games_round round ON round.id = hand.round_id"
    rows = query(
        rig.site,
        f"""SELECT hand.position, number, 0, passed FROM {hands}
        WHERE game_id = %s AND pass_source = 'page'
        UNION ALL SELECT hand.position, number, move.position / 4 + 1, domino FROM {hands}
        JOIN games_move move ON hand_id = hand.id WHERE game_id = %s AND source = 'page'""",
        *(table.id, table.id),
    )
    return [(*decision, frozenset(dominoes.split())) for *decision, dominoes in rows]


def verified_games(rig, rounds):
    records = []
    for table in rig.tables:
        text = rig.site.run("export", table.id).stdout
        if len(json.loads(text)["rounds"]) == rounds:
            records.append(rig.site.folder / f"{table.id}.json")
            records[-1].write_text(text)
    return rig.site.run("verify", *records, check=False).stdout.count(": ok ")


def duplicates(rig):
    """For each mail that came again, whether its earlier copy was in flight at a kill."""
    arrivals = defaultdict(list)
    for message in rig.smtp.messages:
        arrivals[message["To"], message["Subject"]].append(message.received_at)
    return [
        any(abs(kill - earlier) < IN_FLIGHT_SECONDS for kill in rig.kills)
        for times in arrivals.values()
        for earlier in times[:-1]
    ]


def run(rig, passes, seconds, rounds):
    # In the last pass one table stops at each fault, so a turn that began in it is left waiting.
    for passes_left in reversed(range(passes)):
        for table, (name, fault) in zip(rig.tables, rig.faults().items(), strict=False):
            moves = rig.moves
            with fault:
                time.sleep(seconds)
                table.is_resting = not passes_left
            print(f"{name}: {rig.moves - moves} moves meanwhile", flush=True)
            rig.wait_for_play(after=name)
    for table in rig.tables:
        table.is_resting = True
    time.sleep(2 * rig.pace)
    with suppress(TimeoutError):
        wait_until(lambda: is_settled(rig), timeout=RECOVERY_SECONDS)
    turns = waiting_turns(rig)

    rig.pace = 0.1
    for table in rig.tables:
        table.is_resting = False
    unfinished = "SELECT 1 FROM games_game WHERE status <> 'finished'"
    with suppress(TimeoutError):
        wait_until(lambda: not query(rig.site, unfinished), timeout=RECOVERY_SECONDS * rounds)
    rig.is_over.set()
    for playing in rig.playing:
        playing.result()
    return turns


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="each fault once, for 3 seconds")
    games, rounds, passes, seconds = (
        (16, 2, 1, 3) if parser.parse_args(arguments).short else (20, 8, 2, 18)
    )
    with Rig() as rig:
        rig.start(games, rounds)
        turns = run(rig, passes, seconds, rounds)
        sent = [(table.id, move) for table in rig.tables for move in table.acknowledged]
        stored = [(table.id, move) for table in rig.tables for move in stored_moves(rig, table)]
        lost = len(set(sent) - set(stored))
        extra = len(stored) - len(set(stored) & set(sent))
        verified, repeats = verified_games(rig, rounds), duplicates(rig)

        report = Report()
        moves = f"{len(sent):,}, with {lost} lost and {extra} doubled"
        report.add("acknowledged moves", moves, "none lost or doubled", lost == extra == 0)
        report.add(
            "games finished and verified", f"{verified} of {games}", "all", verified == games
        )
        notified = f"{sum(turns)} of {len(turns)}"
        report.add("waiting turns notified", notified, "all", bool(turns) and all(turns))
        mail = f"{len(rig.smtp.messages):,}, with {len(repeats)} sent twice"
        report.add("mails", mail, "twice only if in flight at a kill", all(repeats))
        delay = max(rig.delays).total_seconds()
        is_prompt = delay < LONGEST_DELAY_SECONDS
        target = f"under {LONGEST_DELAY_SECONDS} s"
        report.add("other mail while an address hung", f"{delay:.2f} s", target, is_prompt)
        shown = f"{sum(rig.refusals_shown)} of {passes}"
        report.add("refused senders shown by /healthz", shown, "all", all(rig.refusals_shown))
        report.add("sign-ins while Redis was away", rig.sign_ins)
        if report.exit_status:
            rig.print_logs()
        return report.exit_status


if __name__ == "__main__":
    sys.exit(main())
