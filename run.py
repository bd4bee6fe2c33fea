"""Sets Kibitz up in .venv and runs it. Needs nothing but Python 3.11 or newer.

python run.py demo [options]    open the demo
python run.py test [options]    run the tests; the options go to pytest
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Chrome's installers for macOS and Windows leave it off PATH.
BROWSER_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
    os.path.expandvars(r"%LocalAppData%\Google\Chrome\Application\chrome.exe"),
)
BROWSER_DOWNLOAD_SECONDS = 600


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def make_venv() -> None:
    if PYTHON.exists():
        return
    say(f"Making {VENV}")
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        # Debian without python3-venv leaves a Python that has no pip, which would pass for done.
        PYTHON.unlink(missing_ok=True)
        sys.exit("Could not make a virtual environment; the reason is above.")


def install(extra: str = "") -> None:
    """Install the checkout, unless that was done already: later runs need no network."""
    make_venv()
    stamp = VENV / f"installed-{extra or 'kibitz'}"
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    say("Installing Kibitz and what it needs. This takes a minute or two, once.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit("The installation failed; pip's reason is above.")
    stamp.write_text(wanted)


def provide_browser() -> None:
    """Point the tests at an installed Chromium or Chrome, or else fetch Playwright's."""
    installed = filter(None, map(shutil.which, BROWSER_NAMES + BROWSER_PLACES))
    if browser := os.environ.get("KIBITZ_BROWSER") or next(installed, None):
        os.environ["KIBITZ_BROWSER"] = browser
        return
    say("No Chromium or Chrome found, so asking Playwright for its own.")
    download = [str(PYTHON), "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        subprocess.run(download, check=True, timeout=BROWSER_DOWNLOAD_SECONDS)
    except subprocess.SubprocessError:
        say("That failed, so the browser tests will be skipped. KIBITZ_BROWSER can name one.")


def run_to_its_end(command: list[str], folder: Path | None = None) -> int:
    process = subprocess.Popen(command, cwd=folder)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # Ctrl+C reaches the child too, which shuts down in its own way.


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Kibitz needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    job, options = arguments[:1], arguments[1:]
    if job == ["demo"]:
        install()
        command = [str(PROGRAMS / "kibitz"), "demo", *options]
        if os.name == "posix":
            os.execv(command[0], command)  # So that stopping this process stops the demo.
        return run_to_its_end(command)
    if job == ["test"]:
        install("dev")
        provide_browser()
        return run_to_its_end([str(PYTHON), "-m", "pytest", *options], ROOT)
    say(__doc__ or "")
    return 0 if job in (["-h"], ["--help"]) else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
