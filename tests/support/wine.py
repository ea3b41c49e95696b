"""Windows, as Wine with conda-forge's Python for it and the wheels that a Windows user would get."""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import sys
import termios
import time
import tomllib
from contextlib import contextmanager

from support import ROOT

PYTHON = "3.13"
_ESCAPES = re.compile(r"\x1b(?:\[[\d;?]*[A-Za-z]|\][^\a]*\a)")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def fetch_python(folder):
    """Returns the settings under which Wine finds it, and its pip finds the app's packages."""
    python, wheels = folder / "python", folder / "wheels"
    if not python.exists():
        assert shutil.which("micromamba"), "Install micromamba, which fetches Python for Windows."
        create = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge", "-p", python]
        subprocess.run([*create, f"python={PYTHON}"], check=True)
    # Wine 8 crashes on both of these, and Python can do without them.
    (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)
    copying = python / "Lib/shutil.py"
    source = copying.read_bytes().replace(b'hasattr(_winapi, "CopyFile2")', b"False")
    copying.unlink()  # It may be a link into micromamba's own cache.
    copying.write_bytes(source)
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    download = ["download", "-q", "--only-binary=:all:", "--platform=win_amd64", f"--python-version={PYTHON}"]
    subprocess.run([sys.executable, "-m", "pip", *download, "-d", wheels, *wanted, "colorama"], check=True)
    return {
        "WINEPATH": ";".join(map(windows_path, (python, python / "Library/bin"))),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows_path(wheels),
    }


class Console:
    def __init__(self, terminal):
        self.terminal, self.written = terminal, b""

    def wait_for(self, words, seconds=400):
        """Spaces are left out, since a console often moves the cursor instead."""
        deadline = time.monotonic() + seconds
        while True:
            shown = _ESCAPES.sub("", self.written.decode(errors="replace"))
            if "".join(words.split()) in "".join(shown.split()):
                return
            stopped = "anykey" in "".join(shown.split())
            assert time.monotonic() < deadline and not stopped, f"“{words}” is not on the console:\n{shown}"
            if select.select([self.terminal], [], [], 0.5)[0]:
                self.written += os.read(self.terminal, 65536)

    def press_enter(self):
        os.write(self.terminal, b"\r")


@contextmanager
def double_clicked(script, arguments, prefix, settings):
    """In a console with a keyboard, as Explorer would start it."""
    assert shutil.which("wine"), "Install wine and wine64."
    ours = {"PATH": os.environ["PATH"], "HOME": str(prefix.parent), "LANG": "C.UTF-8", "TERM": "xterm"}
    # NumPy needs more of the C library than Wine's own has, and Python brings Microsoft's.
    wine = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
    }
    if not prefix.exists():
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=ours | wine, check=True)
    terminal, its_end = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 60, 200, 0, 0))
    process = subprocess.Popen(
        ["wine", "cmd", "/c", "call", windows_path(script), *arguments],
        env=ours | wine | settings,
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    try:
        yield Console(terminal)
    finally:
        for order in ("--kill", "--wait"):
            subprocess.run(["wineserver", order], env=ours | wine)
        process.kill()
        process.wait()
        os.close(terminal)
        os.close(its_end)
