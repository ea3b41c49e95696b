"""What the tests share: oracles, stand-ins for browsers and servers, and the folders of fixtures."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
POSITIONS = ROOT / "tests" / "positions"
FORMATS = ROOT / "tests" / "formats"
