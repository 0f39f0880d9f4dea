"""Temporary folders outlive neither their viewer nor the next start."""

import os
import subprocess
import sys
import zipfile

from ..support import ROOT, eventually, run_cli, simple_log


def test_the_next_start_removes_a_killed_viewers_zip_but_not_a_running_ones(home, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as bundle:
        bundle.writestr("session.v4.jsonl.zstd", b"".join(simple_log().chunks()))
    (scratch := tmp_path / "scratch").mkdir()
    (scratch / "dsh-chat-viewer-my-notes").mkdir()
    env = os.environ | {"TMPDIR": str(scratch)}

    def copies_after_a_start():
        assert run_cli("list", "--home", home, env=env).returncode == 0
        return len(list(scratch.rglob("*.zstd")))

    command = [sys.executable, ROOT / "server.py", tmp_path / "a.zip", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as server:
        try:
            server.stdout.readline()
            assert copies_after_a_start() == 1
        finally:
            server.kill()
    # On Windows, the process that was killed may be a launcher, whose child ends a moment later.
    eventually(lambda: copies_after_a_start() == 0)
    assert [path.name for path in scratch.iterdir()] == ["dsh-chat-viewer-my-notes"]
