"""The pocket edition beside the server edition: first download, warm start and the time of a tap.

Both run in the same headless Chromium, on loopback; the server edition is a `companion serve` process.

The download is what the static host sent on the first visit, or what the browser received for the server
edition's start page. The pocket edition's host is then stopped.

Seeded games of Mystery Hand, of 4 and 8 players, are logged by the keypad. Times are taken in the page. A
key's runs from its tap to the next frame. The finished grid's runs from the last tap of an entry to the frame
in which all that it proves is on the screen. In the pocket edition that includes storing it.

The released commit's own benchmark then runs with the same clock, on its own keypad.

A warm start runs from opening a tab in a newly started browser until the last of those hands is on the
screen, with its odds and a keypad that works. It then goes on until the app has answered for the board, which
in the pocket edition needs Python. Each is the median of three.

With --slow, the browser's processes are paused for 15 ms of every 20. That stands in for a processor four
times as slow, since Chromium's own throttle does not reach a worker. The server is not paused.
"""

import argparse
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from live import add_released_option, released_checkout
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.phone import Phone
from support.pocket_site import Host, PocketPhone, start_browser
from support.sitting import Sitting

COMPANION = [sys.executable, "-m", "companion"]
TURNS = 15
PLAYERS = (8, 4)

TIME_TAPS = """() => {
  let tapped, sent;
  [window.times, window.keys] = [[], []];
  const note = (list, from) => requestAnimationFrame(() => list.push(performance.now() - from));
  addEventListener("click", () => note(keys, (tapped = performance.now())), true);
  new MutationObserver(() => {
    if (document.body.hasAttribute("data-waiting")) sent = true;
    else if (sent && !document.getElementById("unfinished")) [sent] = [false, note(times, tapped)];
  }).observe(document.body, { attributeFilter: ["data-waiting"], childList: true, subtree: true });
}"""
SHOWN = "() => document.querySelector('#stage .cell.possible') && document.querySelector('#keypad button')"
ANSWERED = "async () => (await fetch(document.body.dataset.board)).ok"
RECEIVED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


class QuickFingers:
    def _tap(self, target):
        """Without Playwright's checks, which take longer than the app does."""
        target.dispatch_event("click")


class Pocket(QuickFingers, PocketPhone):
    def __init__(self, browser, url, path="/"):
        super().__init__(browser, url, f"#{path}")
        self.started()


class Served(QuickFingers, Phone):
    start = Phone.set_up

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


def tap_times(phone, players, pace):
    sitting = Sitting(phone, str(players), seed=players)
    phone.page.evaluate(TIME_TAPS)
    time.sleep(1)  # as players would, before the first turn
    with pace():
        for _ in range(TURNS):
            sitting.log(next(sitting.requests()))
        phone.page.wait_for_function(f"() => times.length >= {TURNS}")
    return phone.page.evaluate("[keys, times]")


def warm_start(playwright, profile, edition, url, pace, path):
    with start_browser(playwright, profile) as browser:
        time.sleep(0.5)  # the browser is still starting
        with pace():
            start = time.perf_counter()
            page = edition(browser, url, path).page
            page.wait_for_function(SHOWN)
            shown = time.perf_counter()
            assert page.evaluate(ANSWERED)
            return shown - start, time.perf_counter() - start


def measure(playwright, profile, edition, url, pace):
    with start_browser(playwright, profile) as browser:
        phone = edition(browser, url)
        hands = [tap_times(phone, players, pace) for players in PLAYERS]
        keys, times = ([*chain(*each)] for each in zip(*hands, strict=True))
        hand = phone.page.url.removeprefix(phone.address)
        time.sleep(1)
    starts = [warm_start(playwright, profile, edition, url, pace, hand) for _ in range(3)]
    shown, answered = map(median, zip(*starts, strict=True))
    return {
        "Warm start, into a 4-player hand": f"{shown:.2f} s",
        "The same, until the app answers": f"{answered:.2f} s",
        "A key: median / 95%": spread(keys),
        "The finished grid: median / 95%": spread(times),
    }


def spread(times):
    return f"{median(times):.0f} / {quantiles(times, n=20, method='inclusive')[-1]:.0f} ms"


def released_grid(given, slow):
    """Gives the last row of the released commit's own table, which is the time of its finished grid."""
    script = f"import pocket; pocket.TIME_TAPS = {TIME_TAPS!r}; pocket.main()"
    with released_checkout(given) as folder:
        paths = {**os.environ, "PYTHONPATH": os.pathsep.join((str(folder), str(folder / "benchmarks")))}
        command = [sys.executable, "-c", script, *["--slow"] * slow]
        table = subprocess.run(command, cwd=folder, env=paths, check=True, stdout=subprocess.PIPE, text=True)
    return "| The same, as released |" + table.stdout.splitlines()[-1].split("|", 2)[2]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--slow", action="store_true", help="at a quarter of the speed")
    add_released_option(parser)
    args = parser.parse_args()
    pace, suffix = (slowed, ", slowed 4×") if args.slow else (nullcontext, "")
    with TemporaryDirectory() as folder, sync_playwright() as playwright, server(Path(folder, "data")) as url:
        site, pocket, served = (Path(folder, name) for name in ("site", "pocket", "served"))
        subprocess.run([*COMPANION, "pocket", site], check=True, stdout=sys.stderr)
        with Host(site) as host, start_browser(playwright, pocket) as browser:
            Pocket(browser, host.url).wait_for_snapshot()
        with start_browser(playwright, served) as browser:
            received = Served(browser, url).page.evaluate(RECEIVED)
        editions = {
            "Pocket": (f"{sum(size for _, size in host.sent) / 1e6:.1f} MB", pocket, Pocket, host.url),
            "Server": (f"{received / 1e3:.0f} KB", served, Served, url),
        }
        columns = {
            name + suffix: {"First download": size, **measure(playwright, *edition, pace)}
            for name, (size, *edition) in editions.items()
        }
    print(f"| | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for row in columns["Pocket" + suffix]:
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")
    print(released_grid(args.released, args.slow))


if __name__ == "__main__":
    main()
