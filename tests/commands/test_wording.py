"""The commands in the pseudo-language, where English that escaped the catalogue shows."""

import argparse
import errno
import os
import re
import signal
import socket
from contextlib import closing
from types import SimpleNamespace

import pytest
import waitress
from support import POSITIONS
from support.pseudo_language import english_in, pseudo_language

from companion.cli import COMMANDS, main, make_parser
from companion.commands import serve
from companion.games import GAME_KEYS
from companion.games.records import read_record
from companion.plumbing.own_command import own_command
from companion.printing.order import PAPERS, kit_of
from companion.printing.pdf_maker import PDF_MAKER, NoPdf, Printed, how_to_get
from companion.storage.store import FILE_NAME
from companion.web import create_app
from companion.wording.languages import speaking

NAMES = ["Ann", "Bob", "Cy", "Dee"]
KITS = [kit_of(game) for game in GAME_KEYS]
KEYS = [*GAME_KEYS, *PAPERS, *(key for kit in KITS for key in (*kit.kinds, *kit.styles, *kit.layouts))]
SYSTEM_ERRORS = [os.strerror(errno.ENOENT), os.strerror(errno.ENOTDIR)]


@pytest.fixture(autouse=True)
def in_the_pseudo_language():
    with speaking(pseudo_language()):
        yield


@pytest.fixture
def escaped(capsys, tmp_path, monkeypatch):
    """Runs a command. Paths, addresses, keys and the system's own words are not ours to translate."""
    monkeypatch.chdir(tmp_path)

    def escaped(*words, status=0, allowed=(), notation="$^"):
        words = [str(word) for word in words]
        assert main(words) == status
        said = "".join(capsys.readouterr())
        assert said
        said = re.sub(notation, "", re.sub(r"http://\S+", "", said), flags=re.MULTILINE)
        return english_in(said, [*words[1:], *NAMES, *KEYS, *SYSTEM_ERRORS, *allowed])

    return escaped


def own_help(parser):
    """Without the lines that argparse itself supplies."""
    yield from (parser.description, parser.epilog)
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            yield from (each.help for each in action._choices_actions)
            yield from (text for command in action.choices.values() for text in own_help(command))
        elif action.dest not in ("help", "version"):
            yield action.help


@pytest.mark.parametrize("name", COMMANDS)
def test_help(name):
    texts = " ".join(filter(None, own_help(make_parser(name))))
    assert english_in(texts, [*KEYS, "%(default)s", own_command("COMMAND --help")]) == set()


@pytest.mark.parametrize("folder", ["secrets", "deck-head", "wheelbarrow"])
def test_deduce(escaped, folder):
    for path in sorted((POSITIONS / folder).glob("[34]p-*.txt"))[:6]:
        assert escaped("deduce", path, allowed=read_record(path.read_bytes()).header.players) == set()


@pytest.mark.parametrize("key", GAME_KEYS)
def test_deduce_for_nobodys_seat(escaped, tmp_path, key):
    (tmp_path / "1").write_text(f"game: {key}\nplayers: Ann, Bob, Cy")
    assert escaped("deduce", "1") == set()
    assert escaped("advise", "1", status=2) == set()


@pytest.mark.parametrize("path", ["secrets/4p-0.txt", "deck-head/3p-0-0.txt", "wheelbarrow/3p-0-1.txt"])
def test_advise(escaped, tmp_path, path):
    (tmp_path / "1").write_text("\n".join((POSITIONS / path).read_text().splitlines()[:9]))
    assert escaped("advise", "1", notation=r"^\d\. .*") == set()


def test_records_that_cannot_be_used(escaped):
    assert escaped("deduce", POSITIONS / "slips/3p-0.txt", status=1, notation=r"(?<=\d: ).*") == set()
    assert escaped("deduce", "missing.txt", status=2) == set()


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("deck-head", 0),
        ("mystery-hand --variant no-memory-sheet --paper letter", 0),
        ("mystery-hand --variant no-memory-sheet --sheet player", 2),
        ("deck-head --sheet mat", 2),
        ("deck-head --style fold", 2),
        ("deck-head --layout grid", 2),
        ("deck-head --copies 0", 2),
        ("deck-head --copies 20", 2),
        ("deck-head --players " + "Ann," * 300, 2),
        ("deck-head -o missing/out.html", 2),
    ],
    ids=lambda value: str(value)[:60],
)
def test_print(escaped, words, status):
    assert escaped("print", "-o", "out.html", *words.split(), status=status) == set()


def test_print_with_letters_or_a_library_missing(escaped, monkeypatch):
    monkeypatch.setattr(PDF_MAKER, "print", lambda *_: Printed(b"%PDF", "\ufdd0"))
    assert escaped("print", "deck-head", "-o", "out.pdf", allowed=["FDD0"]) == set()
    for lacking in [("weasyprint",), *(("pango", system) for system in ("linux", "darwin", "win32"))]:

        def refuse(*_, lacking=lacking):
            raise NoPdf(how_to_get(*lacking))

        monkeypatch.setattr(PDF_MAKER, "print", refuse)
        assert escaped("print", "deck-head", "-o", "out.pdf", status=1) == set()


def test_serve(escaped, monkeypatch, tmp_path):
    def create_server(app, **_):
        return SimpleNamespace(run=app.extensions["companion"].store.close)

    # These would change the process that runs the tests.
    monkeypatch.setattr(serve, "_connection_limit", lambda: 10)
    monkeypatch.setattr(serve, "_has_keyboard", lambda: False)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(waitress, "create_server", create_server)
    here = ["serve", "--host", "127.0.0.1", "--port"]
    assert escaped(*here, 0, "--data", "games", allowed=[own_command("recover")]) == set()
    public = ["--public-url", "http://localhost:1"]
    assert escaped(*here, 0, "--data", "games", *public, allowed=[own_command("recover")]) == set()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert escaped(*here, taken.getsockname()[1], "--data", "games", status=2) == set()
    (tmp_path / "file").touch()
    assert escaped(*here, 0, "--data", "file/games", status=2, allowed=[FILE_NAME]) == set()


@pytest.mark.parametrize("found", [[], ["10.0.0.7", "10.0.0.8", "10.0.0.9"]])
def test_the_directions_to_the_app(monkeypatch, found):
    monkeypatch.setattr("companion.plumbing.network.lan_addresses", lambda: found)
    assert english_in(re.sub(r"http://\S+|\x1b\[[\d;]*m", "", serve.directions("0.0.0.0", 8052))) == set()


def test_recover(escaped, tmp_path):
    recover = ["recover", "--host", "127.0.0.1", "--data", "games"]
    assert escaped(*recover, status=2) == set()
    app = create_app(tmp_path / "games")
    with closing(app.extensions["companion"].store):
        assert escaped(*recover) == set()
        client = app.test_client()
        tokens = dict(re.findall(r'name="(csrf|id)" value="([^"]+)"', client.get("/import").text))
        made = client.post(
            "/import", data=tokens | {"text": "game: deck-head\nplayers: Ann, Bob, Cy\nme: Bob"}
        )
        assert made.location
        assert escaped(*recover, notation=r"\w+-\w{6}-\w{6}|\b[A-Z0-9]{3} [A-Z0-9]{3}\b") == set()


def test_pocket(escaped, monkeypatch, tmp_path):
    (tmp_path / "notes.txt").touch()
    monkeypatch.setenv("PATH", "")
    for folder in (".", "notes.txt", "notes.txt/site", "site"):
        assert escaped("pocket", folder, "--cache", "cache", status=2, allowed=["node"]) == set()
