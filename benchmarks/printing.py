"""How long a PDF takes, beside a bare WeasyPrint page, and whether printing holds up another phone's taps.

The first table is wall time from an order to the bytes of its PDF, through the worker process: the median and
the worst of five runs, once the worker is warm. No PDF or figure is kept from one run to the next. The
baseline is a page with one word on it, made by the same worker.

For the second, the real server runs on loopback. One phone logs a turn and undoes it, over and over, at a
four-player table: first alone, and then while one and then eight other clients ask for 8-player packs
without a pause (a client that is told to try again waits a fifth of a second).
"""

import re
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median, quantiles
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil

from companion.games import game_named
from companion.printing.order import Order, table_for
from companion.printing.pages import Document, stylesheet
from companion.printing.pdf_maker import PDF_MAKER

NAMES = ["Ann", "Bartholomew", "Cy", "Désirée", "Ed", "Françoise", "Gus", "Hildegard", "Ivy", "Jo"]
LINK = "http://192.168.1.20:8000/t/Qm9vay1vZi1jYXJkcy0xMjM0/join"
CASES = [
    ("Memory sheet, 4 players", "mystery-hand", 4, "player"),
    ("Memory sheet, 8 players", "mystery-hand", 8, "player"),
    ("Deck Head sheet, 10 players", "deck-head", 10, "player"),
    ("Wheelbarrow card, 4 players", "wheelbarrow", 4, "player"),
    ("Rules card", "mystery-hand", 8, "rules"),
    ("Score sheet, 8 players", "mystery-hand", 8, "score"),
    ("Mystery Hand pack, 8 players", "mystery-hand", 8, "pack"),
    ("Deck Head pack, 8 players", "deck-head", 8, "pack"),
]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def make(game: str, count: int, kind: str) -> bytes:
    order = Order(*table_for(game_named(game), ",".join(NAMES[:count])), kind)
    return PDF_MAKER.print(Document(order, LINK).html(), stylesheet(order.paper)).pdf


def sheets() -> None:
    cold = seconds(partial(make, "mystery-hand", 4, "player"))
    print("| PDF | Median | Worst | Size |\n|---|---:|---:|---:|")
    rows = [("Bare WeasyPrint page (baseline)", lambda: PDF_MAKER.print("<p>Hello</p>", "").pdf)]
    rows += [(label, partial(make, *order)) for label, *order in CASES]
    for label, work in rows:
        size = len(work())
        times = [seconds(work) for _ in range(5)]
        print(f"| {label} | {median(times):.2f} s | {max(times):.2f} s | {size // 1000} KB |")
    memory = psutil.Process(PDF_MAKER.worker.pid).memory_info().rss / 1e6
    print(
        f"\nThe first sheet, which starts the worker, took {cold:.1f} s. The worker held {memory:.0f} MB.\n"
    )
    PDF_MAKER.close()


class Phone:
    def __init__(self) -> None:
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.csrf = ""

    def open(self, url: str, **form: object) -> tuple[str, bytes]:
        """The address that it ended at, and the body."""
        fields = {**form, "csrf": self.csrf, "id": secrets.token_hex(8)}
        with self.opener.open(url, urlencode(fields, doseq=True).encode() if form else None) as response:
            return response.url, response.read()


@contextmanager
def server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        serve = ["serve", "--host", "127.0.0.1", "--port", str(port), "--data", data]
        command = [sys.executable, "-c", "from companion.cli import main; main()", *serve]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
            try:
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()


def sit_down(phone: Phone, home: str) -> str:
    for _ in range(100):
        try:
            page = phone.open(f"{home}/new")[1].decode()
            break
        except URLError:
            time.sleep(0.1)
    phone.csrf = re.search(r'name="csrf" value="([^"]+)"', page)[1]
    table = phone.open(f"{home}/new", game="mystery-hand", name=NAMES[:4], me=0)[0].rstrip("/")
    phone.open(f"{table}/write", op="add", text="P1 holds AS 5S 6S TS JS 2D 4D 6D AC 8C TC KC")
    return table


def taps() -> None:
    with server() as home:
        phone, stop, answers = Phone(), threading.Event(), Counter[str]()
        table = sit_down(phone, home)

        def tap(turn: int) -> float:
            time.sleep(0.05)
            entry = {"op": "add", "text": f"P2 asks P3 for set {turn // 2 % 8 + 2}: 1"}
            return 1000 * seconds(
                lambda: phone.open(f"{table}/write", **({"op": "undo"} if turn % 2 else entry))
            )

        def print_packs() -> None:
            printer = Phone()
            while not stop.is_set():
                try:
                    printer.open(f"{home}/print/sheets?players=8")
                    answers["made"] += 1
                except HTTPError as error:
                    answers["put off" if error.code == 503 else "failed"] += 1
                    time.sleep(0.2)

        def row(label: str) -> None:
            times = [tap(turn) for turn in range(80)]
            print(f"| {label} | {median(times):.0f} ms | {quantiles(times, n=20)[-1]:.0f} ms |")

        for turn in range(16):
            tap(turn)
        print("| A tap | Median | 95th percentile |\n|---|---:|---:|")
        row("With nobody printing (baseline)")
        printers: list[threading.Thread] = []
        for count, label in ((1, "With one client printing"), (8, "With eight clients printing")):
            while len(printers) < count:
                printers.append(threading.Thread(target=print_packs))
                printers[-1].start()
            row(label)
        stop.set()
        for printer in printers:
            printer.join()
        print(f"\nPacks: {answers['made']} made, {answers['put off']} put off, {answers['failed']} failed.")


if __name__ == "__main__":
    sheets()
    taps()
