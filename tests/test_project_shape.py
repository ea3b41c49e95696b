"""Every game has the same parts, and tests/ mirrors the package."""

import ast

import pytest
from support import ROOT

from companion.games import GAME_KEYS, game_named

PACKAGE, TESTS = ROOT / "companion", ROOT / "tests"
GAMES = sorted(key.replace("-", "_") for key in GAME_KEYS)
GAME_MODULES = {"__init__", "entries", "moves", "variants", "notation", "synonyms", "telling", "text"}
SHARED_FOLDERS = {"mending", "review"}
GAME_FOLDERS = {
    "rules": {"__init__", "turn_order"},
    "deduction": {"__init__", "reasons", "slips"},
    "coach": {"__init__", "advice", "easy_player"},
    "keypad": {"__init__", "position", "places", "panel"},
}
"""What each folder has at least. A game adds its own mathematics beside these."""


def modules_in(folder):
    return {path.stem for path in folder.glob("*.py")}


def folders_in(folder):
    return {path.parent.name for path in folder.glob("*/*.py")}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (getattr(node, "module", None) or "").split(".")
            yield from (part for alias in node.names for part in alias.name.split("."))


def test_every_game_is_in_the_registry():
    assert sorted(folders_in(PACKAGE / "games") - SHARED_FOLDERS) == GAMES


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_the_same_files_and_folders(name):
    """The coach and the referee are optional, and have files exactly if the game has them."""
    game, parts = PACKAGE / "games" / name, game_named(name.replace("_", "-"))
    optional = {"coach": parts.coach, "referee": parts.referee}
    wanted = {name for name in (*GAME_MODULES, *GAME_FOLDERS, "referee") if optional.get(name, True)}
    assert modules_in(game) | folders_in(game) == wanted
    for folder in wanted & GAME_FOLDERS.keys():
        assert GAME_FOLDERS[folder] - modules_in(game / folder) == set(), folder
    for path in game.rglob("*.py"):
        assert len(ast.parse(path.read_bytes()).body) > 1, f"{path} is empty."


def test_the_tests_mirror_the_package():
    tested = {path.parent.relative_to(TESTS).as_posix() for path in TESTS.rglob("test_*.py")}
    packages = {path.parent.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("__init__.py")}
    assert tested - packages == {"browser"}
    assert {*folders_in(PACKAGE), *(f"games/{name}" for name in GAMES)} - tested == {"plumbing"}


def test_helpers_are_kept_apart():
    helpers = (path for path in TESTS.rglob("*.py") if not path.name.startswith(("test_", "conftest")))
    assert [path for path in helpers if TESTS / "support" not in path.parents] == []


def test_nothing_imports_a_test_module():
    paths = (*TESTS.rglob("*.py"), *(ROOT / "benchmarks").glob("*.py"))
    found = [
        (path.name, name)
        for path in paths
        for name in imported_by(path)
        if name.startswith("test_") or name == "conftest"
    ]
    assert found == []
