"""The worker process that makes PDFs, and `companion print`."""

import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import partial

import pytest
from support.sheets import SIZES, document, fonts_in, margins_of, pages_of, picture_of, size_of, text_of

from companion.cli import main
from companion.games import game_named
from companion.printing import pdf_maker
from companion.printing.order import Order, table_for
from companion.printing.pages import Document, stylesheet
from companion.printing.pdf_maker import MAX_JOBS, NoPdf, PdfMaker, QueueFull, how_to_get
from companion.wording import say

# A noncharacter, which no font has.
NO_FONT_HAS = "\ufdd0"
ANSWER = 'print(\'{"pdf": "UERG", "missing": ""}\', flush=True)'


def pretend(each_job: str, **limits: float) -> PdfMaker:
    """With a stand-in for the worker, which runs this for each job."""
    script = f"import os, sys, time\nfor job in sys.stdin:\n    {each_job}\n    {ANSWER}"
    return PdfMaker((sys.executable, "-c", script), **limits)


@pytest.mark.usefixtures("pango")
def test_the_worker_stays_warm_reports_missing_letters_and_outlives_a_kill():
    real = PdfMaker()
    pdf = real.print("<p>Zoë</p>", "").pdf
    assert text_of(pages_of(pdf)[0]) == "zoë"
    first = real.worker
    assert real.uncovered(f"Łukasz {NO_FONT_HAS}") == NO_FONT_HAS
    assert real.uncovered("Łukasz") == ""
    assert real.worker is first
    assert real.print("<p>Zoë</p>", "").pdf == pdf, "one job leaves no trace in the next"
    first.kill()
    first.wait()
    assert real.print("<p>Again</p>", "").pdf.startswith(b"%PDF")
    real.close()


def test_the_worker_ends_when_idle_and_comes_back():
    idler = pretend("pass", idle=0.01)
    idler.print("", "")
    if worker := idler.worker:
        worker.wait(30)
    assert idler.print("", "").pdf == b"PDF"
    idler.close()


@pytest.mark.parametrize(
    ("fault", "timeout", "cause"),
    [("time.sleep(99)", 1, "took over 1 seconds"), ("os._exit(9)", 30, "stopped")],
)
def test_a_hang_or_a_crash_costs_only_its_own_job(fault, timeout, cause):
    fragile = pretend(f"'bad' in job and {fault}", timeout=timeout)
    with pytest.raises(NoPdf, match=cause):
        fragile.print("bad", "")
    fragile.timeout = 30
    assert fragile.print("good", "").pdf == b"PDF"
    fragile.close()


def test_a_full_queue_refuses_at_once(tmp_path):
    gate = tmp_path / "gate"
    slow = pretend(f"while not os.path.exists({str(gate)!r}): time.sleep(0.01)")
    pages = iter("abcd")
    with ThreadPoolExecutor(MAX_JOBS + 1) as pool:
        jobs = [pool.submit(slow.print, partial(next, pages), "") for _ in range(MAX_JOBS + 1)]
        done, waiting = wait(jobs, 30, FIRST_COMPLETED)
        gate.touch()
    assert [type(job.exception()) for job in done] == [QueueFull]
    assert [job.result().pdf for job in waiting] == [b"PDF"] * MAX_JOBS
    assert list(pages) == ["d"], "no work is done for a job that is refused"
    slow.close()


def test_printing_leaves_most_of_the_servers_threads_free():
    from companion.commands.serve import FREE_THREADS

    assert MAX_JOBS < FREE_THREADS / 2


