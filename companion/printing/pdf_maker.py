"""HTML to PDF, by one worker process that stays warm between jobs and ends when idle."""

import atexit
import base64
import json
import os
import subprocess
import sys
import threading
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import Problem
from companion.wording import Message, Text, msg, spaced

# Each job in hand occupies one of the server's threads, and the rest must stay free for taps.
MAX_JOBS = 3
TIMEOUT_SECONDS = 90.0
IDLE_SECONDS = 90.0

WORKER = (sys.executable, "-P", str(Path(__file__).with_name("pdf_worker.py")))

_LINUX = msg(
    "On Debian or Ubuntu, run “sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0”; "
    "on Fedora, “sudo dnf install pango”."
)
_REMEDIES = {
    "darwin": msg("Run “brew install pango”."),
    "win32": msg("Install MSYS2, and in its UCRT64 shell run “pacman -S mingw-w64-ucrt-x86_64-pango”."),
}


class NoPdf(Problem):
    """No PDF was made, and the message says why. The same sheet can still be printed from a browser."""


class QueueFull(NoPdf):
    """Too many PDFs are being made just now, so it is worth trying again shortly."""


@dataclass(frozen=True)
class Printed:
    """A finished PDF."""

    pdf: bytes
    missing: str
    """The characters that no installed font has."""


def can_make_pdfs() -> bool:
    """Whether this edition makes PDFs. The pocket edition cannot, whatever is installed."""
    return sys.platform != "emscripten"


def how_to_get(part: str, platform: str = sys.platform) -> Text:
    """Tells the user how to install a missing part: `weasyprint` or `pango`."""
    if part == "weasyprint":
        return msg("Making a PDF needs WeasyPrint, which is not installed. Run “pip install weasyprint”.")
    lacking = msg("Making a PDF needs the Pango library, which is not installed.")
    return spaced(lacking, _REMEDIES.get(platform, _LINUX))


def library_folders(platform: str = sys.platform) -> dict[str, str]:
    """The environment variables by which the worker finds Pango.

    On a Mac, python.org's Python does not look where Homebrew and MacPorts put it unless it is told to.
    """
    name = "DYLD_FALLBACK_LIBRARY_PATH"
    folders = (os.environ.get(name), "/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib")
    return {name: ":".join(filter(None, folders))} if platform == "darwin" else {}


def font_warning(missing: str) -> Message:
    """Tells the user which letters the PDF shows as empty boxes, and what to do."""
    shown = " ".join(missing[:12]) + (" …" if len(missing) > 12 else "")
    # Named as well, since this screen may lack them too.
    first = f"U+{ord(missing[0]):04X} {unicodedata.name(missing[0], '').lower()}".strip()
    return msg(
        "No installed font has {letters} ({unicode_name}), so the PDF shows empty boxes there. "
        "Install a font for that script, such as Noto, or print from a browser that shows it.",
        letters=shown,
        unicode_name=first + "…" * (len(missing) > 1),
    )


class PdfMaker:
    """Hands jobs to the worker process one at a time, and starts and stops it as needed."""

    def __init__(
        self, command: Sequence[str] = WORKER, timeout: float = TIMEOUT_SECONDS, idle: float = IDLE_SECONDS
    ) -> None:
        self.command = command
        self.timeout = timeout
        self.idle = idle
        self.trouble: Text = ""
        """What the last job found missing from this machine, and how to get it."""
        self.worker: subprocess.Popen[bytes] | None = None
        self._scratch: TemporaryDirectory[str] | None = None
        self._places = threading.BoundedSemaphore(MAX_JOBS)
        self._one_at_a_time = threading.Lock()
        self._idle_timer: threading.Timer | None = None

    def print(self, html: str | Callable[[], str], css: str) -> Printed:
        """Makes a PDF, or raises NoPdf.

        A function for the HTML is called only when its turn comes, so a refusal costs nothing.
        """
        if not can_make_pdfs():
            raise NoPdf(msg("This edition prints from the browser, which can also save a PDF."))
        if not self._places.acquire(blocking=False):
            raise QueueFull(msg("Other sheets are being made just now. Try again in a few seconds."))
        try:
            with self._one_at_a_time:
                job = {"html": html() if callable(html) else html, "css": css}
                return self._run(json.dumps(job).encode() + b"\n")
        finally:
            self._places.release()

    def uncovered(self, text: str) -> str:
        """The characters of `text` that a PDF would lack, so far as that can be found out now."""
        # The sheets' own fonts have Western letters, and then there is no need to wake the worker.
        if len(text.encode("cp1252", "ignore")) == len(text):
            return ""
        try:
            return self.print(f"<p>{escape(text)}</p>", "").missing
        except NoPdf:
            return ""

    def close(self) -> None:
        """Ends the worker, once any job in hand is done."""
        with self._one_at_a_time:
            self._stop()

    def _run(self, job: bytes) -> Printed:
        """Has one job done. A failure ends the worker, and a success starts the wait for it to be idle."""
        if self._idle_timer:
            self._idle_timer.cancel()
        self.trouble = ""
        try:
            reply = self._exchange(job)
            if "lacking" in reply:
                self.trouble = how_to_get(reply["lacking"])
            if "pdf" not in reply:
                raise NoPdf(self.trouble or msg("The PDF could not be made: {error}", error=reply["error"]))
        except NoPdf:
            self._stop()
            raise
        self._idle_timer = _after(self.idle, self.close)
        return Printed(base64.b64decode(reply["pdf"]), reply["missing"])

    def _exchange(self, job: bytes) -> dict[str, str]:
        """Sends the worker a job and reads its reply, killing it if it takes too long."""
        try:
            worker = self._warm_worker()
        except OSError as error:
            raise NoPdf(
                msg(
                    "The PDF could not be made: its process would not start ({cause}).",
                    cause=error.strerror or "",
                )
            ) from None
        assert worker.stdin and worker.stdout
        late = threading.Event()

        def give_up() -> None:
            late.set()
            worker.kill()

        alarm = _after(self.timeout, give_up)
        try:
            worker.stdin.write(job)
            worker.stdin.flush()
            reply: dict[str, str] = json.loads(worker.stdout.readline())
        except (OSError, ValueError):
            if late.is_set():
                raise NoPdf(
                    msg(
                        "The PDF could not be made: it took over {seconds:g} seconds. Try fewer copies.",
                        seconds=self.timeout,
                    )
                ) from None
            raise NoPdf(
                msg(
                    "The PDF could not be made: WeasyPrint stopped unexpectedly. "
                    "Check that Pango is installed."
                )
            ) from None
        finally:
            alarm.cancel()
        return reply

    def _warm_worker(self) -> "subprocess.Popen[bytes]":
        """The running worker, which is started if there is none."""
        if self.worker is None or self.worker.poll() is not None:
            self._stop()
            # WeasyPrint copies the fonts to a temporary folder, which a killed worker cannot clear away.
            self._scratch = TemporaryDirectory(prefix="companion-pdf-", ignore_cleanup_errors=True)
            self.worker = subprocess.Popen(
                self.command,
                env={**os.environ, **library_folders(), "TMPDIR": self._scratch.name},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        return self.worker

    def _stop(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            # Leaving the block closes the pipes and waits.
            with suppress(OSError), worker:
                worker.kill()
        if self._scratch:
            self._scratch.cleanup()

    def abandon(self) -> None:
        """Ends the worker without waiting for a job in hand, as the app exits."""
        if worker := self.worker:
            worker.kill()


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    """Starts a timer that does not keep the app from exiting."""
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


PDF_MAKER = PdfMaker()
atexit.register(PDF_MAKER.abandon)
