from tests.mailboxes import REPLY_ADDRESS, Dovecot, Postmaster
from tests.servers import HOST, free_port


def test_a_healthy_site_passes_with_a_round_trip_of_mail(make_site):
    with Dovecot() as mailbox, Postmaster(mailbox) as smtp:
        site = make_site(EMAIL_URL=smtp.url)
        site.serve()
        site.demo("--bots", 3)
        site.environment |= {"IMAP_URL": mailbox.url, "REPLY_ADDRESS": REPLY_ADDRESS}
        report = site.run("doctor", "--mail-to", "operator@example.test").stdout
        assert "came back through IMAP" in report
        assert "Games that match their replay: 1 of 1." in report
        assert smtp.sent_to("operator@example.test")
        assert mailbox.count() == 0

        site.environment["IMAP_URL"] = mailbox.url.replace("w0rd", "wrong")
        site.run("shell", "-c", "Seat.objects.update(score=7)")
        done = site.run("doctor", check=False)
    assert "FAULT The mailbox can't be read" in done.stdout
    assert "FAULT Game 1: its scores differ from the replay" in done.stdout
    assert done.returncode == 1


def test_each_server_that_is_down_is_named_with_a_fix(make_site):
    nowhere = f"me:hunter2@{HOST}:{free_port()}"
    site = make_site(
        DATABASE_URL=f"postgres://{nowhere}/games",
        REDIS_URL=f"redis://{nowhere}/0",
        EMAIL_URL=f"smtp://{nowhere}",
    )
    done = site.run("doctor", check=False)
    for setting in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        assert setting in done.stdout
    assert done.stderr == "CommandError: Faults found: 3.\n"
    assert "hunter2" not in done.stdout


def test_a_queue_without_a_worker_and_a_missing_beat_are_found(make_site, redis_server):
    site = make_site(REDIS_URL=redis_server.url)
    site.run("migrate")
    site.worker("--queues", "celery,mail", "--concurrency", 1)
    report = site.run("doctor", check=False).stdout
    assert "No worker takes from these queues: bots." in report
    assert "Start `celery -A unlucky7s beat`" in report
