"""`companion serve` in a process of its own, on loopback, that can be killed and started again."""

import socket
import subprocess
import sys
import time
from pathlib import Path


class Served:
    def __init__(self, data):
        self.data = Path(data)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.console = self.data.with_suffix(".log")

    def start(self):
        command = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        with self.console.open("ab") as console:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "companion", *command],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.console.read_text(errors="replace")
            try:
                socket.create_connection(("127.0.0.1", self.port), 1).close()
                return self
            except OSError:
                time.sleep(0.05)
        raise AssertionError("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
