"""Each language has every message, and asks of it only what it can give."""

import re
from functools import cache

import polib
import pytest
from support.said import TRANSLATED

from companion.wording import extraction
from companion.wording.languages import LOCALES, languages
from companion.wording.patterns import WHOLE_LIST, placeholders_in

MARKUP = re.compile(r"<code>.*?</code>|</?[a-z][^>]*>|%\(\w+\)s|%|--[a-z-]+")
FILES = sorted(LOCALES.glob("*.po"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


@cache
def said_by_scripts():
    return {
        (message.context or None, message.id)
        for message, file, _ in extraction.uses()
        if file.endswith(".js")
    }


def blanks_in(text):
    """The square brackets, which mark what the keypad asks for next."""
    return re.findall(r"[][]", text)


def markup_in(text):
    return sorted(set(MARKUP.findall(re.sub(r":[^{}]*%\}", "}", text))))


def faults_in(entry, plurals=2):
    english = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
    forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
    if not entry.translated() or len(forms) != (plurals if entry.msgid_plural else 1):
        return {"missing"}
    theirs = [part for text in english for part in placeholders_in(text)]
    names = {part.name for part in theirs} | ({"count"} if entry.msgid_plural else set())
    numbers = {(part.name, part.number_format) for part in theirs if part.number_format}
    in_script = (entry.msgctxt, entry.msgid) in said_by_scripts()
    faults = set()
    for form in forms:
        try:
            ours = list(placeholders_in(form))
        except ValueError:
            return {"braces"}
        used = {part.name for part in ours if part.name}
        needed = set.intersection(*({part.name for part in placeholders_in(text)} for text in english))
        found = {
            "placeholders": used - names or needed - used - {"count"},
            "numbers": {
                (part.name, part.number_format)
                for part in ours
                if part.name in dict(numbers) or part.number_format
            }
            - numbers,
            "markup": markup_in(form) not in map(markup_in, english),
            "blanks": blanks_in(form) not in map(blanks_in, english),
            "not plain": in_script and any(part.form or part.wordings or part.capital for part in ours),
        }
        faults |= {fault for fault, there in found.items() if there}
    return faults


def test_the_languages_are_named_in_themselves():
    assert {code: each.label for code, each in languages().items()}.items() >= {
        ("en", "English"),
        ("de", "Deutsch"),
        ("es", "Español"),
    }


@each_file
def test_a_language_lists_the_templates_messages(path):
    wanted = extraction.brought_up_to_date(path, polib.pofile(str(extraction.TEMPLATE)))
    listed = [
        [(each.msgctxt, each.msgid, each.msgid_plural, each.occurrences) for each in polib.pofile(text)]
        for text in (str(path), wanted)
    ]
    assert listed[0] == listed[1], "Run: python -m companion.wording.extraction"


@each_file
def test_no_message_is_missing_or_mismatched(path):
    catalogue = polib.pofile(str(path))
    plurals = int(re.search(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[1])
    assert {entry.msgid: faults for entry in catalogue if (faults := faults_in(entry, plurals))} == {}


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_form_that_is_asked_for_is_given_somewhere(code):
    forms = languages()[code].catalogue.forms.values()
    parts = [part for each in forms for form in each for part in placeholders_in(form) if part.form]
    asked, given = ({part.form for part in parts if bool(part.name) == asks} for asks in (True, False))
    assert asked - {WHOLE_LIST} <= given
    assert given - {"i", "o"} <= asked


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Ask for {card}", "", "missing"),
        ("Ask for {card}", "Pedir {carta}", "placeholders"),
        ("Ask for {card}", "Pedir", "placeholders"),
        ("Ask for {card}", "Pedir {card", "braces"),
        ("about {share:.0%}", "etwa {share}", "numbers"),
        ("<b>Proved.</b> {claim}", "<b>Bewiesen. {claim}", "markup"),
        ("{actor} asks [whom?]", "{actor} fragt wen?", "blanks"),
        ("{actor} asks {whom} for {cards}", "{actor} fragt {whom} nach {cards!d}", "not plain"),
        ("{actor} declares {cards}", "{actor:Du sagst|{actor} sagt} {cards} an", "not plain"),
    ],
)
def test_a_faulty_translation_is_noticed(english, translation, fault):
    assert faults_in(polib.POEntry(msgid=english, msgstr=translation)) == {fault}
