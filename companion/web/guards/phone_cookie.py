"""The signed cookie by which a phone is known. Losing it loses the phone's seats, so it is never given up."""

from hashlib import sha256

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

OLD_COOKIE_NAME = "companion"
"""Version 1 of the cookie had this name on every server. It is still read, and never written."""


class PhoneCookie(SecureCookieSessionInterface):
    """Flask's signed session, under a name of its own for each data folder, and with no expiry."""

    def get_cookie_name(self, app: Flask) -> str:
        """Names the cookie after the signing key, as a browser shares cookies between a machine's ports."""
        return f"companion-{sha256(f'cookie {app.secret_key!s}'.encode()).hexdigest()[:10]}"

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Reads the phone's cookie. One that is found under the old name is rewritten under the new."""
        signer = self.get_signing_serializer(app)
        assert signer
        for name in (self.get_cookie_name(app), OLD_COOKIE_NAME):
            try:
                # Its age is not checked, since a laptop's clock can step back or be wrong by years.
                session = self.session_class(signer.loads(request.cookies.get(name, "")))
            except BadSignature:
                continue
            session.modified = name == OLD_COOKIE_NAME
            return session
        return self.session_class()
