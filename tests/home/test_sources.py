"""What --home takes besides a home."""

import zipfile

import pytest

from lib.demo.builder import LogBuilder, store_image
from lib.demo.report import bar_chart
from lib.dsh import Home, NotAHomeError

from ..support import fingerprint, run_cli, simple_log

PNG = bar_chart((9,))


@pytest.mark.parametrize("levels", range(4), ids=["log", "session", "project", "sessions"])
def test_any_level_of_a_home_opens_with_its_attachments(home, levels):
    image = store_image(home, PNG, "a.png")["attachment"]["attachmentId"]
    path = simple_log().write(home)
    viewer = Home([path, *path.parents][levels])
    assert ([chat.id for chat in viewer.chats()], viewer.attachment(image).data) == (["s"], PNG)


@pytest.mark.parametrize(("name", "compressed"), [("sent.txt", True), ("sent.zstd", False), ("日志", False)])
def test_a_single_log_may_have_any_name(tmp_path, name, compressed):
    (tmp_path / name).write_bytes(b"".join(simple_log().chunks(compressed=compressed)))
    assert len(Home(tmp_path / name).session("s").questions()) == 3


def text_of(log):
    return b"".join(log.chunks(compressed=False))


def test_an_export_zip_is_read_without_trusting_its_paths(tmp_path):
    image = store_image(tmp_path / "elsewhere", PNG, "a.png")["attachment"]["attachmentId"]
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("session.v4.jsonl", text_of(simple_log()))
        bundle.writestr(
            "../../subagents/c/session.v4.jsonl", text_of(LogBuilder("c", parentSession="s", origin="subagent"))
        )
        bundle.writestr(f"media/{image}.png", PNG)
        bundle.writestr("../escaped.txt", "x")
    before = fingerprint(tmp_path)
    with Home(tmp_path / "export.zip") as viewer:
        assert {chat.id: chat.parent for chat in viewer.chats()} == {"s": None, "c": "s"}
        assert viewer.attachment(image).data == PNG
    assert fingerprint(tmp_path) == before
    assert run_cli("repair", "s", "--home", tmp_path / "export.zip").returncode == 2


def test_a_zip_that_expands_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("session.jsonl", bytes(100_000_000))
    with pytest.raises(NotAHomeError, match="would unpack to"):
        Home(tmp_path / "bomb.zip")


def test_anything_else_says_what_was_expected(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as bundle:
        bundle.writestr("a.txt", "x")
    for name in "notes.txt", "other.zip":
        result = run_cli("--no-open", "--home", tmp_path / name)
        assert (result.returncode, "Expected a DSH home" in result.stderr) == (2, True)
