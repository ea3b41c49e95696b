"""The Flask app. Each folder holds one part of it, and the files here are what they all share."""

from collections.abc import Callable, Collection
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask

from companion import resource_folder
from companion.storage.store import Store
from companion.web import (
    access,
    error_pages,
    request_language,
    response_headers,
    slow_requests,
    template_helpers,
)
from companion.web.check import check_page, photo_page
from companion.web.guards import request_guards
from companion.web.guards.disk_allowance import DiskAllowance
from companion.web.guards.phone_cookie import PhoneCookie
from companion.web.play import checking, drawers, lending_page, play_page
from companion.web.practice import practice_page
from companion.web.print import studio
from companion.web.review import progress_page, review_page
from companion.web.start import home_screen, import_page, start_page
from companion.web.table import join_pages, setup_page, table_page


def create_app(
    data: Path,
    *,
    address: Callable[[], str] | None = None,
    hosts: Collection[str] = (),
    pocket: bool = False,
    public_url: str | None = None,
) -> Flask:
    """Makes the app, which keeps its games in the folder `data`.

    `address` gives the URL at which phones reach it. `hosts` are the names that it answers to, beside
    localhost and IP addresses. With `pocket` it runs inside one phone, so nobody can join. With
    `public_url`, strangers can reach it there through a proxy.
    """
    app = Flask(__name__, template_folder=resource_folder("templates"))
    app.jinja_environment = template_helpers.FlatEnvironment
    store = Store(data, single_file=pocket, allowance=DiskAllowance() if public_url else None)
    public = urlsplit(public_url or "")
    names = frozenset(name.lower() for name in (*hosts, public.hostname) if name)
    app.extensions["companion"] = access.Edition(store, address, names, pocket, public_url or "")
    app.session_interface = PhoneCookie()
    app.config.update(
        SECRET_KEY=store.signing_key,
        SESSION_COOKIE_PATH=public.path or "/",
        SESSION_COOKIE_SECURE=public.scheme == "https",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=3650),
        MAX_CONTENT_LENGTH=request_guards.MAX_FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=None,
        POSTS_A_MINUTE=1200,
    )
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    access.htmx.init_app(app)
    for part in (
        request_language,
        request_guards,
        slow_requests,
        response_headers,
        error_pages,
        template_helpers,
    ):
        part.install(app)
    for pages in (
        start_page,
        import_page,
        setup_page,
        practice_page,
        progress_page,
        play_page,
        drawers,
        checking,
        lending_page,
        table_page,
        review_page,
        studio,
        check_page,
        photo_page,
    ):
        app.register_blueprint(pages.blueprint)
    if not pocket:
        app.register_blueprint(join_pages.blueprint)
        app.register_blueprint(home_screen.blueprint)
    return app
