"""Scripts and templates hold no English outside their messages, even on paths that no test takes."""

import re

import pytest
from support import ROOT
from support.page_text import page_texts
from support.pseudo_language import assert_no_english

STRING = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(
    rf"(?P<message>\bmsg\(\s*{STRING}|\b(?:counted|msg_for)\(\s*{STRING},\s*{STRING})"
    r"|(?P<skipped>//[^\n]*|/\*.*?\*/|(?<=[(,=] )/[^\n]+?/|(?<=\()/[^\n]+?/)"
    rf"|(?P<text>{STRING}|'(?:[^'\\\n]|\\.)*'|`[^`]*`)",
    re.S,
)
SLOT = re.compile(r"\$\{((?:[^{}]|\{[^{}]*\})*)\}")
# A word with a capital, or words in a row. A selector, a header's name or a name in code is neither.
PROSE = re.compile(r"(?<![\w.#/-])(?:[A-Z][a-z]+|OK|[a-z]+(?: [a-z]+)+)(?![\w=-])")
NOT_PROSE = re.compile(r"use strict|Enter|Location|Damaged|take over|keys few|companion [a-z …]+")
"""Names of keys, headers, signals, classes and things in storage."""
JINJA = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.S)


def sources(pattern):
    paths = (path for path in sorted(ROOT.glob(pattern)) if "vendor" not in path.parts)
    return [(path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")) for path in paths]


def strings_in(script):
    for token in TOKEN.finditer(script):
        if text := token["text"]:
            yield SLOT.sub("…", text[1:-1])
            for slot in SLOT.findall(text):
                yield from strings_in(slot)


def prose_in(script, classes=frozenset()):
    """Several CSS classes in one string look like words in a row."""
    return [
        text
        for text in strings_in(script)
        if not NOT_PROSE.fullmatch(text)
        and any(set(words.split()) - classes for words in PROSE.findall(text))
    ]


def test_scripts_hold_no_english():
    classes = {name for _, css in sources("companion/**/*.css") for name in re.findall(r"\.([a-z]+)", css)}
    # The pocket edition's workers have no page: they send causes, which its shell words.
    shell = (each for each in sources("companion/pocket/site/*.js") if "document." in each[1])
    scripts = [*sources("companion/web/static/*.js"), *shell]
    assert_no_english((file, text) for file, script in scripts for text in prose_in(script, classes))


def test_the_keypads_hold_no_english():
    """They write notation, which is in lower case, so only a capital gives a label away."""
    scripts = [*sources("companion/web/static/keypad/*.js"), *sources("companion/web/static/games/*/*.js")]
    assert scripts
    texts = ((file, text) for file, script in scripts for text in prose_in(script))
    assert_no_english((file, text) for file, text in texts if re.search(r"\b[A-Z][a-z]", text))


@pytest.mark.parametrize(
    ("script", "found"),
    [
        ('show("Cancel", msg("Back"), counted("A card", "The cards", 2))', ["Cancel"]),
        ('`${count} ${count ? "entries are" : msg("no entry")} kept`', ["entries are"]),
        ('text.replace(/["]/g, "tap whose") // "A comment"', ["tap whose"]),
        ('get("#stage > .notice", { "HX-Request": "true" })', []),
    ],
)
def test_english_in_a_script_is_told_from_its_code(script, found):
    assert prose_in(script) == found


def test_templates_hold_no_english():
    bare = [(file, JINJA.sub(" ", template)) for file, template in sources("templates/**/*.html")]
    assert_no_english((file, text) for file, html in bare for text in page_texts(html))
