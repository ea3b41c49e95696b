"""A static host and a phone for the pocket edition, shared by its tests and its benchmark."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from support.chromium import chromium
from support.phone import UNHURRIED, Phone

PREFIX = "/card%20games/companion/"
PATIENCE = 90_000


class _Handler(SimpleHTTPRequestHandler):
    """As unhelpful as a host may be: no compression, and no idea of WebAssembly's type."""

    def translate_path(self, path):
        inside = path.startswith(PREFIX)
        return super().translate_path(path.removeprefix(PREFIX[:-1]) if inside else "/outside")

    def guess_type(self, path):
        return super().guess_type(path) if path.endswith((".html", ".js", ".css", ".svg")) else "text/plain"

    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.sent.append((self.path.removeprefix(PREFIX).partition("?")[0], len(content)))
        outputfile.write(content)

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host:
    """Serves a folder on loopback, under PREFIX. `sent` lists each file that went out, with its size."""

    def __init__(self, folder: Path, port: int = 0):
        self._server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=folder))
        self._server.handle_error = lambda *_: None  # a browser may hang up
        self.sent = self._server.sent = []
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{PREFIX}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def start_browser(playwright, profile: Path, language=None, arguments=()):
    """A phone-sized Chromium whose storage lasts in `profile` from one start to the next."""
    browser = playwright.chromium.launch_persistent_context(
        profile,
        **chromium(*arguments),
        viewport={"width": 360, "height": 740},
        has_touch=True,
        locale=language,
    )
    browser.add_init_script(UNHURRIED)
    browser.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    return browser


def wait_until(page, condition: str):
    """For an async function, whose promise `wait_for_function` would take for a yes."""
    for _ in range(PATIENCE // 100):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"Still false: {condition}")


class PocketPhone(Phone):
    """A new tab on the site. `shell` is that tab, and `page` the app's own page within it."""

    def __init__(self, browser, url: str, path: str = ""):
        self.address, self.taps, self.errors = f"{url}app", 0, []
        self.shell = browser.new_page()
        self.shell.on("pageerror", lambda error: self.errors.append(str(error)))
        self.shell.on("console", self._heard)
        self.shell.goto(url + path)

    start = Phone.set_up
    """There is no server for a browser without a screen."""

    def _heard(self, message):
        super()._heard(message)
        if "snapshot" in message.text:
            self.errors.append(message.text)

    def started(self):
        self.shell.wait_for_function("() => splash.hidden || !retry.hidden")
        assert self.shell.locator("#splash").is_hidden(), self.shell.inner_text("#status")
        return self

    @property
    def page(self):
        return self.shell.main_frame.child_frames[0]

    def wait_for_snapshot(self):
        kept = """async () => {
          const name = (await caches.keys()).find((each) => each.includes("snapshot"));
          return name && (await (await caches.open(name)).keys()).length;
        }"""
        wait_until(self.shell, kept)
