"""The fonts that come with the sheets, as a browser gets them. The PDF worker loads them itself."""

import re
from base64 import b64encode
from collections.abc import Callable

from companion import resource_folder

FOLDER = resource_folder("printables") / "fonts"
RELEASE = "2.1.5"
"""The fonts' version. Browsers keep the files for a year, so this must change whenever they do."""


def font_faces(address: Callable[[str], str]) -> str:
    """The CSS rules that load the fonts. `address` turns a file's name into its URL."""
    rules = (FOLDER / "fonts.css").read_text("utf-8")
    return re.sub(r"url\((.+?)\)", lambda found: f'url("{address(found[1])}")', rules)


def embedded(name: str) -> str:
    """A data URL that holds the whole of a font's file."""
    return f"data:font/ttf;base64,{b64encode((FOLDER / name).read_bytes()).decode()}"
