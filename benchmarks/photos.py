"""What `companion scan` makes of simulated photos of pencilled sheets, beside the released commit.

Each seed plays a random game of 8 to 30 turns at one of eight tables, marks the real PDF as its first player
would, with one of the habits in tests/support/habits.py or on a pale copy, and photographs it in a scene from
`any_scene` in tests/support/photos.py. The reader was tuned on seeds below 200. A photo is right if it gives
the record that its player meant, without a word. It is questioned if doubts are listed, or if a warning comes
with a record that is true to the pencil. Any other record is wrong. Time is processor time.

With --pocket, the same reader runs in Pyodide under Node.js, on the first ten photos as PGM files of at most
2,400 pixels a side. It needs the downloads that `companion pocket` keeps.
"""

import argparse
import io
import json
import subprocess
import sys
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from live import ROOT, add_released_option, released_checkout
from PIL import Image
from platformdirs import user_cache_path

sys.path.insert(0, str(ROOT / "tests"))

from support.habits import HABITS, Habit, meant, with_habit
from support.photos import any_scene, photo_of, played

from companion.games.records import read_record, write_record
from companion.pocket import downloads
from companion.scanning.photo.limits import WORKING_SIDE
from companion.scanning.records.transcript import transcribe
from companion.scanning.sheet.layout import Box, Layout

FIRST_SEED = 1000
TABLES = (
    ("2 two-blind", "a4"),
    ("2", "letter"),
    ("3 sneak", "letter"),
    ("4", "a4"),
    ("5 keep-em-guessing", "letter"),
    ("6 no-exact-card", "a4"),
    ("7", "a4"),
    ("8 sneak", "letter"),
)
KINDS = (*HABITS, "pale copy")
OUTCOMES = ("right", "questioned", "refused", "wrong")
SCAN = """
import contextlib, io, json, sys, time
from companion.cli import main
for name in sys.argv[1:]:
    out, err, start = io.StringIO(), io.StringIO(), time.process_time()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        main(["scan", name])
    print(json.dumps([out.getvalue(), err.getvalue(), time.process_time() - start]))
"""
IN_PYODIDE = """
import { loadPyodide } from "./package/pyodide.mjs";
import { readFileSync } from "node:fs";
const [root, count, ...wheels] = process.argv.slice(2);
const python = await loadPyodide();
for (const wheel of wheels) python.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip");
python.mountNodeFS("/root", root);
python.runPython(`import sys; sys.dont_write_bytecode = True; sys.path.append("/root")
from companion.scanning.photo.reader import read_photo`);
for (let at = 0; at < count; at++) {
  python.FS.writeFile("photo", readFileSync(`${at}.pgm`));
  const start = process.cpuUsage();
  const marks = python.runPython('len(read_photo(open("photo", "rb").read()).marked)');
  const { user, system } = process.cpuUsage(start);
  console.log(`${marks} marks in ${((user + system) / 1e6).toFixed(1)} s`);
}
"""


def photos(count: int) -> Iterator[tuple[str, Layout, frozenset[Box], Habit, bytes]]:
    """Yields each photo after its kind, its layout, the marks of a neat sheet and what the pencil did."""
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        rng, (spec, paper), kind = Random(seed), TABLES[seed % len(TABLES)], KINDS[seed % len(KINDS)]
        _, layout, (marks, *_) = played(spec, seed, rng.randint(8, 30), paper)
        habit, scene = with_habit(kind if kind in HABITS else "neat", layout, marks, seed), any_scene(rng)
        scene = scene if kind in HABITS else replace(scene, pale=rng.uniform(0.05, 0.3))
        yield kind, layout, marks, habit, photo_of(layout, habit, scene, seed)


def outcome(layout: Layout, marks: frozenset[Box], habit: Habit, out: str, err: str) -> str:
    def is_record_of(boxes: frozenset[Box]) -> bool:
        record = transcribe(layout.header, [meant(boxes, habit.void)]).record
        return read_record(out) == read_record(write_record(record))

    if not out:
        return "questioned" if "Then take another photo" in err else "refused"
    if is_record_of(marks):
        return "questioned" if err else "right"
    return "questioned" if err and is_record_of(habit.marks | habit.lacks) else "wrong"


def on_the_server(count: int, given: Path | None) -> None:
    with TemporaryDirectory() as scratch, released_checkout(given) as released:
        files, sheets = [Path(scratch, f"{FIRST_SEED + at}.jpg") for at in range(count)], []
        for file, (*sheet, photo) in zip(files, photos(count), strict=True):
            file.write_bytes(photo)
            sheets.append(sheet)
        for title, checkout in (("This commit", ROOT), ("Released commit", released)):
            command = [sys.executable, "-c", SCAN, *files]
            lines = subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.PIPE).stdout
            scans, tally = [json.loads(line) for line in lines.splitlines()], defaultdict(Counter)
            for file, (kind, *sheet), (out, err, _) in zip(files, sheets, scans, strict=True):
                tally[kind][result := outcome(*sheet, out, err)] += 1
                if result != "right":
                    print(f"{file.stem}, {kind}: {result}. {err.replace(str(file), '')!r}", file=sys.stderr)
            times = [seconds for _, _, seconds in scans]
            print(f"\n{title}: median {median(times):.2f} s, slowest {max(times):.2f} s")
            print("| | " + " | ".join(OUTCOMES) + " |")
            for kind in KINDS:
                print(f"| {kind} | " + " | ".join(str(tally[kind][each]) for each in OUTCOMES) + " |")


def in_the_pocket(count: int) -> None:
    cache = user_cache_path("mystery-hand-companion")
    with TemporaryDirectory() as scratch:
        with tarfile.open(downloads.pyodide_archive(cache, print)) as archive:
            archive.extractall(scratch, filter="data")
        Path(scratch, "read.mjs").write_text(IN_PYODIDE)
        for at, (_, _, marks, _, photo) in enumerate(photos(count)):
            picture = Image.open(io.BytesIO(photo))
            picture.thumbnail((WORKING_SIDE, WORKING_SIDE))
            picture.save(Path(scratch, f"{at}.pgm"))
            print(f"Photo {at} has {len(marks)} marks", flush=True)
        command = [downloads.node(), "read.mjs", ROOT, str(count), *downloads.wheels(cache, print)]
        subprocess.run(command, cwd=scratch, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int)
    parser.add_argument("--pocket", action="store_true")
    add_released_option(parser)
    args = parser.parse_args()
    if args.pocket:
        in_the_pocket(args.photos or 10)
    else:
        on_the_server(args.photos or 280, args.released)
