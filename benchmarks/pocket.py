"""The pocket edition beside the server edition: first download, warm start and the time of a tap.

Both run in the same headless Chromium, on loopback; the server edition is a `companion serve` process.

The download is what the static host sent on the first visit, or what the browser received for the server
edition's start page. A warm start runs from opening a tab in a newly started browser until the page is there;
the pocket edition's host is stopped by then. It is the median of three.

Seeded games of Mystery Hand are then logged by the keypad. A tap's time runs, in the page, from the last tap
of an entry until the frame after the answer is on the screen. In the pocket edition that includes storing it.

Chromium's own processor throttle is tried on a busy loop in the worker, to see whether it reaches it. With
--slow, everything is measured again with the browser's processes paused for 15 ms of every 20. That stands in
for a processor four times as slow; the server is not paused.
"""

import argparse
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.phone import Phone
from support.pocket_site import Host, PocketPhone, start_browser
from support.sitting import Sitting

COMPANION = [sys.executable, "-m", "companion"]
TURNS = 12
TABLES = {"3 to 6 players": (3, 4, 5, 6), "8 players": (8,)}

TIME_TAPS = """() => {
  let tapped;
  window.times = [];
  addEventListener("click", () => (tapped = performance.now()), true);
  new MutationObserver(() => {
    if (document.body.hasAttribute("data-waiting")) return;
    requestAnimationFrame(() => times.push(performance.now() - tapped));
  }).observe(document.body, { attributeFilter: ["data-waiting"] });
}"""
SHOWN = "() => document.querySelector('.hero, #stage .cell.possible') !== null"
BUSY_LOOP = """() => {
  const start = performance.now();
  for (let step = 0; step < 1e8; step++) globalThis.sum = step ^ 5;
  return performance.now() - start;
}"""
RECEIVED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


class QuickFingers:
    def tap(self, selector):
        """Without Playwright's checks, which take longer than the app does."""
        self.page.locator(selector).first.dispatch_event("click")


class Pocket(QuickFingers, PocketPhone):
    def __init__(self, browser, url, path="/"):
        super().__init__(browser, url, f"#{path}")
        self.started()


class Served(QuickFingers, Phone):
    def __init__(self, browser, url, path="/"):
        self.address, self.taps, self.page = url, 0, browser.new_page()
        self.visit(path)


@contextmanager
def server(data):
    command = [*COMPANION, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            process.terminate()


@contextmanager
def slowed():
    done = threading.Event()

    def pulse():
        browsers, listed = [], 0
        while not done.is_set():
            if time.monotonic() - listed > 0.25:
                with suppress(psutil.Error):
                    ours = psutil.Process().children(recursive=True)
                    browsers, listed = (
                        [each for each in ours if "chrom" in each.name().lower()],
                        time.monotonic(),
                    )
            for act, seconds in (("suspend", 0.015), ("resume", 0.005)):
                for process in browsers:
                    with suppress(psutil.Error):
                        getattr(process, act)()
                time.sleep(seconds)

    thread = threading.Thread(target=pulse)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def tap_times(phone, players):
    sitting = Sitting(phone, str(players), seed=players)
    phone.page.evaluate(TIME_TAPS)
    for _ in range(TURNS):
        sitting.log(next(sitting.requests()))
    phone.page.wait_for_function(f"() => times.length >= {TURNS}")
    return phone.page.evaluate("times")


def warm_start(playwright, profile, edition, url, pace, path):
    with start_browser(playwright, profile) as browser:
        time.sleep(0.5)  # the browser is still starting
        with pace():
            start = time.perf_counter()
            edition(browser, url, path).page.wait_for_function(SHOWN)
            return time.perf_counter() - start


def measure(playwright, profile, edition, url, pace):
    def start_time(path):
        return f"{median(warm_start(playwright, profile, edition, url, pace, path) for _ in range(3)):.2f} s"

    figures = {"Warm start, to the start page": start_time("/")}
    hands = {}
    with start_browser(playwright, profile) as browser, pace():
        phone = edition(browser, url)
        for title, sizes in TABLES.items():
            times = []
            for players in sizes:
                times += tap_times(phone, players)
                hands[players] = phone.page.url.removeprefix(phone.address)
            worst = quantiles(times, n=20, method="inclusive")[-1]
            figures[f"Tap, {title}: median / 95th percentile"] = f"{median(times):.0f} / {worst:.0f} ms"
    figures["Warm start, into a 4-player hand"] = start_time(hands[4])
    return figures


def throttle_effect(browser, tab):
    """How many times as long the worker takes under Chromium's fourfold throttle."""

    def loop():
        return min(tab.workers[0].evaluate(BUSY_LOOP) for _ in range(3))

    usual = loop()
    browser.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return loop() / usual


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--slow", action="store_true", help="also at a quarter of the speed; takes minutes")
    paces = {"": nullcontext, **({", slowed 4×": slowed} if parser.parse_args().slow else {})}
    with TemporaryDirectory() as folder, sync_playwright() as playwright, server(Path(folder, "data")) as url:
        site, pocket, served = (Path(folder, name) for name in ("site", "pocket", "served"))
        subprocess.run([*COMPANION, "pocket", site], check=True, stdout=sys.stderr)
        with Host(site) as host, start_browser(playwright, pocket) as browser:
            phone = Pocket(browser, host.url)
            phone.wait_for_snapshot()
            effect = throttle_effect(browser, phone.shell)
        with start_browser(playwright, served) as browser:
            received = Served(browser, url).page.evaluate(RECEIVED)
        editions = {
            "Pocket": (f"{sum(size for _, size in host.sent) / 1e6:.1f} MB", pocket, Pocket, host.url),
            "Server": (f"{received / 1e3:.0f} KB", served, Served, url),
        }
        columns = {
            name + suffix: {"First download": size, **measure(playwright, *edition, pace)}
            for suffix, pace in paces.items()
            for name, (size, *edition) in editions.items()
        }
    print(f"| | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for row in columns["Pocket"]:
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")
    verdict = "reaches" if effect > 2.5 else "does not reach"
    print(
        f"\nChromium's 4× throttle {verdict} the worker: a busy loop there took {effect:.1f} times as long."
    )


if __name__ == "__main__":
    main()
