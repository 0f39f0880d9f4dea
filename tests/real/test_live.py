import subprocess
import sys

from ..support import ROOT
from .shared import isolated


def test_the_page_sees_the_real_dsh_work_wait_and_finish_and_repair_is_refused_meanwhile(tmp_path, real_dsh):
    command = isolated(sys.executable, "-m", "tests.real.live_session", tmp_path)
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=400, check=False)
    stages = ["followed", "waited", "finished", "refused", "repaired"]
    assert (result.returncode, result.stdout.split()) == (0, stages), result.stderr
