"""Each request is answered in the language that its browser asks for."""

from collections.abc import Iterable
from typing import Any

from flask import Flask
from werkzeug.http import parse_accept_header

from companion.wording.languages import preferred, speaking


def install(app: Flask) -> None:
    """Round the whole app, so that guards and error pages speak it too."""
    answer = app.wsgi_app

    def in_language(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        wanted = parse_accept_header(environ.get("HTTP_ACCEPT_LANGUAGE"))
        with speaking(preferred(tag for tag, quality in wanted if quality)):
            return answer(environ, start_response)

    app.wsgi_app = in_language  # type: ignore[method-assign]
