"""No module imports itself by way of others, whether at its top or inside a function."""

import ast
from graphlib import CycleError, TopologicalSorter

from support import ROOT


def imports_of(source, modules):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "Imports are written in full."
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in modules else node.module


def circle_among(sources):
    """The modules of one circle, or nothing. `sources` has each module's text by its name."""
    try:
        TopologicalSorter({name: {*imports_of(text, sources)} for name, text in sources.items()}).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def test_the_package_has_no_circle():
    sources = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path.read_bytes()
        for path in (ROOT / "companion").rglob("*.py")
    }
    assert "companion.wording.messages" in sources
    assert circle_among(sources) == set()


def test_a_circle_is_found_inside_a_function_and_through_a_package():
    sources = {"p": "from p.a import A", "p.a": "from p import b", "p.b": "import os"}
    assert circle_among(sources) == set()
    assert circle_among(sources | {"p.b": "def late():\n    from p import A"}) == {"p", "p.a", "p.b"}
