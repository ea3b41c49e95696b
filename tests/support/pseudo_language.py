"""A language in which every letter of the catalogue is full-width, so that English which escapes it shows."""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion.wording import extraction, languages
from companion.wording.languages import read_catalogue

CODE = "xx"
_KEPT = re.compile(r"(<[^>]*>|&\w+;|\{\w+(?::[^{}|]*(?=\}))?|%\(\w+\)s)")
_WIDE = {letter: letter + 0xFEE0 for letter in (*range(65, 91), *range(97, 123))}
_NOT_WORDS = re.compile(r"\b(?:P\d+|(?:10|[A2-9TJQK])[SHDC]|JK)\b")


def widened(text):
    """Tags and the names of placeholders stay as they are."""
    return "".join(part if at % 2 else part.translate(_WIDE) for at, part in enumerate(_KEPT.split(text)))


@cache
def pseudo_language():
    """Written and read as any translator's catalogue would be."""
    catalogue = extraction.catalogue()
    catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: widened(entry.msgid), 1: widened(entry.msgid_plural)}
        else:
            entry.msgstr = widened(entry.msgid)
    with TemporaryDirectory() as folder:
        catalogue.save(str(Path(folder, f"{CODE}.po")))
        return read_catalogue(Path(folder, f"{CODE}.po"))


def english_in(text, allowed=()):
    """The words that did not come from the catalogue. `allowed` is for names and other typed text."""
    for each in sorted(allowed, key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(each)}(?![A-Za-z])", " ", text)
    return set(re.findall(r"[A-Za-z]{2,}", _NOT_WORDS.sub(" ", text)))


def offer_to_requests(monkeypatch):
    """The app then answers `Accept-Language: xx` in it."""
    monkeypatch.setitem(languages.languages(), CODE, pseudo_language())


def assert_no_english(places, allowed=()):
    """`places` are pairs of where and a text. Each text that escaped is reported once, where it first was."""
    first = {}
    for where, text in places:
        first.setdefault(text, where)
    escaped = {}
    for text, where in first.items():
        if words := english_in(text, allowed):
            escaped.setdefault(", ".join(sorted(words)), f"in “{text[:160]}”\n    at {where}")
    if escaped:
        listed = "\n".join(f"{words}\n    {place}" for words, place in escaped.items())
        pytest.fail(f"These words escaped the catalogue. Make each text a message.\n{listed}", pytrace=False)
