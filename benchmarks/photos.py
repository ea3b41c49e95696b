"""How often a simulated photo of a pencilled sheet is read rightly, and how long that takes.

Each seed plays a random game of 8 to 30 turns at one of eight tables, marks the real PDF as its first player
would, and photographs it in a scene from `any_scene` in tests/support/photos.py. The reader was tuned on
seeds below 200. A sheet needs no correction if every box is right and none is in doubt. Time is processor
time, from the JPEG's bytes to the boxes.

With --pocket, the same reader runs in Pyodide under Node.js, on the first ten photos as PGM files of at most
2,400 pixels a side. It needs the downloads that `companion pocket` keeps.
"""

import argparse
import io
import subprocess
import sys
import tarfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image
from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.photos import any_scene, photo_of, played  # noqa: E402

from companion.errors import Refused  # noqa: E402
from companion.pocket import downloads  # noqa: E402
from companion.scanning.photo.limits import WORKING_SIDE  # noqa: E402
from companion.scanning.photo.reader import read_photo  # noqa: E402
from companion.scanning.sheet.layout import Box  # noqa: E402
from companion.wording import say  # noqa: E402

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


def photos(count: int) -> Iterator[tuple[int, frozenset[Box], bytes]]:
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        rng, (spec, paper) = Random(seed), TABLES[seed % len(TABLES)]
        _, layout, pages = played(spec, seed, rng.randint(8, 30), paper)
        yield seed, pages[0], photo_of(layout, pages[0], any_scene(rng), seed)


def outcome(photo: bytes, marks: frozenset[Box]) -> str:
    try:
        reading = read_photo(photo)
    except Refused as refusal:
        return f"refused: {say(refusal.message)}"
    if (reading.marked ^ marks) - reading.unsure:
        return "a wrong box that was not flagged"
    return "a box in doubt" if reading.unsure else "no correction"


def on_the_server(count: int) -> None:
    outcomes: Counter[str] = Counter()
    times = []
    for seed, marks, photo in photos(count):
        start = time.process_time()
        result = outcome(photo, marks)
        times.append(time.process_time() - start)
        outcomes[result] += 1
        print(f"{seed}: {times[-1]:.2f} s, {result}", file=sys.stderr)
    for result, number in outcomes.most_common():
        print(f"{number} of {count} ({number / count:.1%}): {result}")
    print(f"Median {median(times):.2f} s, slowest {max(times):.2f} s")


def in_the_pocket(count: int) -> None:
    cache = user_cache_path("mystery-hand-companion")
    with TemporaryDirectory() as scratch:
        with tarfile.open(downloads.pyodide_archive(cache, print)) as archive:
            archive.extractall(scratch, filter="data")
        Path(scratch, "read.mjs").write_text(IN_PYODIDE)
        for at, (seed, marks, photo) in enumerate(photos(count)):
            picture = Image.open(io.BytesIO(photo))
            picture.thumbnail((WORKING_SIDE, WORKING_SIDE))
            picture.save(Path(scratch, f"{at}.pgm"))
            print(f"{seed} has {len(marks)} marks", flush=True)
        command = [downloads.node(), "read.mjs", ROOT, str(count), *downloads.wheels(cache, print)]
        subprocess.run(command, cwd=scratch, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int)
    parser.add_argument("--pocket", action="store_true")
    args = parser.parse_args()
    if args.pocket:
        in_the_pocket(args.photos or 10)
    else:
        on_the_server(args.photos or 300)
