"""Checks every request's Host header, and each POST's rate, size and CSRF token."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, current_app, request

from companion.errors import NotAllowed, Problem
from companion.storage import backup
from companion.web import access
from companion.wording import msg

MAX_FORM_BYTES = 64_000
# Room for the form round the file, so that the reader itself can say what is too large.
MAX_UPLOAD_BYTES = backup.MAX_BYTES + MAX_FORM_BYTES
_UPLOADS = dict.fromkeys(("imports.page", "imports.restore"), MAX_UPLOAD_BYTES)


class UnknownHost(Problem):
    """The request names a host that is not ours. It may be a stranger's site, pointed here to read pages."""


def _is_ours(host: str) -> bool:
    """Says whether a Host header is localhost, an IP address, or a name that the app was given."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        return name == "localhost" or name in access.edition().hosts or bool(ip_address(name))
    except ValueError:
        return False


def _check() -> None:
    """Refuses a request for another host, and a POST that is too frequent, too large or without its token."""
    edition = access.edition()
    if not edition.pocket and not _is_ours(request.host):
        raise UnknownHost(
            msg("The app does not answer to that name. Use the address on its console, or --allow-host.")
        )
    if request.method != "POST" or request.endpoint is None:
        return
    most = current_app.config["POSTS_A_MINUTE"]
    edition.limiter.spend(
        f"post {access.phone()}", most, msg("That is too many taps for one minute. Wait a moment.")
    )
    request.max_content_length = _UPLOADS.get(request.endpoint, MAX_FORM_BYTES)
    sent = request.headers.get("X-CSRF-Token") or request.form.get("csrf", "")
    if not hmac.compare_digest(sent.encode(errors="replace"), access.csrf_token().encode()):
        raise NotAllowed(msg("This page is out of date, or cookies are off. Reload it and try again."))


def install(app: Flask) -> None:
    app.before_request(_check)
