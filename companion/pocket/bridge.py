"""Runs on the phone, in place of a web server: a request from the browser in, the app's response out.

The worker keeps everything in DATA durable. That includes the cookies, since a browser neither sends nor
stores those of a service worker's responses.
"""

import json
import pkgutil
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from pathlib import Path
from time import perf_counter
from urllib.parse import unquote, urlsplit

from jinja2 import FileSystemBytecodeCache
from werkzeug.wrappers import Response

from companion.jobs.budget import Meter, limited
from companion.web import create_app
from companion.wording.languages import languages
from companion.wording.scripts import for_scripts

DATA = Path("/data")
TEMPLATE_CODE = Path("/pocket/template-code")
LOOK_UP_SECONDS = 0.025
"""How long slow work goes on before it sees whether a tap is waiting."""
NATIVE = ("numpy", "pysat")
"""The packages that load compiled libraries, which a memory snapshot cannot hold."""


def _game_modules() -> list[str]:
    """The names of all the modules of the engine and the games, found without importing them."""

    def within(package: str) -> Iterator[str]:
        folder = Path(__file__).parents[2].joinpath(*package.split("."))
        for module in pkgutil.iter_modules([str(folder)], f"{package}."):
            yield module.name
            if module.ispkg:
                yield from within(module.name)

    return [*within("companion.deduction"), *within("companion.games")]


def preload() -> bool:
    """Imports and reads all that a memory snapshot can hold, and says whether one may be taken."""
    if any(name in sys.modules for name in NATIVE):
        return False
    sys.modules.update(dict.fromkeys(NATIVE))  # type: ignore[arg-type]
    for name in _game_modules():
        with suppress(ImportError):
            import_module(name)
    for name in NATIVE:
        del sys.modules[name]
    for language in languages().values():
        for_scripts(language)
    return True


class _GaveWay(BaseException):
    """Stops slow work for a waiting tap. Flask would make an error page of an ordinary Exception."""


def _giving_way(overtaken: Callable[[], bool]) -> Meter:
    """A meter for slow work, which raises _GaveWay once another request has overtaken it."""
    due = perf_counter() + LOOK_UP_SECONDS

    def meter(_: float) -> None:
        nonlocal due
        if perf_counter() >= due:
            if overtaken():
                raise _GaveWay
            due = perf_counter() + LOOK_UP_SECONDS

    return meter


class Pocket:
    """The app and its cookies, on the phone."""

    def __init__(self, root: str, data: Path = DATA) -> None:
        """Starts the app. `root` is the URL of its start page."""
        random.seed()  # a snapshot would repeat its numbers at every start
        self.root = urlsplit(root)
        self.jar = data / "cookies.json"
        self.app = create_app(data, pocket=True)
        if TEMPLATE_CODE.is_dir():
            self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(TEMPLATE_CODE))
        self.cookies: dict[str, str] = json.loads(self.jar.read_bytes()) if self.jar.exists() else {}

    def warming(self) -> Iterator[str]:
        """Loads what would otherwise slow the first taps, in steps that can be taken while nobody waits."""
        for name in ("numpy", "pysat.solvers", "numpy.random", *_game_modules()):
            if name not in sys.modules:
                import_module(name)
                yield name
        for name in self.app.jinja_env.list_templates(["html"]):
            self.app.jinja_env.get_template(name)
        yield "templates"

    def _environ(self, method: str, url: str, headers: dict[str, str], body: bytes) -> dict[str, object]:
        """The WSGI environment for a request, with the kept cookies."""
        target, prefix = urlsplit(url), self.root.path.rstrip("/")
        return {
            **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
            "REQUEST_METHOD": method,
            "SCRIPT_NAME": unquote(prefix, "latin-1"),
            "PATH_INFO": unquote(target.path.removeprefix(prefix), "latin-1"),
            "QUERY_STRING": target.query,
            "CONTENT_TYPE": headers.get("content-type", ""),
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": self.root.netloc,
            "HTTP_COOKIE": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "SERVER_NAME": self.root.hostname,
            "SERVER_PORT": str(self.root.port or 443),
            "SERVER_PROTOCOL": "HTTP/1.1",
            "REMOTE_ADDR": "127.0.0.1",
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": self.root.scheme,
            "wsgi.input": BytesIO(body),
            "wsgi.errors": sys.stderr,
            "wsgi.multithread": False,
            "wsgi.multiprocess": True,
            "wsgi.run_once": False,
        }

    def _keep_cookies(self, settings: list[str]) -> None:
        """Stores a response's cookies. Each lasts until a later response replaces or deletes it."""
        for setting in settings:
            pair, *attributes = setting.split("; ")
            name, _, value = pair.partition("=")
            self.cookies[name] = value
            if "Max-Age=0" in attributes:
                del self.cookies[name]
        if settings:
            self.jar.write_text(json.dumps(self.cookies), encoding="ascii")

    def answer(self, request: str, body: bytes, overtaken: Callable[[], bool]) -> tuple[str, bytes] | None:
        """Runs one request through the app, and returns the response's head and body.

        `request` is JSON with `method`, `url` and `headers`, and the head is JSON with `status` and
        `headers`. It returns None for a slow GET that was given up because another request had `overtaken`
        it.
        """
        environ = self._environ(**json.loads(request), body=body)
        try:
            with limited(meter=_giving_way(overtaken) if environ["REQUEST_METHOD"] == "GET" else None):
                response = Response.from_app(self.app, environ, buffered=True)
        except _GaveWay:
            return None
        self._keep_cookies(response.headers.getlist("Set-Cookie"))
        del response.headers["Set-Cookie"]
        head = {"status": response.status_code, "headers": response.headers.to_wsgi_list()}
        return json.dumps(head), response.get_data()
