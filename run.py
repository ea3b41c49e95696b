#!/usr/bin/env python3
"""Set everything up in .venv, then run the app or its tests.

    python3 run.py [options]             start the app
    python3 run.py COMMAND [options]     serve, print, deduce, advise, scan, pocket, recover or restore
    python3 run.py test                  run the linters, the type checkers and every test
    python3 run.py test --quick          the same, but for browser tests, PDF tests and long sweeps
    python3 run.py test ARGUMENTS        run pytest alone, with these arguments

This file needs only the standard library, and keeps to syntax that an old Python 3 can read.
"""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"This app needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
        "Install a newer one (https://www.python.org/downloads/) and run this file with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
PARTS = ("Chromium", "Pango", "a font", "npm", "git", "nginx")
QUICK_PARTS = ("npm", "git")
# For each package manager, its command and then its packages for each of PARTS.
MANAGERS = {
    "apt-get": ("install -y --no-install-recommends", "chromium",
                "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0", "fontconfig fonts-dejavu-core",
                "nodejs npm", "git", "nginx-light openssl"),
    "dnf": ("install -y", "chromium", "pango", "fontconfig dejavu-sans-fonts", "nodejs npm", "git",
            "nginx openssl"),
    "pacman": ("-S --needed --noconfirm", "chromium", "pango", "fontconfig ttf-dejavu", "nodejs npm", "git",
            "nginx openssl"),
    "zypper": ("install -y", "chromium", "libpango-1_0-0", "fontconfig dejavu-fonts", "npm-default", "git",
            "nginx openssl"),
    "apk": ("add", "chromium", "pango", "fontconfig font-dejavu", "nodejs npm", "git",
            "nginx openssl"),
    "brew": ("install", "google-chrome", "pango", "fontconfig", "node", "git", "nginx"),
    "winget": ("install", "Google.Chrome", "MSYS2.MSYS2", "", "OpenJS.NodeJS.LTS", "Git.Git",
               "nginxinc.nginx"),
}  # fmt: skip


def succeeds(command: list[str | Path], quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quietly).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    print("Making a private Python environment in .venv")
    made = subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], capture_output=True, text=True)
    if made.returncode == 0:
        return
    said = (made.stdout + made.stderr).strip()
    if "ensurepip" in said or "No module named venv" in said:
        package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
        sys.exit(f"This Python lacks its venv module. On Debian or Ubuntu:\n  sudo apt-get install {package}")
    sys.exit(f"{VENV} could not be made. Is this folder writable?\n{said}")


def install_packages(testing: bool) -> None:
    """Installs what the app needs, and not the app. Nothing is done while the stamp matches."""
    import tomllib

    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    digest = hashlib.sha256(project.encode()).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if digest in stamp and (not testing or "test" in stamp):
        return
    if sysconfig.get_platform() in ("win-arm64", "win32"):
        sys.exit(
            "The package python-sat is built only for x64 Python, which Windows on Arm runs too.\n"
            'Get "Windows installer (64-bit)" from https://www.python.org/downloads/windows/ and use that.'
        )
    if not succeeds([PYTHON, "-m", "pip", "--version"], quietly=True):
        make_venv()
    print("Installing the app's packages. This takes a minute or two, the first time only.")
    needs = tomllib.loads(project)["project"]
    wanted = needs["dependencies"] + (needs["optional-dependencies"]["test"] if testing else [])
    if not succeeds([PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", *wanted]):
        sys.exit("The packages could not be installed; pip says why above. This step needs the internet.")
    STAMP.write_text(digest + " test" * testing)


def put_app_on_path() -> None:
    """Lets every Python that is started from here on import the app.

    An editable install would not do: it rests on a .pth file, which Python skips in an iCloud folder, and
    before 3.12.4 misreads on Windows if the path is not ASCII.
    """
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), os.environ.get("PYTHONPATH"))))


def has_font() -> bool:
    if sys.platform in ("darwin", "win32"):
        return True
    return bool(shutil.which("fc-list") and subprocess.run(["fc-list"], capture_output=True).stdout)


def missing_parts() -> list[str]:
    found = (
        any(map(shutil.which, (os.environ.get("CHROMIUM", ""), *BROWSERS))),
        any(map(find_library, ("pangoft2-1.0", "libpangoft2-1.0-0", "/opt/homebrew/lib/libpangoft2-1.0"))),
        has_font(),
        shutil.which("npm") and shutil.which("node"),
        shutil.which("git"),
        shutil.which("nginx", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/sbin")
        and shutil.which("openssl"),
    )
    return [part for part, present in zip(PARTS, found, strict=True) if not present]


def install_commands(manager: str, parts: list[str]) -> list[list[str]]:
    """The commands with which a package manager installs these of PARTS."""
    verb, *packages = MANAGERS[manager]
    names = [name for part in parts for name in packages[PARTS.index(part)].split()]
    commands = [[manager, *verb.split(), *names]]
    if manager == "apt-get":
        commands.insert(0, [manager, "update"])
    if manager == "winget" and "Pango" in parts:
        commands.append([r"C:\msys64\usr\bin\pacman", "-S", "mingw-w64-ucrt-x86_64-pango"])
    return commands


def install_system_parts(needed: tuple[str, ...] = PARTS) -> None:
    """Installs what the tests need and the system lacks. If that takes a password, it prints the command."""
    parts = [part for part in missing_parts() if part in needed]
    if not parts:
        return
    print(f"The tests need {', '.join(parts)}.")
    manager = next(filter(shutil.which, MANAGERS), None)
    if manager is None:
        print("Install what is missing with this system's package manager. Until then, some tests will fail.")
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    sudo = [] if is_root or manager in ("brew", "winget") else ["sudo"]
    commands = [[*sudo, *command] for command in install_commands(manager, parts)]
    if manager != "winget" and (not sudo or succeeds(["sudo", "-n", "true"], quietly=True)):
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
        for command in commands:
            print(f"Running: {shlex.join(command)}")
            succeeds([*command])
        if set(parts).isdisjoint(missing_parts()):
            return
    print("Some tests will fail until you run:", *(" ".join(command) for command in commands), sep="\n  ")


def failed_checks() -> list[str]:
    """Runs the linters and the type checkers, and returns the command and the output of each that fails."""
    npm = shutil.which("npm") or "npm"
    in_python = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"])
    commands = [[str(PYTHON), "-m", *check] for check in in_python]
    installed = ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        commands.append([npm, "ci", "--no-audit", "--no-fund", "--silent"])
    failures = []
    for command in (*commands, [npm, "run", "--silent", "check"]):
        try:
            done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
        except OSError as error:
            done = subprocess.CompletedProcess(command, 1, "", str(error))
        if done.returncode:
            failures.append(f"Failed: {shlex.join(command)}\n{done.stdout}{done.stderr}")
    return failures


def test(arguments: list[str]) -> int:
    """Runs pytest and returns its status. Unless it is given tests to run, the checks run beside it."""
    quick = "--quick" in arguments
    install_system_parts(QUICK_PARTS if quick else PARTS)
    install_packages(testing=True)
    # The tests start the app dozens of times, and without bytecode each start compiles all of it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    pytest = [str(PYTHON), "-m", "pytest", *arguments]
    if arguments not in ([], ["--quick"]):
        return subprocess.run(pytest, cwd=ROOT).returncode
    # Browser tests often wait, so one more worker than there are cores keeps the cores busy.
    workers = min(4, (os.cpu_count() or 1) + (not quick))
    pytest += [f"--numprocesses={workers}", "--dist=loadfile", "--no-loadscope-reorder"]
    with ThreadPoolExecutor() as side_by_side:
        checks = side_by_side.submit(failed_checks)
        status = subprocess.run(pytest, cwd=ROOT).returncode
    print("\n".join(checks.result()) or "The linters and the type checkers passed.")
    return status or int(bool(checks.result()))


def own_command() -> str:
    """The command that runs this file, for the app's messages to quote."""
    name = "py" if os.name == "nt" and shutil.which("py") else Path(sys.executable).stem
    words = [name if shutil.which(name) else sys.executable, sys.argv[0]]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def main(arguments: list[str]) -> int:
    put_app_on_path()
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments in (["-h"], ["--help"]):
        print(__doc__.rpartition("\n\n")[0])
        return 0
    # What set-up prints must not mix with a command's own output, which may be JSON.
    output = os.dup(1)
    os.dup2(2, 1)
    install_packages(testing=False)
    os.dup2(output, 1)
    os.environ["COMPANION_COMMAND"] = own_command()
    command = [str(PYTHON), "-P", "-m", "companion", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the app too. Interrupted here, we would kill it before it had closed the saved games.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
