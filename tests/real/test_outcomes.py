"""How commands ended, against what the real DSH logs of them."""

import subprocess
import sys

from lib.dsh import Home

from ..support import ROOT
from .shared import isolated


def cards_of_a_real_run(scratch, profile):
    command = isolated(sys.executable, "-m", "tests.real.run_commands", scratch, profile)
    subprocess.run(command, cwd=ROOT, capture_output=True, timeout=300, check=True)
    return [card for _, cards in Home(scratch / "home").session("commands").transcript(calls=True) for card in cards]


def test_moved_spilled_and_typed_commands(tmp_path, real_dsh):
    fine, moved_and_failed, moved, spilled, _, _, typed, exited = cards_of_a_real_run(tmp_path, "sdk")
    outcomes = [(card.failed, card.exit_code) for card in (fine, moved_and_failed, moved, spilled, typed, exited)]
    assert outcomes == [(False, 0), (True, 4), (False, 0), (True, 1), (False, None), (True, 5)]
    assert moved_and_failed.shell.background_job
    assert moved_and_failed.shell.exit_code is None
    assert spilled.output.endswith("to search within it.)")
    assert spilled.shell.exit_code == 1
    assert (typed.summary, "typed" in typed.shell.stdout) == ("echo typed", True)


def test_commands_that_outlast_or_end_the_persistent_shell(tmp_path, real_dsh):
    cards = cards_of_a_real_run(tmp_path, "sdk-minimal")
    assert [(card.failed, card.exit_code, card.shell.timeout_ms, card.shell.signal) for card in cards] == [
        (False, 0, None, None),
        (True, None, 3000, None),
        (True, 3, None, None),
        (True, None, None, "SIGKILL"),
        (True, 1, None, None),
    ]
