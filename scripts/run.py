"""Serve or test Heldout from a checkout, with nothing installed but Python.

python3 scripts/run.py serve [options of heldout serve]
python3 scripts/run.py test [options of pytest]
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def install(project: str) -> None:
    """Once for each state of the two files that list what is needed."""
    listed = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "requirements.txt").read_bytes()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(listed + project.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing into .venv. This takes a minute, the first time only.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if subprocess.call(
        [*pip, "install", "--no-compile", "-r", "requirements.txt", "-e", project], cwd=ROOT
    ):
        sys.exit("The installation failed; pip gives the reason above.")
    stamp.touch()


def install_browser() -> None:
    if os.environ.get("HELDOUT_BROWSER") or any(map(shutil.which, BROWSERS)):
        return
    if subprocess.call([str(PROGRAMS / "playwright"), "install", "chromium"]):
        sys.exit("The tests need Chromium. Put it on PATH, or set HELDOUT_BROWSER to its program.")


def become(program: str, *arguments: str) -> None:
    """In this process's place, so that whoever stops it stops the server too."""
    command = [str(PROGRAMS / program), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main() -> None:
    if sys.version_info < (3, 15):  # noqa: UP036 - an older Python must get this far
        sys.exit(f"Heldout needs Python 3.15, and this is {sys.version.split()[0]}.")
    match sys.argv[1:]:
        case ["serve", *options]:
            install(".")
            become("heldout", "serve", *options)
        case ["test", *options]:
            install(".[dev]")
            install_browser()
            os.chdir(ROOT)
            become(
                "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup", *options
            )
        case ["install"]:
            install(".[dev]")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
