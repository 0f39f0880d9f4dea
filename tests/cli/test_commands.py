import json
import subprocess
import sys

import pytest

from lib import __version__
from lib.cli.terminal import width
from lib.demo.builder import LogBuilder

from ..faults import mislabelled_log
from ..support import ROOT, fingerprint, run_cli, simple_log


@pytest.fixture
def cli(home):
    LogBuilder("session-abc1", time=1_700_000_000_000).title("Old \x1b[31mred\x9b").exchange("缓存", "a\x07b").write(
        home
    )
    LogBuilder("session-abd2", time=1_790_000_000_000).title("中文标题").exchange("q", "newest").write(home)
    LogBuilder("f00", cwd="/else", time=1_750_000_000_000).title("Elsewhere").exchange("q", "a").write(home)
    return lambda *arguments, **options: run_cli(*arguments, "--home", home, **options)


def test_list_is_newest_first_by_workspace_with_aligned_columns(cli):
    lines = cli("list").stdout.splitlines()
    assert [line.split()[0] for line in lines if line] == ["/code/app", "session-abd2", "session-abc1", "/else", "f00"]
    assert len({width(line[: line.index(" q")]) for line in lines if " q" in line}) == 1
    assert [chat["id"] for chat in json.loads(cli("list", "--json", "--limit", 2).stdout)["chats"]] == [
        "session-abd2",
        "f00",
    ]
    assert "session" not in cli("list", "--workspace", "ELSE").stdout


@pytest.mark.parametrize("command", [["list"], ["list", "--json"], ["search", "b"], ["export", "ab"]], ids=" ".join)
def test_control_characters_never_reach_the_terminal(cli, command):
    result = cli(*command)
    assert "abc1" in result.stdout + result.stderr
    assert not {"\x1b", "\x07", "\x9b"} & set(result.stdout + result.stderr)


def test_search_prints_the_session_a_snippet_and_the_address(cli):
    found = cli("search", "缓")
    assert found.returncode == 0
    assert "缓存\n  http://127.0.0.1:8766/#/session-abc1/3?m=" in found.stdout
    assert [
        cli("search", *words).returncode for words in (["nowhere"], ["缓", "--scope", "a"], ["缓", "--scope", "tools"])
    ] == [1] * 3


def test_an_id_may_be_any_unique_prefix(cli):
    assert ["newest" in cli("export", prefix).stdout for prefix in ("abd", "session-abd")] == [True, True]
    ambiguous = cli("export", "ab")
    assert (ambiguous.returncode, ambiguous.stderr.count("session-ab")) == (1, 2)
    assert (
        cli("export", "zzz").returncode,
        cli("export").returncode,
        cli("export", "abd", "--seq", 99).returncode,
    ) == (1, 2, 1)


def test_export_names_a_file_by_its_title_and_never_writes_into_the_home(cli, home, tmp_path):
    before = fingerprint(home)
    assert cli("export", "abd", "-o", ".", cwd=home).returncode == 2
    for _ in range(2):
        cli("export", "abd", "-o", f"{tmp_path / 'out'}/")
    cli("export", "abd", "-o", tmp_path / "a.json")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["中文标题 (2).md", "中文标题.md"]
    assert json.loads((tmp_path / "a.json").read_bytes())["turns"][0]["answer"] == "newest"
    assert fingerprint(home) == before


def test_check_and_repair(cli, home):
    assert cli("check").returncode == 0
    mislabelled_log(simple_log("bad")).write(home)
    checked = cli("check", "--json")
    kinds = {
        s["id"]: [f["kind"] for f in s["findings"]] for s in json.loads(checked.stdout)["sessions"] if s["findings"]
    }
    assert (checked.returncode, kinds) == (1, {"bad": ["id_mismatch"]})
    assert "Would repair id_mismatch" in cli("repair", "bad", "--dry-run").stdout
    repaired = cli("repair", "--all")
    assert (repaired.returncode, ".bak-repair" in repaired.stdout, cli("check", "bad").returncode) == (0, True, 0)
    assert [cli("repair", "bad", "--undo").returncode for _ in range(2)] == [0, 1]


def test_a_closed_pipe_ends_quietly(home):
    LogBuilder("s").exchange("q", "long " * 60_000).write(home)
    command = [sys.executable, str(ROOT / "server.py"), "export", "s", "--home", str(home)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_does_not_make_a_damaged_home_healthy(home, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    mislabelled_log(simple_log()).write(home)
    command = [sys.executable, str(ROOT / "server.py"), "check", "--home", str(home)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_version_help_demo_and_the_default_home(home, monkeypatch):
    assert __version__ in run_cli("--version").stdout
    assert "examples:" in run_cli("search", "--help").stdout
    assert "no findings" in run_cli("check", "--demo").stdout
    missing = run_cli("list")
    assert (missing.returncode, "no-home" in missing.stderr, "--demo" in missing.stderr) == (2, True, True)
    simple_log("mine").write(home)
    monkeypatch.setenv("DSH_HOME", str(home))
    assert "mine" in run_cli("list").stdout
