"""What this user types to run the app, for messages that tell them to."""

import os
import sys
from pathlib import Path

VARIABLE = "COMPANION_COMMAND"
"""The environment variable in which run.py says how it was started."""


def own_command(*words: str) -> str:
    """The command line that this user would type to run the app with these words."""
    as_module = Path(sys.argv[0]).name == "__main__.py"
    usual = f"{Path(sys.executable).stem} -m companion" if as_module else "companion"
    return " ".join((os.environ.get(VARIABLE) or usual, *words))
