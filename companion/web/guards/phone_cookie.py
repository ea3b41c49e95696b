"""The signed cookie by which a phone is known. Losing it loses the phone's seats, so it is never given up."""

from hashlib import sha256
from typing import Any

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

from companion.plumbing.recent_cache import RecentCache

_LONGEST_KEPT = 1000
FIRST_NAME = "companion"
"""Version 1 of the cookie had this name on every server. It is still read, and never written."""


class PhoneCookie(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._verified: RecentCache[dict[str, Any]] = RecentCache(2000)
        """By Cookie header, since checking a signature is a third of what a poll costs."""

    def get_cookie_name(self, app: Flask) -> str:
        """A browser shares cookies between a machine's ports, so each data folder has a name of its own."""
        return f"companion-{sha256(f'cookie {app.secret_key!s}'.encode()).hexdigest()[:10]}"

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        sent = request.headers.get("Cookie", "")
        if (known := self._verified.get(sent)) is not None:
            return self.session_class(known)
        signer = self.get_signing_serializer(app)
        assert signer
        for name in (self.get_cookie_name(app), FIRST_NAME):
            try:
                # Its age is not checked, since a laptop's clock can step back or be wrong by years.
                session = self.session_class(signer.loads(request.cookies.get(name, "")))
            except BadSignature:
                continue
            session.modified = name == FIRST_NAME
            if not session.modified and len(sent) < _LONGEST_KEPT:
                self._verified.put(sent, dict(session))
            return session
        return self.session_class()
