"""The headers of a response: for safety, caching, compression and downloads."""

import gzip
from datetime import timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from werkzeug.http import parse_accept_header
from werkzeug.wrappers import Response as SentResponse

from companion.web import access

POLICY = (
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'self'; "
    "object-src 'none'"
)
_COMPRESSIBLE = ("text/", "application/json", "image/svg", "font/ttf")
# Python would ask Windows' registry, which on some computers calls a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}
_VERSIONED = ("static", "studio.font")


@cache
def _fingerprint(filename: str) -> str:
    """Gives a short digest of a static file, or nothing if there is no such file."""
    path = Path(__file__).parent / "static" / filename
    return sha256(path.read_bytes()).hexdigest()[:10] if path.is_file() else ""


@cache
def scripts_in(folder: str) -> tuple[str, ...]:
    """Lists the scripts in a static folder, none of which needs another of them as it loads."""
    found = sorted(path.name for path in (Path(__file__).parent / "static" / folder).glob("*.js"))
    return tuple(f"{folder}/{name}" for name in found)


@cache
def keypad_version(game: str) -> str:
    """Gives a digest of the scripts that read a game's board."""
    names = ("play.js", *scripts_in("keypad"), *scripts_in(f"games/{game}"))
    return sha256("".join(map(_fingerprint, names)).encode()).hexdigest()[:10]


def _version_static_files(endpoint: str, values: dict[str, Any]) -> None:
    """Adds its digest to each static file's URL, so that a browser can keep the file until it changes."""
    if endpoint == "static":
        values.setdefault("v", _fingerprint(values["filename"]))


def accepted(header: str) -> tuple[str, ...]:
    """Lists the choices in an Accept header, best first."""
    return tuple(choice for choice, quality in parse_accept_header(header) if quality)


def _compress(response: Response) -> None:
    """Gzips a response, if the browser accepts that and it is of a type and size to gain."""
    unpacks = "gzip" in accepted(request.environ.get("HTTP_ACCEPT_ENCODING", "").lower())
    if not unpacks or not (response.mimetype or "").startswith(_COMPRESSIBLE):
        return
    response.direct_passthrough = False
    if (response.calculate_content_length() or 0) > 600:
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.content_encoding = "gzip"


def _finish(response: Response) -> Response:
    """Adds the safety and caching headers to a response, and compresses it."""
    headers = response.headers
    if request.endpoint == "static" and response.status_code < 400:
        response.mimetype = _TYPES.get(Path(request.path).suffix, "text/plain")
    # By this a script tells the app's answer from a proxy's, or from a Wi-Fi sign-in page.
    headers["X-Companion"] = "1"
    headers.setdefault("Content-Security-Policy", POLICY)
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    lasting = request.endpoint in _VERSIONED and "v" in request.args and response.status_code < 400
    headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-store"
    headers["Vary"] = "Accept-Encoding" if lasting else "Accept-Encoding, Accept-Language, HX-Request"
    if response.status_code in (200, 422) and not access.edition().pocket:
        _compress(response)
    return response


def download(text: str | list[bytes], name: str, mimetype: str = "text/plain") -> Response:
    """Makes a response that is saved as a file. The name must be the app's own words, never a player's."""
    return Response(
        text, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def remember(response: SentResponse, name: str, choice: str) -> None:
    """Keeps one of a phone's choices for as long as browsers allow."""
    response.set_cookie(name, choice, timedelta(days=400), httponly=True, samesite="Lax")


def install(app: Flask) -> None:
    app.jinja_env.globals.update(scripts_in=scripts_in, keypad_version=keypad_version)
    app.url_defaults(_version_static_files)
    app.after_request(_finish)
