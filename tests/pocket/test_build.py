"""What can be checked of the pocket edition without its Python."""

import re

from playwright.sync_api import expect
from support.pocket_site import Host, PocketPhone, start_browser
from support.pseudo_language import CODE, english_in, offer_to_requests, widened
from support.sheets import text_shown

from companion.cli import main
from companion.pocket import build, downloads


def test_no_english_escapes_in_the_shell(playwright, tmp_path, monkeypatch):
    offer_to_requests(monkeypatch)
    build._write(tmp_path / "site", build._site(build._shell(), {}))
    with Host(tmp_path / "site") as host, start_browser(playwright, tmp_path / "profile", CODE) as browser:
        shell = PocketPhone(browser, host.url).shell
        expect(shell.locator("#status")).to_contain_text(widened("could not start"))
        # These two are shown where no script may run, so they stand in every language at once.
        in_all = '<noscript>.*?</noscript>|<div id="old-browser">.*?</div>'
        assert [widened("app") in each for each in re.findall(in_all, shell.content())] == [True, True]
        shown = text_shown(re.sub(in_all, "", shell.content()))
        assert english_in(shown, ["Mystery Hand Companion"]) == set()


def test_the_build_says_what_is_wrong(tmp_path, monkeypatch, capsys):
    def complaint(folder):
        assert main(["pocket", str(folder), "--cache", str(tmp_path / "cache")]) == 2
        return capsys.readouterr().err

    (tmp_path / "notes.txt").touch()
    assert "holds other files" in complaint(tmp_path)
    assert "is a file" in complaint(tmp_path / "notes.txt")

    def wrong_download(command, failure, folder=None):
        if folder:
            (folder / f"pyodide-{downloads.PYODIDE}.tgz").write_bytes(b"something else")
        return "v22.0.0"

    monkeypatch.setattr(downloads, "run_tool", wrong_download)
    assert "does not match its pinned hash" in complaint(tmp_path / "site")
    monkeypatch.setenv("PATH", "")
    assert "needs Node.js" in complaint(tmp_path / "site")