def test_without_pango_the_command_says_how_to_get_it_and_offers_the_browser(tmp_path, monkeypatch, capsys):
    (tmp_path / "weasyprint.py").write_text("print('advice'); raise OSError('cannot load library libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    pdf_maker.PDF_MAKER.close()
    monkeypatch.setattr(pdf_maker.PDF_MAKER, "trouble", "")
    assert main(["print", "mystery-hand", "-o", str(tmp_path / "pack.pdf")]) == 1
    said = capsys.readouterr().err
    assert say(how_to_get("pango")) in said and "sheets.html" in said
    assert not (tmp_path / "pack.pdf").exists()
    assert main(["print", "mystery-hand", "-o", str(tmp_path / "sheets.html")]) == 0
    assert (tmp_path / "sheets.html").read_text("utf-8").count('class="page"') == 5


@pytest.fixture
def maker_with(tmp_path, monkeypatch):
    """Gives a PdfMaker on a machine whose only fonts are the given files."""
    if sys.platform != "linux":
        pytest.skip("elsewhere the system's own fonts are always found")
    made = PdfMaker()

    def make(files):
        (tmp_path / "fonts").mkdir()
        for file in files:
            shutil.copy(file, tmp_path / "fonts")
        settings = f"<fontconfig><dir>{tmp_path}/fonts</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
        (tmp_path / "fonts.conf").write_text(settings)
        monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
        return made

    yield make
    made.close()


def installed(family):
    listed = subprocess.run(["fc-list", "-f", "%{file}\n", family], capture_output=True, text=True)
    return listed.stdout.splitlines() or pytest.skip(f"{family} is not installed")


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize("family", ["DejaVu Sans", None])
def test_sheets_need_none_of_the_machines_fonts(family, maker_with):
    bare = maker_with(installed(family) if family else [])
    printed = bare.print(document("mystery-hand", 7, "sneak", style="two-up").html(), stylesheet("a4"))
    pages = pages_of(printed.pdf)
    assert fonts_in(pages) == {"Sheet-Sans", "Sheet-Sans-Bold", "Sheet-Serif", "Sheet-Serif-Bold"}
    assert printed.missing == ""
    for page in pages:
        left, top, right, bottom = margins_of(picture_of(page))
        assert min(left, right) >= 9.5 and min(top, bottom) >= 12
    assert bare.uncovered("Дарья ♠♥♦♣ 王") == "王"


@pytest.mark.usefixtures("pango")
def test_a_name_in_another_script_falls_back_on_the_machines_fonts(maker_with):
    bare = maker_with(installed("DejaVu Sans"))
    order = Order(*table_for(game_named("deck-head"), "Ann, Արամ, 王"), "score")
    printed = bare.print(Document(order).html(), stylesheet("a4"))
    assert any(font.startswith("DejaVu-Sans") for font in fonts_in(pages_of(printed.pdf)))
    assert printed.missing == bare.uncovered("Արամ 王") == "王"


@pytest.mark.usefixtures("pango")
def test_a_killed_worker_leaves_no_copy_of_the_fonts(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    real = PdfMaker()
    real.print("<p>Ann</p>", "")
    assert list(tmp_path.iterdir())
    real.close()
    assert list(tmp_path.iterdir()) == []


def test_the_pocket_edition_starts_no_process_or_thread(monkeypatch):
    pocket, threads = PdfMaker(), threading.active_count()
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert pocket.uncovered("王") == ""
    with pytest.raises(NoPdf, match="from the browser"):
        pocket.print("", "")
    assert pocket.worker is None and threading.active_count() <= threads


@pytest.mark.usefixtures("pango")
def test_the_command_writes_a_named_pack_and_warns_of_missing_letters(tmp_path, capsys):
    names = ["Ann", "Bob", f"Cy{NO_FONT_HAS}"]
    asked = ["--players", ",".join(names), "--variant", "sneak", "--paper", "letter"]
    assert main(["print", "mystery-hand", *asked, "-o", str(tmp_path / "pack.pdf")]) == 0
    said = capsys.readouterr()
    assert "4 Letter pages" in said.out and f"No installed font has {NO_FONT_HAS}" in said.err
    pages = pages_of((tmp_path / "pack.pdf").read_bytes())
    assert [size_of(page) for page in pages] == [pytest.approx(SIZES["letter"], abs=0.1)] * 4
    assert [text_of(page).count("bob") for page in pages] == [1, 2, 1, 1]
    assert "thesneak" in text_of(pages[3])


@pytest.mark.parametrize(
    ("words", "pages"),
    [
        ("mystery-hand --variant two-blind", 3),
        ("mystery-hand --players 5 --style two-up --layout grid --copies 2", 8),
        ("deck-head --players 10 --sheet score --option timer-30,numbers", 1),
        ("wheelbarrow --sheet mat", 2),
    ],
)
def test_the_command_reaches_each_choice(words, pages, tmp_path):
    assert main(["print", *words.split(), "-o", str(tmp_path / "out.html")]) == 0
    assert (tmp_path / "out.html").read_text("utf-8").count('class="page"') == pages


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("snap", "no game called"),
        ("mystery-hand --variant wild", "no variant called “wild”"),
        ("mystery-hand --players 4 --variant two-seen", "for 2 players, not 4"),
        ("mystery-hand --variant no-memory-sheet --sheet player", "players have no sheets"),
        ("deck-head --style fold", "no Deck Head style called “fold”"),
        ("deck-head", "Cannot write"),
    ],
)
def test_the_command_names_the_cause(words, cause, tmp_path, capsys):
    assert main(["print", *words.split(), "-o", str(tmp_path / "nowhere" / "out.html")]) == 2
    assert cause in capsys.readouterr().err
