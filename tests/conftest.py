import gc
import os
import shutil
import threading
from collections import defaultdict

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from support.chromium import chromium
from support.visitor import Visitor
from werkzeug.serving import WSGIRequestHandler, make_server

from companion.printing import pdf_worker
from companion.web import create_app

SYSTEM_FIXTURES = {"playwright", "pango", "nginx"}
"""A test that needs a browser, a PDF or the proxy uses one of these, directly or through another fixture."""


def pytest_configure():
    """Keeps NumPy to one thread, as the app's commands do. More only spin on cores that tests need."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers, PDFs, nginx and slow tests")


def _quick(items):
    """The tests that --quick runs. The cases that a slow test keeps are spread evenly over all of them."""
    cases = defaultdict(list)
    for item in items:
        if SYSTEM_FIXTURES.isdisjoint(item.fixturenames):
            cases[item.path, item.originalname].append(item)
    for every in cases.values():
        slow = every[0].get_closest_marker("slow")
        keep = min(len(every), slow.kwargs.get("keep", 0)) if slow else len(every)
        yield from (every[len(every) * (2 * at + 1) // (2 * keep)] for at in range(keep))


def pytest_collection_modifyitems(config, items):
    """Applies --quick, and puts the longest files first, so that no worker is left with one at the end."""
    if config.getoption("quick"):
        kept = set(_quick(items))
        config.hook.pytest_deselected(items=[item for item in items if item not in kept])
        items[:] = [item for item in items if item in kept]
    seconds = defaultdict(float)
    for item in items:
        slow = "pango" in item.fixturenames or item.get_closest_marker("slow")
        seconds[item.path] += 10 if "playwright" in item.fixturenames else 2 if slow else 0.05  # Roughly.
    items.sort(key=lambda item: -seconds[item.path])


@pytest.fixture(scope="session", autouse=True)
def _quicker(tmp_path_factory):
    """Shares compiled templates between the tests' apps, and has the garbage collector run less often."""
    Flask.jinja_options = {
        "bytecode_cache": FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    }
    gc.set_threshold(20_000, 20, 20)
    yield
    # Left until Python exits, WeasyPrint's fonts could no longer remove their folder, and would complain.
    pdf_worker._stylesheet.cache_clear()
    pdf_worker._fonts.cache_clear()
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
    threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{served.port}"
    served.shutdown()
    served.server_close()


@pytest.fixture(scope="session")
def pango():
    """Used by every test that makes a real PDF."""
    assert not pdf_worker.lacking(), "This test needs Pango. `python3 run.py test` installs it."


@pytest.fixture(scope="session")
def nginx():
    """The program's path."""
    path = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert path, "This test needs nginx. `python3 run.py test` installs it."
    return path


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
