"""The part of a catalogue that the browser's scripts need, as the data that `static/wording.js` reads."""

from typing import Any

from companion.wording.languages import Language

PLURALS_LISTED = 200
"""A larger count takes the form of the listed one that is over 99 and ends in the same two digits."""


def for_scripts(language: Language) -> dict[str, Any]:
    """Empty for English. The plural rule is a list of each count's form, as the pages allow no `eval`."""
    if not language.in_scripts:
        return {}
    messages: dict[str, dict[str, list[str]]] = {}
    for context, english in sorted(language.in_scripts):
        messages.setdefault(context, {})[english] = list(language.forms[context, english])
    return {"messages": messages, "plurals": [language.plural_form(count) for count in range(PLURALS_LISTED)]}
