"""`check`, `repair --for-upgrade` and `salvage` against the real DSH."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lib.dsh import Home
from lib.health import check_all, repair, salvage
from lib.log.codec import zstd

from ..newer_logs import active
from ..support import age, run_cli
from .shared import CORPORA, SHARED, isolated, truth, writable_copy

TOOLS = SHARED / "tools" / "dsh_loads"
SAMPLE = 170


def verdicts(*homes, turn=False):
    command = isolated(sys.executable, TOOLS / "dsh_loads.py", "--json", *["--turn"] * turn, *homes)
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode < 2, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def failures(*homes):
    found = verdicts(*homes, turn=True)
    assert len(found) >= len(homes)
    return [verdict for verdict in found if verdict["outcome"] != "loads"]


def is_condemned(home):
    (health,) = check_all(Home(home))
    return any(finding.effect == "refuses" for finding in health.findings)


@pytest.fixture(scope="session", autouse=True)
def _one_unpacking_at_a_time(tmp_path_factory):
    """DSH is unpacked on first use, which two workers must not do at once."""
    if TOOLS.is_dir() and sys.platform == "linux":
        lock = tmp_path_factory.getbasetemp().parent / "dsh-loads.lock"
        unpack = "from dsh_loads import CACHE; from runtime import entry_point; entry_point(CACHE)"
        subprocess.run(["flock", lock, sys.executable, "-B", "-c", unpack], cwd=TOOLS, check=False)


@pytest.mark.parametrize(("corpus", "least"), [("v4", 0.97), ("v3", 0.97), ("v0-web", 0.90)])
def test_check_agrees_with_dsh_on_edited_logs(real_dsh, tmp_path, corpus, least):
    options = ["--out", tmp_path, "--count", str(SAMPLE), "--seed", "7"]
    subprocess.run([sys.executable, TOOLS / "variants.py", SHARED / "corpus" / corpus / "home", *options], check=True)
    pairs = [(each["outcome"] == "refuses", is_condemned(each["home"])) for each in verdicts(*tmp_path.glob("[0-9]*"))]
    assert (len(pairs), pairs.count((False, True))) == (SAMPLE, 0)
    assert sum(dsh == ours for dsh, ours in pairs) >= least * SAMPLE


@pytest.mark.parametrize("corpus", CORPORA)
def test_no_recorded_log_has_a_finding(corpus):
    assert [health for health in check_all(Home(SHARED / "corpus" / corpus / "home")) if health.findings] == []


def test_each_case_from_a_users_report_is_refused():
    cases = sorted((SHARED / "cases").glob("check-*"))
    assert [is_condemned(case) for case in cases] == [True] * 7


def test_dsh_continues_old_logs_once_they_are_made_fit(real_dsh, tmp_path):
    home = writable_copy(SHARED / "corpus" / "v0-web" / "home", tmp_path / "recorded")
    plugin = writable_copy(SHARED / "damaged" / "v0_unknown_event" / "home", tmp_path / "plugin")
    assert [run_cli("repair", "--for-upgrade", "--home", each).returncode for each in (home, plugin)] == [0, 0]
    assert failures(home, plugin) == []


def test_dsh_continues_every_repaired_sample(real_dsh, tmp_path):
    cases = [case for case, expected in truth("damaged").items() if expected["repairable"]]
    homes = [writable_copy(SHARED / "damaged" / case / "home", tmp_path / case) for case in cases]
    for home in homes:
        repair(Home(home).session(Home(home).chats()[0].id).path)
    assert failures(*homes) == []


def frames_of(data):
    frames = []
    while data:
        frames.append(data[: zstd.get_frame_size(data)])
        data = data[len(frames[-1]) :]
    return frames


DAMAGE = {
    "gap": lambda frames, at: frames[:at] + frames[at + 1 :],
    "repeat": lambda frames, at: frames[: at + 1] + frames[at:],
    "checksum": lambda frames, at: [*frames[:at], frames[at][:-4] + b"oops", *frames[at + 1 :]],
}


@pytest.mark.parametrize("corpus", ["v4", "v3", "v0-web"])
def test_dsh_continues_every_salvaged_sample(real_dsh, tmp_path, corpus):
    recorded = Home(SHARED / "corpus" / corpus / "home")
    recorded.read_all()
    longest = sorted(recorded.chats(), key=lambda chat: (-chat.question_count, chat.id))[:4]
    homes = []
    for chat in longest:
        log = Path(recorded.session(chat.id).path)
        frames = frames_of(log.read_bytes())
        for name, damage in DAMAGE.items():
            homes.append(tmp_path / f"{chat.id}-{name}")
            copy = homes[-1].joinpath(*log.parts[-4:])
            copy.parent.mkdir(parents=True)
            copy.write_bytes(b"".join(damage(frames, len(frames) // 2)))
            salvage(str(age(copy)))
            shutil.rmtree(copy.parent)
    if (recorded.path / "attachments").is_dir():
        writable_copy(recorded.path / "attachments", homes[0] / "attachments")
    assert failures(*homes) == []


def test_dsh_continues_a_salvaged_log_whose_system_prompt_in_sections_was_lost(real_dsh, tmp_path):
    recorded = Home(SHARED / "corpus" / "v4" / "home")
    recorded.read_all()
    chat = max(recorded.chats(), key=lambda each: (each.question_count, each.id))
    log = Path(recorded.session(chat.id).path)
    header, *rows = map(json.loads, zstd.decompress(log.read_bytes()).splitlines())
    first = next(row for row in rows if row["type"] == "system/message")
    first["data"]["message"]["source"]["sections"] = [active("part:0", 0, 0)]
    rows.remove(next(row for row in rows if row["type"] == "assistant/message"))
    copy = tmp_path.joinpath(*log.parts[-4:])
    copy.parent.mkdir(parents=True)
    copy.write_bytes(b"".join(zstd.compress(f"{json.dumps(row)}\n".encode()) for row in (header, *rows)))
    salvaged = Path(salvage(str(age(copy))).path)
    shutil.rmtree(copy.parent)
    assert b'"sections":[]' in zstd.decompress(salvaged.read_bytes())
    assert failures(tmp_path) == []
