"""Safari's engine, as WebKitGTK on a virtual screen, through just enough of WebDriver."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from support.served import free_port, wait_for


class WebKit:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/session"
        session = self.send("", capabilities={})
        self.url += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def send(self, path, **fields):
        request = Request(self.url + path, json.dumps(fields).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
            return json.load(answer)["value"]

    def visit(self, url):
        self.send("/url", url=url)

    def evaluate(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def tap(self, selector):
        """Nothing happens if it has just been redrawn, as with a finger."""
        try:
            (element,) = self.send("/element", using="css selector", value=selector).values()
            self.send(f"/element/{element}/click")
        except HTTPError as error:
            if error.code not in (400, 404):
                raise


@contextmanager
def webkit(folder):
    assert shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"), "Install webkit2gtk-driver and xvfb."
    port, log = free_port(), folder / "webkit.log"
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    settings = {**os.environ, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with log.open("wb") as output:
        driver = subprocess.Popen(command, env=settings, stdout=output, stderr=output, start_new_session=True)
    try:
        wait_for(port, driver, log)
        yield WebKit(port)
    finally:
        os.killpg(driver.pid, signal.SIGKILL)
        driver.wait()
