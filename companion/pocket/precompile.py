"""Runs in Pyodide during the build. Compiling on the phone would add seconds to every start.

Each `NAME.zip` in /stage/source becomes one in /stage/compiled, with bytecode in place of source.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

STAGE = Path("/stage")
LIBRARY = Path("/pocket")
"""Where the worker unpacks the wheels and the app."""
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # no date, and never checked against a source


def compile_archive(source: Path, target: Path) -> None:
    """Copies a zip file, with bytecode in place of each Python source."""
    with ZipFile(source) as sources, ZipFile(target, "w") as compiled:
        for name in sources.namelist():
            content = sources.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = name + "c", _HEADER + marshal.dumps(code)
            compiled.writestr(ZipInfo(name), content)


def compile_templates() -> None:
    """Adds the compiled templates to the app's archive.

    That starts the app, so a build that could not run on the phone fails here.
    """
    for name in ("wheels.zip", "app.zip"):
        with ZipFile(STAGE / "compiled" / name) as archive:
            archive.extractall(LIBRARY)
    sys.path.insert(0, str(LIBRARY))
    from companion.pocket import bridge

    bridge.TEMPLATE_CODE.mkdir()
    pocket = bridge.Pocket("https://localhost/")
    for _ in pocket.warming():
        pass
    with ZipFile(STAGE / "compiled" / "app.zip", "a") as archive:
        for file in sorted(bridge.TEMPLATE_CODE.iterdir()):
            archive.writestr(ZipInfo(str(file.relative_to(LIBRARY))), file.read_bytes())


if __name__ == "__main__":
    for source in (STAGE / "source").iterdir():
        compile_archive(source, STAGE / "compiled" / source.name)
    compile_templates()
