"""The part of a catalogue that the browser's scripts need, as the data that `static/wording.js` reads."""

import re
from functools import cache
from typing import Any

import polib

from companion.wording.languages import TEMPLATE, Key, Language

PLURALS_LISTED = 200
"""How many counts have their plural form listed.

A larger one takes the form of the listed count that is over 99 and ends in the same two digits.
"""


@cache
def _in_scripts() -> frozenset[Key]:
    """The messages that scripts use.

    It reads the template, as a translator's tools may drop the locations.
    """
    # Parsing only these few entries is several times quicker, which the pocket edition's first start feels.
    entries = TEMPLATE.read_text(encoding="utf-8").split("\n\n")
    located = "\n\n".join(entry for entry in entries if re.search(r"^#:.*\.js\b", entry, re.MULTILINE))
    return frozenset((entry.msgctxt or "", entry.msgid) for entry in polib.pofile(located))


def for_scripts(language: Language) -> dict[str, Any]:
    """A language's translations and plural rule, for the scripts; empty for English.

    The rule is a list of each count's form, as the pages allow no `eval`.
    """
    catalogue = language.catalogue
    if not catalogue.forms:
        return {}
    messages: dict[str, dict[str, list[str]]] = {}
    for context, english in sorted(_in_scripts() & catalogue.forms.keys()):
        messages.setdefault(context, {})[english] = list(catalogue.forms[context, english])
    return {"messages": messages, "plurals": [*map(catalogue.plural_form, range(PLURALS_LISTED))]}
