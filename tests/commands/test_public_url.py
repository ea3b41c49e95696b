"""`serve --public-url` behind a real nginx, set up as docs/players/hosting.md says, with TLS on loopback."""

import re
import socket
import ssl
import subprocess
from http.client import HTTPConnection, HTTPSConnection
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.chromium import chromium
from support.pretend import (
    ON_AN_IPHONES_HOME_SCREEN,
    SHARES_AS_CHROME_DOES,
    WAKE_LOCK_NEEDS_A_TAP,
    WATCH_WAKE_LOCK,
)
from support.served import Served, free_port, wait_for

from companion.cli import main
from companion.commands.public_url import proxy_settings
from companion.web.table.join_pages import WRONG_CODES_A_MINUTE, WRONG_CODES_A_MINUTE_IN_ALL

RECORD = "game: deck-head\nplayers: Ann, Bob, Cy\nme: Bob"


def nginx_settings(folder, port, app_port):
    site = re.search("```nginx\n(.*?)```", (ROOT / "docs/players/hosting.md").read_text("utf-8"), re.S)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8052", f":{app_port}")
    site = site.replace("/etc/letsencrypt/live/cards.example.org", str(folder))
    scratch = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    return f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch}\n{site} }}"


@pytest.fixture(params=["", "/cards"])
def club(request, tmp_path, nginx):
    port = free_port()
    url = f"https://localhost:{port}{request.param}"
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(["openssl", *certificate.split(), *files], cwd=tmp_path, check=True, capture_output=True)
    with Served(tmp_path / "data", "--public-url", url) as app:
        (tmp_path / "nginx.conf").write_text(nginx_settings(tmp_path, port, app.port))
        log = tmp_path / "nginx.log"
        with subprocess.Popen([nginx, "-e", log, "-c", tmp_path / "nginx.conf"]) as proxy:
            try:
                wait_for(port, proxy, log)
                trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
                yield SimpleNamespace(url=url, port=port, path=request.param, trust=trust, app=app, log=log)
            finally:
                proxy.kill()


