import json
import subprocess
import sys

import pytest

from lib.dsh import Home

from ..support import fingerprint, run_cli
from .shared import SHARED, isolated, truth, writable_copy

CASES = truth("damaged")


@pytest.mark.parametrize("case", CASES)
def test_each_case_is_shown_diagnosed_and_repaired_or_left_alone(case, tmp_path, real_dsh):
    expected, home = CASES[case], writable_copy(SHARED / "damaged" / case / "home", tmp_path / "home")
    sid, before = expected["session"], fingerprint(home)
    listing = Home(home).session(sid).question_list()
    is_damage = bool(expected["findings"]) and case not in ("newer_version", "v0_unknown_event")
    assert (len(listing.questions), listing.chat.damaged) == (3, is_damage)
    assert {notice.kind for notice in listing.notices} == set(expected["findings"])
    (health,) = json.loads(run_cli("check", sid, "--json", "--home", home).stdout)["sessions"]
    assert sorted(finding["kind"] for finding in health["findings"]) == sorted(expected["findings"])
    assert health["repairable"] == expected["repairable"]
    assert any(f["effect"] == "refuses" for f in health["findings"]) == expected["dsh_before"].startswith("refuses")
    status = run_cli("repair", sid, "--home", home).returncode
    if not expected["repairable"]:
        assert (status, fingerprint(home)) == (int(bool(expected["findings"])), before)
        return
    command = isolated(sys.executable, SHARED / "tools" / "dsh_accepts.py", home, sid)
    verdict = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (status, verdict.returncode) == (0, 0 if expected["format"] == 4 else 3), verdict.stdout + verdict.stderr
