"""`companion serve` in a process of its own, on loopback, that can be killed and started again."""

import socket
import subprocess
import sys
import time
from pathlib import Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(port, process, console):
    for _ in range(1200):
        assert process.poll() is None, console.read_text(errors="replace")
        try:
            return socket.create_connection(("127.0.0.1", port), 1).close()
        except OSError:
            time.sleep(0.05)
    raise AssertionError("The server did not start.")


class Served:
    def __init__(self, data, *options, checkout=None):
        """With `checkout`, it runs the code in that folder."""
        self.checkout = checkout
        self.options = options
        self.data = Path(data)
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.console = self.data.with_suffix(".log")

    def start(self):
        command = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        with self.console.open("ab") as console:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "companion", *command, *self.options],
                cwd=self.checkout,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
            )
        wait_for(self.port, self.process, self.console)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
