"""Writes the ready-made PDFs that the README links to: `python docs/sheets/make.py`."""

from pathlib import Path

from companion.cli import main
from companion.printing.order import PAPERS

SHEETS = {
    **{
        f"mystery-hand-{count}-players": f"mystery-hand --sheet player --players {count}"
        for count in range(2, 9)
    },
    "mystery-hand-2-players": "mystery-hand --sheet player --variant two-seen",
    "mystery-hand-to-photograph": "mystery-hand --players 4 --style scan",
    "mystery-hand-plain": "mystery-hand --sheet player --style plain",
    "mystery-hand-rules": "mystery-hand --sheet rules",
    "deck-head": "deck-head --players 4",
    "wheelbarrow": "wheelbarrow --players 4",
}


def make(folder: Path) -> None:
    for name, options in SHEETS.items():
        for paper in PAPERS:
            if status := main(
                ["print", *options.split(), "--paper", paper, "-o", f"{folder / name}-{paper}.pdf"]
            ):
                raise SystemExit(status)


if __name__ == "__main__":
    make(Path(__file__).parent)
