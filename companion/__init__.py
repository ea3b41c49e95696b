"""A companion for deduction games played with real cards."""

from pathlib import Path

__version__ = "1.2.0"


def resource_folder(name: str) -> Path:
    """Where `templates` or `printables` is: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
