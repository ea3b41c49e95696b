"""Builds the static site.

Everything large is gzipped here and unpacked by the service worker, under a name made from its content. So
the size of the download does not depend on the host, and an update fetches only what changed.
"""

import gzip
import hashlib
import io
import json
import os
import re
import shutil
import tarfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from jinja2 import Environment

from companion import resource_folder
from companion.errors import Refused
from companion.pocket import downloads
from companion.pocket.downloads import Progress, run_tool
from companion.printing import fonts
from companion.web.start import home_screen
from companion.wording import msg, templates
from companion.wording.languages import languages
from companion.wording.messages import in_each_language
from companion.wording.scripts import for_scripts

Files = dict[str, bytes]
"""The contents of files, by their paths."""

HERE = Path(__file__).parent
PACKAGE = HERE.parent
STATIC = PACKAGE / "web" / "static"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")

_UNUSED_STDLIB = re.compile(r"(_pyrepl|unittest|multiprocessing|xmlrpc)/|(pdb|doctest|pydoc|mailbox)\.py")
_UNUSED_IN_WHEELS = re.compile(
    r"\.(pyi|pxd|pyx|h|a|c|js|css|png|ttf|ini|pc)$|-linux-gnu\.so$|\.(dist-info|data)/|/tests/"
    r"|^numpy/(f2py|testing|_pyinstaller|random/_examples)/|^numpy/_core/_(?!multiarray)\w+_tests\."
    r"|^pysat/(examples|allies)/"
)
_NOT_FOR_PYTHON = re.compile(r"companion/(pocket/site/|printables/fonts/.*\.ttf$)")
_NOTICE = f"""This site holds the following software, as well as Mystery Hand Companion (MIT licence).

Pyodide {downloads.PYODIDE}: Mozilla Public License 2.0. Source: https://github.com/pyodide/pyodide
CPython {downloads.PYTHON}, within Pyodide: https://docs.python.org/3/license.html
"""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _unzipped(archive: bytes) -> Files:
    with ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Zips files with no compression and no dates, so that the same files give the same bytes."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return packed.getvalue()


def _files_in(folder: Path, prefix: str = "") -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _runtime(archive: Path) -> Files:
    """The files of Pyodide that the site needs, from its npm archive."""
    with tarfile.open(archive) as opened:
        members = {name: opened.extractfile(f"package/{name}") for name in RUNTIME}
        return {name: member.read() for name, member in members.items() if member}


def _app() -> Files:
    """The package as a wheel has it, with the templates, the sheets and each language's catalogue inside."""
    files = _files_in(PACKAGE, "companion/")
    for name in ("templates", "printables"):
        files |= _files_in(resource_folder(name), f"companion/{name}/")
    return {name: files[name] for name in files if not _NOT_FOR_PYTHON.match(name)}


def _fonts() -> Files:
    """The sheets' fonts, as files of the site, so that neither Python's memory nor an update holds them."""
    return {f"app/print/fonts/{path.name}": path.read_bytes() for path in sorted(fonts.FOLDER.glob("*.ttf"))}


def _licences(wheels: Sequence[Files]) -> Iterator[bytes]:
    """The parts of `licences.txt`: Pyodide's, the fonts' and each wheel's."""
    yield _NOTICE.encode()
    yield b"\n==== Liberation fonts\n\n" + (fonts.FOLDER / "LICENSE.txt").read_bytes()
    for wheel in wheels:
        for name, content in wheel.items():
            if re.search(r"\.dist-info/.*(LICEN[CS]E|COPYING)[^/]*$", name):
                yield f"\n==== {name}\n\n".encode() + content


