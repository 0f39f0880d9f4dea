"""The skill, from its installation to what the real DSH's model is told, under DSH's default sandbox."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from lib.demo.builder import LogBuilder
from lib.dsh import Home

from ..activity.test_recall import FIX
from ..support import ROOT, fingerprint, run_cli
from .shared import isolated


@pytest.fixture
def scratch():
    """A folder outside /tmp, which the sandbox replaces by an empty one."""
    if not shutil.which("bwrap") or subprocess.run(["bwrap", "--ro-bind", "/", "/", "true"], check=False).returncode:
        pytest.skip("needs bubblewrap, with which DSH confines commands")
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        yield Path(folder)


def test_dsh_recalls_an_earlier_session_with_a_cache_that_it_cannot_write(scratch, real_dsh):
    home, cache = scratch / "home", scratch / "cache"
    LogBuilder("login").exchange("The login test is flaky.", FIX).write(home)
    environment = {name: value for name, value in os.environ.items() if name != "DSH_AGENTS_HOME"} | {
        "HOME": str(scratch)
    }
    assert run_cli("skill", "--install", "--home", home, "--cache-dir", cache, env=environment).returncode == 0
    LogBuilder("newer", time=1_795_000_000_000).exchange("Login is flaky again.", "Not indexed yet.").write(home)
    before = fingerprint(cache)

    command = isolated(sys.executable, "-m", "tests.real.use_skill", scratch)
    subprocess.run(command, cwd=ROOT, capture_output=True, timeout=300, check=True)

    with Home(home) as viewer:
        loaded, touched, recalled, more, handoff = viewer.session("asking").transcript(calls=True)[0][1]
    assert "Earlier sessions" in loaded.output
    assert "Read-only file system" in touched.output
    assert [card.exit_code for card in (recalled, more, handoff)] == [0, 0, 0]
    assert all(FIX in card.output for card in (recalled, more, handoff))
    assert "Not indexed yet." in recalled.output
    assert "How did we fix" not in recalled.output
    assert fingerprint(cache) == before
