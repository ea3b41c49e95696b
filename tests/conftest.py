import gc
import threading

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from support.chromium import chromium
from support.visitor import Visitor
from werkzeug.serving import WSGIRequestHandler, make_server

from companion.web import create_app


@pytest.fixture(scope="session", autouse=True)
def _quicker(tmp_path_factory):
    """Every test's app would compile the same templates, and the collector keep walking the same caches."""
    Flask.jinja_options = {
        "bytecode_cache": FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    }
    gc.set_threshold(20_000, 20, 20)
    yield
    gc.collect()
    gc.freeze()  # pytest would search the whole heap several times more.


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path / "data")
    app.config.update(PROPAGATE_EXCEPTIONS=True, POSTS_A_MINUTE=100_000)
    yield app
    app.extensions["companion"].store.close()


@pytest.fixture
def ann(app):
    """The only phone at a new table of Mystery Hand."""
    return Visitor(app).start()


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@pytest.fixture
def server(app):
    """The address of `app`, served on loopback."""
    served = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Quiet)
    threading.Thread(target=served.serve_forever, args=(0.05,), daemon=True).start()
    yield f"http://127.0.0.1:{served.port}"
    served.shutdown()
    served.server_close()


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    browser = playwright.chromium.launch(**chromium())
    yield browser
    browser.close()


@pytest.fixture
def new_phone(browser):
    """Makes phones, each with its own cookies. A script error or a CSP violation on any fails the test."""
    from support.phone import Phone

    phones = []

    def make(address, **options):
        phones.append(Phone(browser, address, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []
