"""Run the tests in a venv of their own, which is made on first use.

python scripts/test.py [pytest arguments, with paths from the project's root]
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - checked before an older Python fails to import tomllib
    sys.exit("The tests need Python 3.11 or later.")

import tomllib

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / f".venv-test-{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"
"""The record of what the venv holds. It is written last, so a venv whose set-up was cut short has none."""


def requirements() -> list[str]:
    """The test packages from pyproject.toml. `pip install --group` would need a newer pip than Python 3.11 brings."""
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    runs_real_dsh = sys.platform == "linux" and (ROOT.parent / "shared").is_dir()
    return [*groups["test"], *(groups["dsh"] if runs_real_dsh else [])]


def prepare_venv() -> None:
    packages = requirements()
    wanted = "\n".join([sys.version, sys.base_prefix, *packages])
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_text("utf-8") == wanted:
        return
    print(f"Installing the test tools into {VENV}", file=sys.stderr)
    if Path(sys.prefix) != VENV:
        shutil.rmtree(VENV, ignore_errors=True)
        if subprocess.call([sys.executable, "-m", "venv", VENV]):
            sys.exit("Could not make a venv. On Debian and Ubuntu, install python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages]):
        sys.exit("Could not install the test tools. Check the network and try again.")
    INSTALLED.write_text(wanted, "utf-8")


def with_default_workers(arguments: list[str]) -> list[str]:
    """The arguments with parallel workers added, unless they would swallow the output of -s or the debugger's prompt.

    A later -n overrides ours.
    """
    serial = {"-s", "--capture=no", "--pdb", "--trace", "no:xdist", "-pno:xdist"}
    return arguments if serial.intersection(arguments) else ["-n", "auto", "--dist", "worksteal", *arguments]


def main() -> int:
    prepare_venv()
    return subprocess.call([PYTHON, "-m", "pytest", *with_default_workers(sys.argv[1:])], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
