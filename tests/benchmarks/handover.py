"""Four phones play a round together: how long a turn takes to reach the next player."""

import shutil
import statistics
import sys
import tempfile

from playwright.sync_api import sync_playwright

from tests.benchmarks.rig.report import Report
from tests.servers import Site

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
# Notes when a move is sent, and when one is asked for, with the plays made by then.
STOPWATCH = """
window.times = {sent: [], asked: []};
addEventListener("submit", () => times.sent.push([table.dataset.plays, Date.now()]), true);
new MutationObserver(() => {
  const form = document.getElementById("move");
  if (form && form !== window.asked) times.asked.push([table.dataset.plays, Date.now()]);
  window.asked = form;
}).observe(document, {subtree: true, childList: true});
"""


def seat(browser, game, player):
    page = browser.new_context(**PHONE).new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(STOPWATCH)
    page.goto(game["url"])
    page.fill("[name=login]", player["email"])
    page.fill("[name=password]", player["password"])
    page.press("[name=password]", "Enter")
    page.wait_for_selector("#table")
    return page


def make_move(page):
    wanted = int(page.get_attribute("#move", "data-count") or 1)
    for choice in page.locator("#move [name=domino]:enabled").all()[:wanted]:
        choice.tap()
    page.tap("#move .commit button")


def play_round(pages, act=make_move):
    while not all(page.locator("#result").count() for page in pages):
        for page in pages:
            if page.locator("#move:not([aria-busy])").count():
                # Everyone's table has come to rest by the time that a person has chosen.
                page.wait_for_timeout(2000)
                act(page)
        pages[0].wait_for_timeout(200)


def handovers(pages):
    """Seconds from a play to the very next one being asked for. Plays between add a beat each."""
    times = [page.evaluate("times") for page in pages]
    sent = {int(plays): at for each in times for plays, at in each["sent"] if int(plays)}
    return sorted(
        (at - sent[int(plays) - 1]) / 1000
        for each in times
        for plays, at in each["asked"]
        if int(plays) - 1 in sent
    )


def main():
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        site.serve()
        (game,) = site.demo("--players", 4, "--rounds", 1)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [seat(browser, game, player) for player in game["players"]]
        play_round(pages)
        seconds = handovers(pages)
    median, report = statistics.median(seconds), Report()
    figures = f"median {median:.2f} s, slowest {seconds[-1]:.2f} s of {len(seconds)}"
    report.add("a turn handed over", figures, "median under 1 s", median < 1)
    return report.exit_status


if __name__ == "__main__":
    sys.exit(main())
