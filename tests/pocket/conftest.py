"""The built site, and a phone that has installed it."""

import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.pocket_site import Host, PocketPhone, start_browser
from support.pretend import WATCH_WAKE_LOCK

from companion.cli import main

BRIEFLY = ["--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"]
"""No test runs long enough to repay optimising Python's own code."""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["pocket", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def installed(site, playwright, tmp_path_factory):
    """A browser's profile after one visit. The host has since stopped."""
    profile = tmp_path_factory.mktemp("profile")
    with Host(site) as host, start_browser(playwright, profile, None, BRIEFLY) as browser:
        browser.add_init_script(
            "window.shown = []; setInterval(() => shown.push(document.querySelector('progress')?.value), 10)"
        )
        phone = PocketPhone(browser, host.url).started()
        phone.wait_for_snapshot()
        asked = browser.new_cdp_session(phone.shell).send("Page.getInstallabilityErrors")
        expect(phone.shell.locator("#notice")).to_contain_text("home screen")
        return SimpleNamespace(
            profile=profile,
            host=host,
            progress=phone.shell.evaluate("shown"),
            faults=[
                *phone.errors,
                *asked["installabilityErrors"],
                *Axe().run(phone.shell).response["violations"],
            ],
        )


class Device:
    """The browser that installed the site, started again on a copy of its profile."""

    def __init__(self, playwright, profile, url):
        self.playwright, self.profile, self.url = playwright, profile, url
        self.browser, self.phones = None, []
        self.restart()

    def restart(self, language=None):
        if self.browser:
            self.browser.close()
        self.browser = start_browser(self.playwright, self.profile, language, BRIEFLY)
        self.browser.add_init_script(WATCH_WAKE_LOCK)

    def open(self, path=""):
        self.phones.append(PocketPhone(self.browser, self.url, path))
        return self.phones[-1].started()


@contextmanager
def _device(installed, playwright, folder):
    device = Device(playwright, shutil.copytree(installed.profile, folder / "profile"), installed.host.url)
    yield device
    device.browser.close()
    shutil.rmtree(device.profile, ignore_errors=True)
    assert [error for phone in device.phones for error in phone.errors] == []


@pytest.fixture
def pocket(installed, playwright, tmp_path):
    """A device for this test alone."""
    with _device(installed, playwright, tmp_path) as device:
        yield device


@pytest.fixture(scope="module")
def phone(installed, playwright, tmp_path_factory):
    """One running app for the tests that do not mind what it holds already, since starting Python is slow."""
    with _device(installed, playwright, tmp_path_factory.mktemp("shared")) as device:
        yield device.open()
