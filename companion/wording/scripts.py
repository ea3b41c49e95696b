"""The part of a catalogue that the browser's scripts need, as the data that `static/wording.js` reads."""

import re
from functools import cache
from typing import Any

from companion.wording.languages import TEMPLATE, Key, Language

PLURALS_LISTED = 200
"""A larger count takes the form of the listed one that is over 99 and ends in the same two digits."""


@cache
def _in_scripts() -> frozenset[Key]:
    """The messages that scripts use, by the template: a translator's tools may drop the locations."""
    import polib  # English needs no catalogue.

    # Parsing only these few entries is many times quicker.
    entries = TEMPLATE.read_text(encoding="utf-8").split("\n\n")
    located = "\n\n".join(entry for entry in entries if re.search(r"^#:.*\.js\b", entry, re.MULTILINE))
    return frozenset((entry.msgctxt or "", entry.msgid) for entry in polib.pofile(located))


@cache
def for_scripts(language: Language) -> dict[str, Any]:
    """Empty for English. The plural rule is a list of each count's form, as the pages allow no `eval`."""
    catalogue = language.catalogue
    if not catalogue.forms:
        return {}
    messages: dict[str, dict[str, list[str]]] = {}
    for context, english in sorted(_in_scripts() & catalogue.forms.keys()):
        messages.setdefault(context, {})[english] = list(catalogue.forms[context, english])
    return {"messages": messages, "plurals": [*map(catalogue.plural_form, range(PLURALS_LISTED))]}
