"""The gettext catalogues, and which of them the present reader is being spoken to in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from pathlib import Path

from companion.wording.messages import Message

LOCALES = Path(__file__).with_name("locales")
"""Holds `messages.pot`, and a `CODE.po` for each language but English."""

Key = tuple[str, str]
"""A message's context and id."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    forms: Mapping[Key, Sequence[str]] = field(default_factory=dict)
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    in_scripts: frozenset[Key] = frozenset()
    """The messages that the browser's scripts use, and so must be sent."""

    def pattern(self, message: Message, count: int) -> str:
        """In English, where the catalogue has no translation."""
        if forms := self.forms.get((message.context, message.id)):
            return forms[self.plural_form(count) if message.plural else 0]
        return message.plural if message.plural and count != 1 else message.id


ENGLISH = Language("en")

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
    import polib  # English needs no catalogue.

    catalogue = polib.pofile(str(path))
    entries = {(entry.msgctxt or "", entry.msgid): entry for entry in catalogue.translated_entries()}
    forms = {
        key: [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        for key, entry in entries.items()
    }
    in_scripts = (
        key for key, entry in entries.items() if any(at.endswith(".js") for at, _ in entry.occurrences)
    )
    rule = catalogue.metadata["Plural-Forms"].partition("plural=")[2].rstrip("; ")
    return Language(path.stem, forms, c2py(rule), frozenset(in_scripts))


@cache
def languages() -> Mapping[str, Language]:
    """By code, English first."""
    return {"en": ENGLISH} | {path.stem: read_catalogue(path) for path in sorted(LOCALES.glob("*.po"))}


def preferred(tags: Iterable[str]) -> Language:
    """The first of a reader's languages that there is a catalogue for; `es-MX` will take `es`."""
    known = {code.lower(): language for code, language in languages().items()}
    codes = (code for tag in map(str.lower, tags) for code in (tag, tag.partition("-")[0]))
    return next((known[code] for code in codes if code in known), ENGLISH)
