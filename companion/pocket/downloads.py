"""Pyodide and the wheels, fetched by the user's own npm and pip, and checked against pinned hashes."""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import Refused
from companion.wording import Message, counted, msg, msg_for, separated, spaced

PYODIDE = "314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
PYTHON = "3.14"
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
WHEELS = Path(__file__).with_name("wheels.txt")
OLDEST_NODE = 18

Progress = Callable[[Message], None]
"""A function that is told each step of the build as it starts."""


def run_tool(command: Sequence[str | Path], failure: Message, folder: Path | None = None) -> str:
    """Runs a program and returns its output.

    If it fails, raises Refused with `failure` and its last words.
    """
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-8:]
        heading = spaced(failure, msg_for("before a program's own output", "It said:"))
        raise Refused(separated([heading, *(row[:300] for row in said)], "\n  "))
    return done.stdout


def _program(name: str) -> str:
    """The path of `node` or `npm`. Raises Refused if it is not installed."""
    path = shutil.which(name)
    if path is None:
        raise Refused(
            msg(
                "Building the pocket edition needs Node.js {oldest} or later with npm, and "
                "`{program}` was not found. Your package manager or nodejs.org has them.",
                oldest=OLDEST_NODE,
                program=name,
            )
        )
    return path


def node() -> str:
    """The path of Node.js. Raises Refused if it is missing or too old."""
    path = _program("node")
    version = run_tool([path, "--version"], msg("Node.js would not start.")).strip()
    major = re.match(r"v(\d+)", version)
    if major and int(major[1]) < OLDEST_NODE:
        raise Refused(
            msg(
                "The build needs Node.js {oldest} or later, and this one is {version}.",
                oldest=OLDEST_NODE,
                version=version,
            )
        )
    return path


def _is_pyodide(archive: Path) -> bool:
    """Whether the file is there and has the pinned hash."""
    digest = hashlib.sha512(archive.read_bytes()).digest() if archive.is_file() else b""
    return base64.b64encode(digest).decode() == PYODIDE_SHA512


def pyodide_archive(cache: Path, progress: Progress) -> Path:
    """The path of Pyodide's archive in the cache, which is fetched if it is missing or damaged."""
    archive = cache / f"pyodide-{PYODIDE}.tgz"
    if not _is_pyodide(archive):
        progress(msg("Fetching Pyodide {version} with npm…", version=PYODIDE))
        with TemporaryDirectory(dir=cache) as scratch:
            command = [_program("npm"), "pack", "--ignore-scripts", "--loglevel=error", f"pyodide@{PYODIDE}"]
            run_tool(command, msg("npm could not fetch Pyodide {version}.", version=PYODIDE), Path(scratch))
            fetched = Path(scratch, archive.name)
            if not _is_pyodide(fetched):
                raise Refused(
                    msg(
                        "What npm gave for Pyodide {version} does not match its pinned hash.", version=PYODIDE
                    )
                )
            os.replace(fetched, archive)
    return archive


def wheels(cache: Path, progress: Progress) -> list[Path]:
    """The paths of the pinned wheels in the cache.

    They are found by hash, so a damaged one is fetched again.
    """
    pinned = re.findall(r"sha256:(\w+)", WHEELS.read_text(encoding="utf-8"))

    def cached() -> dict[str, Path]:
        return {hashlib.sha256(wheel.read_bytes()).hexdigest(): wheel for wheel in cache.glob("*.whl")}

    found = cached()
    if not found.keys() >= set(pinned):
        progress(
            counted("Fetching {count} wheel with pip…", "Fetching {count} wheels with pip…", len(pinned))
        )
        pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip3") or ""]
        if not pip[0]:
            remedy = f"{sys.executable} -m ensurepip"
            raise Refused(msg("The build needs pip. Add it with: {command}", command=remedy))
        options = ["--no-deps", "--only-binary=:all:", "--require-hashes", f"--python-version={PYTHON}"]
        options += [f"--platform={platform}" for platform in PLATFORMS]
        with TemporaryDirectory(dir=cache) as scratch:
            command: list[str | Path] = [*pip, "download", "-q", *options, "-r", WHEELS, "-d", scratch]
            run_tool(command, msg("pip could not fetch the pinned wheels."))
            for wheel in Path(scratch).iterdir():
                os.replace(wheel, cache / wheel.name)
        found = cached()
    return [found[digest] for digest in pinned]
