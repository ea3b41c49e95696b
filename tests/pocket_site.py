"""A static host and a phone for the pocket edition, shared by its tests and its benchmark."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Frame, Page, Playwright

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
        self.server.sent.append((self.path.removeprefix(PREFIX), len(content)))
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


def start_browser(playwright: Playwright, chromium: str, profile: Path, **options):
    """A phone-sized browser whose storage lasts in `profile` from one start to the next."""
    return playwright.chromium.launch_persistent_context(
        profile,
        executable_path=chromium,
        viewport={"width": 360, "height": 740},
        has_touch=True,
        is_mobile=True,
        **options,
    )


def app_in(tab: Page) -> Frame:
    """The app's own page, once the shell shows it."""
    tab.locator("#splash:not(:visible), #retry:visible").wait_for(state="attached", timeout=PATIENCE)
    assert tab.locator("#splash").is_hidden(), tab.inner_text("#status")
    return tab.main_frame.child_frames[0]


def open_app(browser, url: str) -> Frame:
    tab = browser.new_page()
    tab.goto(url)
    return app_in(tab)