def _compiled(runtime: Files, wheels: Sequence[Files], cache: Path, progress: Progress) -> Files:
    """Compiles Python's library, the wheels and the app. The first two seldom change, and are cached."""
    stdlib = _unzipped(runtime["python_stdlib.zip"])
    needed = {name: wheel[name] for wheel in wheels for name in wheel if not _UNUSED_IN_WHEELS.search(name)}
    lasting = {
        "stdlib.zip": _zipped({name: stdlib[name] for name in stdlib if not _UNUSED_STDLIB.match(name)}),
        "wheels.zip": _zipped({name: needed[name] for name in needed if not name.endswith("/")}),
    }
    tools = {name: (HERE / name).read_bytes() for name in ("precompile.py", "precompile.mjs")}
    key = _digest(b"".join([downloads.PYODIDE.encode(), *lasting.values(), *tools.values()]))[:16]
    # A gzip file carries a checksum, so damage to a kept copy is noticed.
    kept = {name: cache / f"{key}-{name}.gz" for name in lasting}
    with TemporaryDirectory(dir=cache) as scratch:
        stage = Path(scratch)
        (stage / "compiled").mkdir()
        _write(stage, {**tools, "source/app.zip": _zipped(_app())})
        _write(stage / "runtime", runtime)
        fresh = []
        for name, source in lasting.items():
            try:
                _write(stage / "compiled", {name: gzip.decompress(kept[name].read_bytes())})
            except (OSError, EOFError, zlib.error):
                _write(stage / "source", {name: source})
                fresh.append(name)
        everything = msg("Compiling Python's library, the wheels and the app…")
        progress(everything if fresh else msg("Compiling the app…"))
        run_tool([downloads.node(), stage / "precompile.mjs"], msg("Pyodide could not compile the app."))
        compiled = _files_in(stage / "compiled")
        for name in fresh:
            _write(stage, {name: gzip.compress(compiled[name], 1)})
            os.replace(stage / name, kept[name])
    return compiled


def _shell() -> Files:
    """The page around the app. It is seen before Python runs, so it carries its words in every language."""
    files = _files_in(HERE / "site") | {
        name: (STATIC / name).read_bytes()
        for name in (
            "icon.svg",
            *home_screen.ICONS,
            "wording.js",
            "share_sheet.js",
            "wake_lock.js",
            "old_browser.css",
        )
    }
    environment = Environment(autoescape=True)
    templates.install(environment)
    page = environment.from_string(files["index.html"].decode()).render(
        catalogues={code: for_scripts(language) for code, language in languages().items()},
        needs_scripts=in_each_language(msg("This app needs JavaScript.")),
        too_old=in_each_language(
            msg(
                "This browser is too old, so parts of the app will not work. "
                "Update it, or on an iPhone update iOS."
            )
        ),
    )
    return files | {"index.html": page.encode(), "manifest.webmanifest": home_screen.manifest(str).encode()}


def _site(shell: Files, payload: Files) -> Files:
    """Every file of the site, with the payload gzipped.

    The service worker lists the rest with their hashes.
    """
    site = {name: content for name, content in shell.items() if name != "sw.js"}
    listing = {
        name: {"from": name, "hash": _digest(content), "size": len(content)} for name, content in site.items()
    }
    for name, content in payload.items():
        digest = _digest(content)
        path = f"files/{digest[:20]}.bin"
        site[path] = gzip.compress(content, 6, mtime=0)
        listing[name] = {"from": path, "hash": digest, "size": len(site[path])}
    version = _digest(json.dumps(listing).encode() + shell["sw.js"])[:12]
    no_tab = in_each_language(msg("The app is not running. Reload this page."))
    release = json.dumps({"version": version, "files": listing, "notRunning": no_tab}, indent=1)
    return {**site, "sw.js": f"const RELEASE = {release};\n\n".encode() + shell["sw.js"]}


def _check_target(target: Path) -> None:
    """Makes the site's folder, or refuses one that holds anything but an earlier build."""
    worker = target / "sw.js"
    if worker.is_file() and worker.read_bytes().startswith(b"const RELEASE"):
        return
    if target.exists() and not target.is_dir():
        raise Refused(msg("{path} is a file. Name a new or empty folder for the site.", path=str(target)))
    if target.exists() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise Refused(
            msg(
                "{path} holds other files. Name a new or empty folder, or an earlier build.", path=str(target)
            )
        )
    target.mkdir(parents=True, exist_ok=True)


def build(target: Path, cache: Path, progress: Progress) -> int:
    """Builds the site in `target`, and returns the size of a phone's first download in bytes."""
    _check_target(target)
    downloads.node()
    cache.mkdir(parents=True, exist_ok=True)
    runtime = _runtime(downloads.pyodide_archive(cache, progress))
    wheels = [_unzipped(wheel.read_bytes()) for wheel in downloads.wheels(cache, progress)]
    compiled = _compiled(runtime, wheels, cache, progress)
    progress(msg("Packing the site…"))
    # The lock file's list of packages would only invite downloads.
    lock = {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}}
    runtime |= {
        "python_stdlib.zip": compiled.pop("stdlib.zip"),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }
    payload = {f"runtime/{name}": content for name, content in (runtime | compiled).items()}
    site = _site(_shell(), payload | _files_in(STATIC, "app/static/") | _fonts())
    shutil.rmtree(target / "files", ignore_errors=True)
    _write(target, {"licences.txt": b"".join(_licences(wheels)), **site})
    return sum(map(len, site.values()))
