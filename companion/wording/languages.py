"""The gettext catalogues, and which of them the present reader is being spoken to in."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, cached_property
from gettext import c2py
from pathlib import Path

from companion.wording.messages import Message

LOCALES = Path(__file__).with_name("locales")
"""Holds `messages.pot`, and a `CODE.po` for each language but English."""
TEMPLATE = LOCALES / "messages.pot"

Key = tuple[str, str]
"""A message's context and id."""


@dataclass(frozen=True)
class Catalogue:
    forms: Mapping[Key, Sequence[str]] = field(default_factory=dict)
    plural_form: Callable[[int], int] = lambda count: int(count != 1)


def _parsed(source: str) -> Catalogue:
    import polib  # English needs no catalogue.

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
    code: str
    label: str
    """Its name, in itself."""
    source: str = field(default="", repr=False)
    """The text of its `.po` file, which is parsed only when somebody is spoken to in it."""

    @cached_property
    def catalogue(self) -> Catalogue:
        return _parsed(self.source) if self.source else Catalogue()

    def pattern(self, message: Message, count: int) -> str:
        """In English, where the catalogue has no translation."""
        if forms := self.catalogue.forms.get((message.context, message.id)):
            return forms[min(self.catalogue.plural_form(count), len(forms) - 1)]
        return message.plural if message.plural and count != 1 else message.id


ENGLISH = Language("en", "English")

_spoken = ContextVar("language", default=ENGLISH)
current_language = _spoken.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def read_catalogue(path: Path) -> Language:
    """gettext's tools call Brazil's Portuguese `pt_BR`, and browsers `pt-BR`."""
    code, source = path.stem.replace("_", "-"), path.read_text(encoding="utf-8")
    named = re.search(r'^"X-Own-Name: (.+)\\n"$', source, re.MULTILINE)
    return Language(code, named[1] if named else code, source)


@cache
def languages() -> Mapping[str, Language]:
    """By code, English first."""
    found = map(read_catalogue, sorted(LOCALES.glob("*.po")))
    return {language.code: language for language in (ENGLISH, *found)}


def preferred(tags: Iterable[str]) -> Language:
    """The first of a reader's languages that there is a catalogue for; `es-MX` will take `es`."""
    known = {code.lower(): language for code, language in languages().items()}
    codes = (code for tag in map(str.lower, tags) for code in (tag, tag.partition("-")[0]))
    return next((known[code] for code in codes if code in known), ENGLISH)
