"""What the released version promised still holds: its fields, flags and Python names, its backups and its cache."""

import subprocess
import sys

from ..support import ROOT
from .shared import SHARED


def test_nothing_that_was_released_is_broken():
    command = [sys.executable, SHARED / "tools" / "released.py"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
