import subprocess
import sys

from ..support import ROOT
from .shared import isolated


def test_the_page_follows_the_real_dsh_and_repair_is_refused_while_it_holds_the_session(tmp_path, real_dsh):
    command = isolated(sys.executable, "-m", "tests.real.live_session", tmp_path)
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=400, check=False)
    assert (result.returncode, result.stdout.split()) == (0, ["followed", "refused", "repaired"]), result.stderr
