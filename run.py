"""Run a command in this checkout's own environment, which is set up on first use.

python run.py semanno annotate examples/
python run.py pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EXTRAS_OF_COMMAND = {"semanno": "", "python": "", "pip": "", "pytest": "[test]"}


def install(extras: str) -> None:
    """Once, and again when pyproject.toml has changed."""
    stamp = ENVIRONMENT / f"installed{extras}"
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing semanno into {ENVIRONMENT} …", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PROGRAMS / "python", "-m", "pip", "install", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--editable", f"{ROOT}{extras}"], stdout=sys.stderr).returncode:
        sys.exit("The installation failed; pip gives the reason above.")
    stamp.write_text(digest)


def main(command: str, *arguments: str) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"semanno needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
    install(EXTRAS_OF_COMMAND.get(command, "[dev]"))
    program = shutil.which(command, path=PROGRAMS)
    if program is None:
        sys.exit(f"There is no command {command!r}. Did you mean: python run.py semanno {command}")
    if os.name != "nt":
        os.execv(program, [program, *arguments])
    return subprocess.run([program, *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
