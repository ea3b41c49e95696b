"""The part of a catalogue that the browser's scripts need, as the data that `static/wording.js` reads."""

from functools import cache
from typing import Any

from companion.wording.languages import Language

PLURALS_LISTED = 200
"""A larger count takes the form of the listed one that is over 99 and ends in the same two digits."""


@cache
def for_scripts(language: Language) -> dict[str, Any]:
    """Empty for English. The plural rule is a list of each count's form, as the pages allow no `eval`."""
    catalogue = language.catalogue
    if not catalogue.in_scripts:
        return {}
    messages: dict[str, dict[str, list[str]]] = {}
    for context, english in sorted(catalogue.in_scripts):
        messages.setdefault(context, {})[english] = list(catalogue.forms[context, english])
    return {"messages": messages, "plurals": [*map(catalogue.plural_form, range(PLURALS_LISTED))]}
