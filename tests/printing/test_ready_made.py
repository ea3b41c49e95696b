"""The PDFs in docs/sheets are what the app prints today, and the manual links to each."""

import runpy

import pytest
from support import ROOT
from support.sheets import pages_of, size_of, text_of

from companion.printing.pdf_maker import PDF_MAKER

FOLDER = ROOT / "docs/sheets"


def contents(folder):
    return {
        path.name: [(size_of(page), text_of(page)) for page in pages_of(path.read_bytes())]
        for path in folder.glob("*.pdf")
    }


@pytest.mark.usefixtures("pango")
def test_they_are_up_to_date_and_linked(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(PDF_MAKER, "close", lambda: None)  # One worker makes them all.
        runpy.run_path(str(FOLDER / "make.py"))["make"](tmp_path)
    PDF_MAKER.close()
    kept = contents(FOLDER)
    assert kept == contents(tmp_path), "Run: python docs/sheets/make.py"
    page = (ROOT / "docs/players/ready-made.md").read_text("utf-8")
    assert [name for name in kept if f"(../sheets/{name})" not in page] == []
