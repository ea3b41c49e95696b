"""The gettext catalogues, and which of them the present reader is being spoken to in."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, cached_property
from gettext import c2py
from pathlib import Path

import polib

LOCALES = Path(__file__).with_name("locales")
"""Holds `messages.pot`, and a `CODE.po` for each language but English."""
TEMPLATE = LOCALES / "messages.pot"

Key = tuple[str, str]
"""A message's context and id."""


@dataclass(frozen=True)
class Catalogue:
    """A language's translations, and its rule for which plural form a count takes."""

    forms: Mapping[Key, Sequence[str]] = field(default_factory=dict)
    plural_form: Callable[[int], int] = lambda count: int(count != 1)


def _parsed(source: str) -> Catalogue:
    """Reads the text of a `.po` file, leaving out what is untranslated."""
    catalogue = polib.pofile(source)
    entries = {(entry.msgctxt or "", entry.msgid): entry for entry in catalogue.translated_entries()}
    forms = {
        key: [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        for key, entry in entries.items()
    }
    # With no rule, or the blank one that a template has, gettext counts as English does.
    rule = re.search(r"plural\s*=\s*(?!EXPRESSION)([^;\s][^;]*)", catalogue.metadata.get("Plural-Forms", ""))
    return Catalogue(forms, c2py(rule[1])) if rule else Catalogue(forms)


@dataclass(frozen=True, eq=False)
class Language:
    """A language that the app speaks."""

    code: str
    label: str
    """The language's name, in that language."""
    source: str = field(default="", repr=False)
    """The text of its `.po` file, which is parsed only when somebody is spoken to in it."""

    @cached_property
    def catalogue(self) -> Catalogue:
        return _parsed(self.source) if self.source else Catalogue()

    def translation(self, key: Key, count: int) -> str | None:
        """The catalogue's wording of a message for this count, or None if it has none."""
        forms = self.catalogue.forms.get(key)
        return forms[min(self.catalogue.plural_form(count), len(forms) - 1)] if forms else None


ENGLISH = Language("en", "English")

_spoken = ContextVar("language", default=ENGLISH)
current_language = _spoken.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Makes this the current language for the length of a `with` block."""
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def read_catalogue(path: Path) -> Language:
    """The language of a `.po` file. Its code is as browsers write it: `pt-BR` for `pt_BR.po`."""
    code, source = path.stem.replace("_", "-"), path.read_text(encoding="utf-8")
    named = re.search(r'^"X-Own-Name: (.+)\\n"$', source, re.MULTILINE)
    return Language(code, named[1] if named else code, source)


@cache
def languages() -> Mapping[str, Language]:
    """Every language that the app speaks, by code, with English first."""
    found = map(read_catalogue, sorted(LOCALES.glob("*.po")))
    return {language.code: language for language in (ENGLISH, *found)}


def preferred(tags: Iterable[str]) -> Language:
    """The first of a reader's languages that there is a catalogue for; `es-MX` will take `es`."""
    known = {code.lower(): language for code, language in languages().items()}
    codes = (code for tag in map(str.lower, tags) for code in (tag, tag.partition("-")[0]))
    return next((known[code] for code in codes if code in known), ENGLISH)
