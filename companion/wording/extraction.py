"""Gathers every message in the source into `messages.pot`, and brings each language's list into line with it.

Run it as `python -m companion.wording.extraction`.
"""

import ast
import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polib
from jinja2 import Environment, nodes

from companion.wording.languages import LOCALES, TEMPLATE
from companion.wording.messages import Message
from companion.wording.templates import on_one_line

ROOT = Path(__file__).parents[2]

# The fields of a Message that each function's first arguments give.
_FUNCTIONS = {"msg": ("id",), "counted": ("id", "plural"), "msg_for": ("context", "id")}
_DEFINED_IN = ("companion/wording/templates.py", "companion/web/static/wording.js")
_STRING = r'"(?:[^"\\]|\\.)*"'
_SCRIPT_CALL = re.compile(rf"(?<![\w.])({'|'.join(_FUNCTIONS)})\(\s*({_STRING})?(?:,\s*({_STRING}))?")


class Use(NamedTuple):
    """One place in the source where a message is made."""

    message: Message
    file: str
    arguments: frozenset[str] = frozenset()
    """The names of the arguments given with it, in Python and in templates."""


def _use(file: str, function: str, given: Sequence[object], names: Sequence[str | None] = ()) -> Use:
    """The Use for one call of a wording function. Raises ValueError unless its words are literal strings."""
    fields: dict[str, Any] = dict(zip(_FUNCTIONS[function], (*given, None, None), strict=False))
    if not all(isinstance(text, str) for text in fields.values()):
        raise ValueError(f"{file}: the words given to {function}() must be written out whole, as one string.")
    return Use(Message(**fields), file, frozenset(name or "**" for name in names))


def _in_python(file: str, source: str) -> Iterator[Use]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _FUNCTIONS:
            given = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
            yield _use(file, node.func.id, given, [each.arg for each in node.keywords])


def _in_template(file: str, source: str) -> Iterator[Use]:
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and node.node.name in _FUNCTIONS:
            values = (each.value if isinstance(each, nodes.Const) else None for each in node.args)
            given = [on_one_line(each) if isinstance(each, str) else None for each in values]
            yield _use(file, node.node.name, given, [each.key for each in node.kwargs])


def _in_script(file: str, source: str) -> Iterator[Use]:
    for function, *strings in _SCRIPT_CALL.findall(source):
        yield _use(file, function, [json.loads(each) for each in strings if each])


def _in_kit(file: str, source: str) -> Iterator[Use]:
    """The label and the help of each kind, style and layout in a game's `kit.toml`."""
    for ways in tomllib.loads(source).values():
        for way in ways.values() if isinstance(ways, dict) else ():
            yield from (Use(Message(way[key]), file) for key in ("label", "help") if key in way)


_READERS = {".py": _in_python, ".html": _in_template, ".js": _in_script, ".toml": _in_kit}


def uses() -> Iterator[Use]:
    """Every use of a message in the app's Python, templates, scripts and kits."""
    for folder in ("companion", "templates", "printables"):
        for path in sorted((ROOT / folder).rglob("*"), key=Path.as_posix):
            file = path.relative_to(ROOT).as_posix()
            if path.suffix in _READERS and "vendor" not in path.parts and file not in _DEFINED_IN:
                yield from _READERS[path.suffix](file, path.read_text(encoding="utf-8"))


def catalogue() -> polib.POFile:
    """Builds `messages.pot`. It is sorted and has no line numbers, so it changes only when a message does."""
    files: dict[Message, dict[str, None]] = {}
    for use in uses():
        files.setdefault(use.message, {})[use.file] = None
    found = polib.POFile(wrapwidth=0)
    found.header = (
        "The messages of Mystery Hand Companion. docs/maintainers/wording.md explains their placeholders."
    )
    found.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Content-Transfer-Encoding": "8bit"}
    for message in sorted(files, key=lambda each: (next(iter(files[each])), each.context, each.id)):
        entry = polib.POEntry(msgid=message.id, msgctxt=message.context or None)
        entry.occurrences = [(file, "") for file in files[message]]
        if message.plural:
            entry.msgid_plural, entry.msgstr_plural = message.plural, {0: "", 1: ""}
        found.append(entry)
    return found


def brought_up_to_date(path: Path, template: polib.POFile) -> str:
    """The new text of a language's file, with the template's messages in the template's order."""
    language = polib.pofile(str(path), wrapwidth=0)
    language.merge(template)
    known = {(entry.msgctxt, entry.msgid): entry for entry in language}
    language[:] = [known[entry.msgctxt, entry.msgid] for entry in template]
    return str(language)


if __name__ == "__main__":
    found = catalogue()
    TEMPLATE.write_text(str(found), encoding="utf-8", newline="\n")
    for path in LOCALES.glob("*.po"):
        path.write_text(brought_up_to_date(path, found), encoding="utf-8", newline="\n")
