"""A request is answered in the language chosen on its phone, or else in one that its browser asks for."""

import re
from collections.abc import Iterable
from typing import Any

from flask import Flask, redirect, request, url_for
from werkzeug.http import parse_cookie
from werkzeug.wrappers import Response

from companion.printing.order import language_named
from companion.web.response_headers import accepted, remember
from companion.wording.languages import Language, languages, preferred, speaking

COOKIE = "language"
_OWN_PAGE = re.compile(r"/(?!/)[\w/?=&%+.~-]*", re.ASCII)


def _asked_for(environ: dict[str, Any]) -> Language:
    """Picks the request's language: the one in its cookie, or else the best that its browser accepts."""
    chosen = parse_cookie(environ).get(COOKIE, "")
    return preferred((chosen, *accepted(environ.get("HTTP_ACCEPT_LANGUAGE", ""))))


def _switch() -> Response:
    """Remembers the language that was chosen, and goes back to the page where that was done."""
    language, back = language_named(request.form.get("language", "")), request.form.get("back", "")
    response = redirect(back if _OWN_PAGE.fullmatch(back) else url_for("home.start"), 303)
    remember(response, COOKIE, language.code)
    return response


def install(app: Flask) -> None:
    """Runs each whole request in its language, so that guards and error pages speak it too."""
    answer = app.wsgi_app

    def in_language(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        with speaking(_asked_for(environ)):
            return answer(environ, start_response)

    app.wsgi_app = in_language  # type: ignore[method-assign]
    app.add_url_rule("/language", "language", _switch, methods=["POST"])
    app.jinja_env.globals["languages"] = languages