class Caller:
    """A browser at a loopback address of its own."""

    def __init__(self, source, port, path="", trust=None):
        settings = {"source_address": (source, 0)} | ({"context": trust} if trust else {})
        self.connect = lambda: (HTTPSConnection if trust else HTTPConnection)("localhost", port, **settings)
        self.path, self.cookie = path, ""

    def send(self, path, form=None, **headers):
        connection = self.connect()
        headers |= {
            "Cookie": self.cookie.partition(";")[0],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        connection.request("POST" if form else "GET", self.path + path, form and urlencode(form), headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode()
        connection.close()
        self.cookie = answer.getheader("Set-Cookie") or self.cookie
        return answer

    def submit(self, path, headers=(), **fields):
        tokens = dict(re.findall(r'name="(csrf|id)" value="([^"]+)"', self.send(path).text))
        return self.send(path, tokens | fields, **dict(headers))

    def guess(self, times):
        """Each time it claims to be somebody else."""
        lies = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(times))
        return [self.submit("/join", lie, code="222222").status for lie in lies]


def test_links_are_public_the_cookie_is_secure_and_a_stranger_locks_nobody_out(club):
    def caller(number):
        return Caller(f"127.0.0.{number}", club.port, club.path, club.trust)

    host = caller(2)
    table = host.submit("/import", text=RECORD).getheader("Location").removeprefix(club.path)
    assert "; Secure" in host.cookie and f"Path={club.path or '/'}" in host.cookie
    assert f"<code>{club.url}" in host.send("/").text and club.url in club.app.console.read_text()
    page = host.send(f"{table}table").text
    assert f"{club.url}/join" in page and "127.0.0.1" not in page
    code = re.search(r'class="short-code">([^<]+)', page)[1]

    for stranger in range(10, 10 + WRONG_CODES_A_MINUTE_IN_ALL // WRONG_CODES_A_MINUTE):
        assert caller(stranger).guess(WRONG_CODES_A_MINUTE + 1) == [422] * WRONG_CODES_A_MINUTE + [429]
    assert caller(30).guess(3) == [422, 422, 429]
    friend = caller(3)
    assert friend.guess(1) == [422]
    assert friend.submit("/join", code=code).getheader("Location") == f"{club.path}{table}join"


@pytest.mark.parametrize("options", [(), ("--public-url", "http://localhost:1")])
def test_nobody_but_the_proxy_is_believed(tmp_path, options):
    with Served(tmp_path / "data", *options) as app:
        source = "127.0.0.2" if options else "127.0.0.1"
        assert Caller(source, app.port).guess(WRONG_CODES_A_MINUTE + 1)[-2:] == [422, 429]


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    "options",
    [
        ("--host", "::ffff:127.0.0.1"),
        ("--host", "::ffff:127.0.0.1", "--proxy", "127.0.0.1"),
        ("--proxy", "::ffff:7f00:1"),
    ],
)
def test_an_ipv4_proxy_is_believed_however_its_address_is_spelt(tmp_path, options):
    """The first host stands for `::`, which sees IPv4 callers in the same way but is not on loopback."""
    with Served(tmp_path / "data", "--public-url", "http://localhost:1", *options) as app:
        assert set(Caller("127.0.0.1", app.port).guess(WRONG_CODES_A_MINUTE + 1)) == {422}


@pytest.mark.parametrize(
    ("host", "proxy", "trusted"),
    [
        ("::", None, "::ffff:127.0.0.1"),
        ("::", "10.0.0.2", "::ffff:10.0.0.2"),
        ("::", "::1", "::1"),
        ("::1", None, "::1"),
        ("0.0.0.0", None, "127.0.0.1"),
        ("10.0.0.7", None, "10.0.0.7"),
    ],
)
def test_which_address_is_the_proxys(host, proxy, trusted):
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = SimpleNamespace(family=family, getsockname=lambda: (host, 8052))
    assert proxy_settings("https://a.org", proxy, listener)["trusted_proxy"] == trusted


@pytest.mark.parametrize("club", ["/cards"], indirect=True)
def test_over_https_it_installs_stays_awake_and_shares_its_files(club, playwright, tmp_path):
    settings = chromium("--ignore-certificate-errors")
    with playwright.chromium.launch_persistent_context(tmp_path / "profile", **settings) as browser:
        browser.add_init_script(WATCH_WAKE_LOCK + ON_AN_IPHONES_HOME_SCREEN)
        page = browser.new_page()
        page.goto(f"{club.url}/import")
        asking = browser.new_cdp_session(page)
        manifest = asking.send("Page.getAppManifest")
        assert manifest["errors"] == [] and manifest["manifest"]["startUrl"] == f"{club.url}/"
        assert asking.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert page.evaluate("awake") == 0
        page.fill("textarea", RECORD)
        page.locator("form:has(textarea) button").first.click()
        page.wait_for_selector("#keypad .prompt")
        assert page.evaluate("awake") == 1
        page.goto(f"{page.url}table")
        page.get_by_role("link", name="Save this hand as text").click()
        page.get_by_role("button", name="Save or share").click()
        expect(page.locator("#share-sheet")).to_have_count(0)
        assert "players: Ann, Bob, Cy" in page.evaluate("shared.text()")


@pytest.fixture
def hand(club, browser):
    """A page that has just opened a hand through nginx."""
    with browser.new_context(ignore_https_errors=True) as context:
        context.add_init_script(WAKE_LOCK_NEEDS_A_TAP + SHARES_AS_CHROME_DOES)
        page = context.new_page()
        page.goto(f"{club.url}/import")
        page.fill("textarea", RECORD)
        page.locator("form:has(textarea) button").first.click()
        page.wait_for_selector("#keypad .prompt")
        yield page


@pytest.mark.parametrize("club", [""], indirect=True)
def test_a_tap_gets_the_wake_lock_and_a_shared_backup_can_be_restored(club, hand):
    for _ in range(2):
        assert hand.evaluate("awake") == 0
        hand.click("#status", click_count=2)
        assert hand.evaluate("awake") == 1
        hand.evaluate("lock.release()")

    hand.goto(club.url)
    hand.click("#menu-button")
    hand.get_by_role("link", name="Back up everything").click()
    hand.get_by_role("button", name="Save or share").click()
    expect(hand.locator("#share-sheet")).to_have_count(0)
    name, text = hand.evaluate("async () => [shared.name, await shared.text()]")
    hand.context.clear_cookies()
    hand.goto(f"{club.url}/import")
    hand.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    hand.get_by_role("button", name="Import").first.click()
    expect(hand.get_by_text("Restored 1 table.")).to_be_visible()


@pytest.mark.parametrize("club", [""], indirect=True)
def test_with_the_app_down_the_keypad_stays_and_nginx_logs_no_link(club, hand):
    club.app.kill()
    expect(hand.locator("#connection")).to_have_text("No connection. Keep logging.")
    hand.click("#menu-button")
    hand.click("#to-table")
    expect(hand.locator("#drawer")).to_contain_text("No connection")
    assert hand.request.get(hand.url).status == 502
    assert hand.get_attribute("body", "data-table") not in club.log.read_text()


@pytest.mark.parametrize(
    "url", ["cards.example.org", "ftp://a.org", "https://a.org/?x=1", "https://me@a.org"]
)
def test_an_address_that_phones_could_not_open_is_refused(url, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--host", "127.0.0.1", "--port", "0", "--public-url", url])
    assert "https://cards.example.org" in capsys.readouterr().err
