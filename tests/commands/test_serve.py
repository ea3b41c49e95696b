"""Starting the app: from the checkout, from an installed copy, and by run.py."""

import hashlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import threading
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import ifaddr
import numpy as np
import pytest
import zxingcpp
from support import FORMATS, ROOT

import run
from companion.cli import main
from companion.commands.serve import directions
from companion.scanning.photo.limits import MAX_SENT
from companion.storage.store import FILE_NAME, Store

COMPANION = [sys.executable, "-m", "companion"]
LOOPBACK = ["--host", "127.0.0.1", "--port", "0"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def read_until(stream, words):
    text = ""
    while words not in text:
        line = stream.readline()
        assert line, f"The output ended before “{words}”:\n{text}"
        text += line
    return text


@contextmanager
def serving(command, data, *options, **popen):
    command = [*command, *LOOPBACK, "--data", data, *options]
    popen.setdefault("stdin", subprocess.DEVNULL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            process.banner = read_until(process.stdout, "Ctrl+C")
            process.url = re.search(r"http://\S+", process.banner)[0]
            yield process
        finally:
            process.kill()


class Visitor:
    def __init__(self):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, url, **headers):
        return self.opener.open(Request(url, headers=headers)).read().decode()

    def post(self, url, **fields):
        tokens = dict(re.findall(r'name="(csrf|id)" value="([^"]+)"', self.get(url)))
        return self.opener.open(url, urlencode(tokens | fields).encode()).url

    def start_game(self, url):
        return self.post(f"{url}/import", text="game: deck-head\nplayers: Ann, Bob, Cy\nme: Bob")


@posix_only
def test_the_console_gets_a_game_back(tmp_path, capsys):
    import fcntl
    import pty
    import termios

    def as_from_a_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Started in the background, pytest ignores Ctrl+C.

    keyboard, terminal = pty.openpty()
    own_terminal = {"start_new_session": True, "preexec_fn": as_from_a_terminal}
    with serving(COMPANION, tmp_path, stdin=terminal, **own_terminal) as server:
        assert "Press Enter" in server.banner and str(tmp_path) in server.banner
        table = Visitor().start_game(server.url)
        os.write(keyboard, b"\n")
        listed = read_until(server.stdout, "/rescue#")
        assert "Ann, Bob, Cy" in listed
        page, code = re.search(r"(http://\S+/rescue)#(\S+)", listed).groups()

        assert main(["recover", "--data", str(tmp_path), "--host", "127.0.0.1", "--port", "81"]) == 0
        assert f"http://127.0.0.1:81/rescue#{code}" in capsys.readouterr().out
        assert Visitor().post(page, code=code) == table

        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
    assert os.listdir(tmp_path) == [FILE_NAME]
    os.close(keyboard)
    os.close(terminal)


def test_only_this_machines_names_are_answered(tmp_path):
    with serving([*COMPANION, "serve"], tmp_path, "--allow-host", "Cards.example") as server:
        assert "companion recover" in server.banner
        for name in ("cards.example", f"{socket.gethostname().partition('.')[0]}.local"):
            assert "Mystery Hand" in Visitor().get(server.url, Host=name)
        with pytest.raises(HTTPError, match="400"):
            Visitor().get(server.url, Host="stranger.example")


def test_a_busy_port_and_an_unusable_folder_get_plain_messages(tmp_path):
    def complaint(*options):
        done = subprocess.run([*COMPANION, *LOOPBACK, *options], capture_output=True, text=True, timeout=60)
        assert done.returncode == 2 and "Traceback" not in done.stderr
        return done.stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint("--port", str(port), "--data", tmp_path)
    (tmp_path / "file").touch()
    assert "cannot be written" in complaint("--data", tmp_path / "file" / "games")
    assert "0 to 65535" in complaint("--port", "70000")


def adapters(monkeypatch, **addresses):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_wifi_address_comes_first_and_its_qr_code_scans(monkeypatch, capsys):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", en1=("fe80::1", 0, 2), wlan0="10.0.0.7")
    text = directions("0.0.0.0", 8052)
    assert re.findall(r"http://([\w.]+)", text) == ["10.0.0.7", "172.17.0.1", "localhost", "localhost"]
    rows = [row[2:] for row in text.splitlines() if "█" in row]
    pixels = np.array([[sign in lit for sign in row] for row in rows for lit in ("█▀", "█▄")])
    picture = np.kron(pixels, np.full((6, 6), 255)).astype(np.uint8)
    assert zxingcpp.read_barcode(picture).text == "http://10.0.0.7:8052"


def test_a_machine_on_no_network_says_so(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    assert "no network" in directions("0.0.0.0", 8052)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, committed elsewhere."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("companion", "templates", "printables"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *words], cwd=folder, check=True)
    return folder


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_game_outside_the_checkout(source, repository, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    pip, offline = [sys.executable, "-m", "pip", "-q"], ["--no-deps", "--no-index", "--no-build-isolation"]
    home = tmp_path / "home"
    venv.create(home, symlinks=True)
    # It borrows our packages. A folder named this way brings no editable install of the checkout with it.
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, "-w", tmp_path, repository], check=True)
        wanted = next(tmp_path.glob("*.whl"))
    subprocess.run(
        [home / "bin/python", *pip[1:], "install", "-I", "--no-compile", *offline, wanted], check=True
    )
    assert (packages / "companion/pocket/site/sw.js").is_file()

    with serving([home / "bin/companion"], tmp_path / "data", cwd=tmp_path) as server:
        visitor = Visitor()
        page = visitor.get(visitor.start_game(server.url))
        assert "Deck Head" in page
        assert "--accent" in visitor.get(server.url + re.search(r'href="(/static/[^"]+\.css)', page)[1])
    command = [home / "bin/companion", "print", "mystery-hand", "-o", "sheets.html"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "<svg" in (tmp_path / "sheets.html").read_text(encoding="utf-8")


@posix_only
def test_the_mac_starter_runs_from_anywhere_and_opens_the_browser(tmp_path):
    folder = tmp_path / "my games"
    folder.mkdir()
    starter = shutil.copy(ROOT / "Start on Mac.command", folder)
    (folder / "run.py").write_text("import sys; print(sys.version_info >= (3, 11), *sys.argv[1:])")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
    assert subprocess.check_output([starter], cwd=tmp_path, env=path, text=True) == "True serve --open\n"
    browser = {**os.environ, "BROWSER": "/bin/echo opened %s"}
    with serving(COMPANION, tmp_path / "data", "--open", env=browser) as server:
        assert read_until(server.stdout, "opened").split()[-1] == server.url


def test_an_old_python_is_told_so():
    code = "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path('run.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1 and "needs Python 3.11" in done.stderr


def test_packages_are_installed_only_when_something_changed(monkeypatch, tmp_path):
    installed = []
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "STAMP", tmp_path / "stamp")
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(
        run, "succeeds", lambda command, quietly=False: quietly or not installed.append(command[-1])
    )
    for project, testing in [
        ("a", False),
        ("a", False),
        ("a", True),
        ("a", True),
        ("a", False),
        ("b", False),
    ]:
        (tmp_path / "pyproject.toml").write_text(
            f"[project]\ndependencies = ['{project}']\noptional-dependencies.test = ['pytest']"
        )
        run.install_packages(testing)
    assert installed == ["a", "pytest", "b"]


@posix_only
def test_run_py_finds_the_app_with_no_pth_file_and_so_do_the_tests_it_starts(
    repository, tmp_path, monkeypatch
):
    checkout = shutil.copytree(repository, tmp_path / "Jürgen’s games")
    starter = [sys.executable, shutil.copy(ROOT / "run.py", checkout)]
    venv.create(checkout / ".venv", symlinks=True)
    # An editable install is all that could find the app here, and a .pth file in PYTHONPATH is not read.
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    digest = hashlib.sha256((checkout / "pyproject.toml").read_bytes()).hexdigest()
    (checkout / ".venv/installed.txt").write_text(f"{digest} test")
    assert b"companion" in subprocess.check_output([*starter, "--version"], cwd=tmp_path)
    (checkout / "test_child.py").write_text(
        "import subprocess, sys\n"
        "def test(): subprocess.run([sys.executable, '-P', '-m', 'companion', '--version'], check=True)"
    )
    # The tests' system packages are not to be installed from here.
    code = "import run; run.missing_parts = list; exit(run.main(['test', 'test_child.py']))"
    subprocess.run([sys.executable, "-c", code], cwd=checkout, check=True)


@pytest.mark.slow
def test_a_photo_and_its_picture_reach_no_temporary_file(tmp_path):
    no_temporary_files = f"import tempfile; tempfile.tempdir = {str(tmp_path / 'nowhere')!r}"
    command = [sys.executable, "-c", f"{no_temporary_files}; import companion.__main__"]
    with serving(command, tmp_path) as server:
        visitor = Visitor()
        token = re.search(r'name="csrf" value="([^"]+)"', visitor.get(f"{server.url}/import"))[1]
        photo = (FORMATS / "sheet-1.jpg").read_bytes().ljust(MAX_SENT, b"\0")
        sent = Request(f"{server.url}/photo", photo, {"X-CSRF-Token": token, "Content-Type": "image/jpeg"})
        assert json.load(visitor.opener.open(sent))["picture"]


@pytest.mark.slow(keep=1)
@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stop_amid_writes_leaves_every_game_in_the_one_file(tmp_path, name):
    started, under_way = [], threading.Semaphore(0)

    def start_games(url):
        with suppress(OSError, HTTPException):
            while True:
                started.append(Visitor().start_game(url).split("/")[-2])
                under_way.release()

    stop = getattr(signal, name)
    heeding = {"preexec_fn": lambda: signal.signal(stop, signal.SIG_DFL)}
    with serving(COMPANION, tmp_path, **heeding) as server, ThreadPoolExecutor() as phones:
        for _ in range(3):
            phones.submit(start_games, server.url)
        try:
            assert all(under_way.acquire(timeout=60) for _ in range(3))
            assert main(["recover", "--data", str(tmp_path)]) == 0
        finally:
            server.send_signal(stop)
        assert server.wait() == 0
    assert os.listdir(tmp_path) == [FILE_NAME]
    with closing(Store(tmp_path)) as store:
        assert {table.id for table in store.latest(1000)} >= set(started)


@posix_only
def test_under_nohup_a_hangup_stops_nothing(tmp_path):
    with serving(["nohup", *COMPANION], tmp_path) as server:
        server.send_signal(signal.SIGHUP)
        assert "/t/" in Visitor().start_game(server.url)


@posix_only
def test_a_user_who_may_not_install_is_given_the_command(monkeypatch, capsys):
    tried = []
    monkeypatch.setattr(run, "missing_parts", lambda: ["Chromium", "npm"])
    monkeypatch.setattr(run, "succeeds", lambda command, quietly=False: tried.append(command))
    monkeypatch.setattr(shutil, "which", lambda name: name == "dnf")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    run.install_system_parts()
    assert tried == [["sudo", "-n", "true"]]
    assert "\n  sudo dnf install -y chromium nodejs npm\n" in capsys.readouterr().out


@pytest.mark.parametrize(("arguments", "status"), [(["--quick"], 1), ([], 1), (["tests/log"], 0)])
def test_what_a_test_run_needs_and_that_a_failed_check_fails_it(arguments, status, monkeypatch, capsys):
    def pretend(command, **_):
        return subprocess.CompletedProcess(command, int("mypy" in command), "a wrong type", "")

    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(run, "missing_parts", lambda: ["Chromium", "Pango", "nginx"])
    monkeypatch.setattr(run, "install_packages", lambda testing: None)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(subprocess, "run", pretend)
    assert run.test(arguments) == status
    said = capsys.readouterr().out
    assert ("The tests need Chromium, Pango, nginx." in said) == (arguments != ["--quick"])
    assert ("mypy\na wrong type" in said) == bool(status)
