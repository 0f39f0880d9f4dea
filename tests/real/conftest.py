"""Tests against recorded DSH homes and the real DSH. They skip where those are absent, but never in CI."""

import os
import subprocess
from importlib.util import find_spec

import pytest

from .shared import SHARED, isolated


def _require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(autouse=True)
def _shared():
    _require(SHARED.is_dir(), "../shared")
    _require(find_spec("compression"), "Python 3.14, as the shared tools do")


@pytest.fixture
def real_dsh():
    _require(find_spec("deepseek_harness"), "deepseek-harness-sdk")
    _require(subprocess.run(isolated("true"), check=False).returncode == 0, "a network namespace of its own")
