"""What this user types to run the app, for messages that tell them to."""

import os
import sys
from pathlib import Path

VARIABLE = "COMPANION_COMMAND"
"""Set by run.py, whose users have no `companion` command."""


def own_command(*words: str) -> str:
    as_module = Path(sys.argv[0]).name == "__main__.py"
    usual = f"{Path(sys.executable).stem} -m companion" if as_module else "companion"
    return " ".join((os.environ.get(VARIABLE) or usual, *words))
