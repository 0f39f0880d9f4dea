"""Exports that leak nothing and lack nothing."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest

from lib.cli.output import write_file
from lib.common import spool
from lib.common.values import dump_json
from lib.demo.builder import LogBuilder, Tool

from ..redact.test_redactor import BEGIN, BODY, END, KEY
from ..support import BUSY, ROOT, run_cli, simple_log

PRIVATE = [KEY, KEY[:14], BODY[0], BODY[1], "xiaoming", "pa55\\", "li@example.org"]


def leaky_log():
    log = LogBuilder("s", cwd="/home/xiaoming/app")
    log.ask(f"{'很长' * 88}用这个密钥{KEY}").title(f"试试{KEY[:20]}")
    pem = "\n".join([BEGIN, *BODY, END, ""])
    log.reply(
        "",
        f"The key is {KEY}.",
        [
            Tool("write", {"file_path": "li@example.org/id.pem", "content": pem}, "Created file", meta={"diffs": []}),
            Tool("bash", {"command": "ls -l /home/xiaoming"}, "-rw- xiaoming 9fa88f2c0de1b7a34d5e6f708192a3b4c5d6e7f8"),
            Tool("mcp__db__open", json.dumps({"password": 'pa55\\"字', "note": f"是{KEY}"}), meta={"used": KEY}),
        ],
    )
    return log.reply("Sent to li@example.org.").end()


def export(viewer, **query):
    reply = viewer.ask("chats", "s", "export", **query)
    assert reply.status == 200, reply.body
    return unquote(reply.headers["Content-Disposition"]) + "\n" + reply.body.decode()


@pytest.mark.parametrize("seq", [{}, {"seq": 2}])
@pytest.mark.parametrize("form", ["md", "html", "json"])
def test_no_format_holds_a_secret_once_it_is_redacted(home, serve, form, seq):
    leaky_log().write(home)
    viewer = serve(home)
    whole, masked = (export(viewer, format=form, tools=1, reasoning=1, redact=on, **seq) for on in (0, 1))
    assert BODY[0] in whole
    assert [secret for secret in PRIVATE if secret in masked] == []
    assert set(re.findall(r"REDACTED_\w*KEY_\d", masked)) == {"REDACTED_KEY_1", "REDACTED_PRIVATE_KEY_1"}
    assert "9fa88f2c0de1b7a34d5e6f708192a3b4c5d6e7f8" in masked


def test_findings_are_listed_and_can_be_kept_or_added_to(home, serve):
    LogBuilder("s").exchange(f"Acme: {KEY}", "li@example.org").write(home)
    viewer = serve(home)
    found = viewer.get("chats", "s", "secrets", mask="acme")["found"]
    assert [(each["kind"], each["text"]) for each in found] == [
        ("key", KEY),
        ("word", "Acme"),
        ("email", "li@example.org"),
    ]
    text = export(viewer, redact=1, mask="acme\nother", keep=found[2]["id"])
    assert "> REDACTED_WORD_1: REDACTED_KEY_1\n\n### Answer\n\nli@example.org" in text


@pytest.mark.parametrize("form", ["md", "html", "json"])
def test_by_default_credentials_are_masked_and_personal_details_stay(home, serve, form):
    leaky_log().write(home)
    text = export(serve(home), format=form, tools=1, reasoning=1)
    assert [secret for secret in PRIVATE if secret in text] == ["xiaoming", "li@example.org"]
    assert {"md": "*Credentials that", "html": '"masked":"credentials"', "json": '"redacted": true'}[form] in text


@pytest.mark.parametrize("form", ["md", "html", "json"])
def test_an_export_without_credentials_is_unchanged(home, serve, form):
    log = LogBuilder("s", cwd="/home/wen/app").exchange("Write to li@example.org", "Done, wen.")
    log.exchange("Now the key", KEY).write(home)
    viewer = serve(home)
    assert export(viewer, format=form, seq=2) == export(viewer, format=form, seq=2, redact=0)
    assert ("li@example.org" in export(viewer, format=form), KEY in export(viewer, format=form)) == (True, False)


def reads_the_password(log, password="Quartz7Meadow"):
    read = Tool("read", {"file_path": ".env"}, f"1: DB_USER=shop\n2: DB_PASSWORD={password}")
    return log.ask("Look at the settings.").reply("", "", [read]).reply("Seen.").end()


@pytest.mark.parametrize("form", ["md", "html", "json"])
def test_a_password_that_only_a_tool_named_is_masked_in_one_answer(home, serve, version, form):
    reads_the_password(LogBuilder("s", version=version)).exchange("How?", "Type Quartz7Meadow.").write(home)
    viewer = serve(home)
    last = viewer.get("chats", "s", "questions")["questions"][-1]["seq"]
    for part in {}, {"seq": last}:
        text = export(viewer, format=form, tools=0, **part)
        assert ("Quartz7" in text, "Type REDACTED_PASSWORD_1." in text) == (False, True)


def test_what_a_command_set_or_the_log_gained_since_the_last_export_is_learnt(home, serve):
    log = LogBuilder("s").exchange("Which?", "Take Birch8;Road, or Birch8%3BRoad in an address.")
    log.write(home)
    viewer = serve(home)
    assert "Birch8;Road" in export(viewer)
    command = Tool("bash", {"command": 'cd app\nmysql -p"Birch8;Road"'}, "ok")
    log.ask("Try it.").reply("", "", [command]).reply("It works.").end().write(home)
    assert "Take REDACTED_PASSWORD_1, or REDACTED_PASSWORD_1 in an address." in export(viewer, seq=2)


def test_what_a_call_inside_run_code_read_is_learnt(home, serve):
    nested = {"rootCallId": "$call", "subCallId": "sub", "name": "read", "arguments": {"file_path": ".env"}}
    result = {**nested, "isError": False, "content": [{"type": "text", "text": "1: DB_PASSWORD=Quartz7Meadow"}]}
    program = Tool("run_code", {"code": "…"}, "ok", during=[("tool/ptc-dispatch", result)])
    LogBuilder("s").ask("How?").reply("", "", [program]).reply("Type Quartz7Meadow.").end().write(home)
    assert "Type REDACTED_PASSWORD_1." in export(serve(home))


@pytest.mark.parametrize("reader", ["parent", "child"])
def test_what_a_subagent_or_its_parent_read_is_learnt(home, serve, reader):
    own = {"parentSession": "t", "origin": "subagent"} if reader == "parent" else {}
    other = {"parentSession": "s", "origin": "subagent"} if reader == "child" else {}
    LogBuilder("s", **own).exchange("How?", "Type Quartz7Meadow, not Other7Meadow.").write(home)
    reads_the_password(LogBuilder("t", **other)).write(home)
    reads_the_password(LogBuilder("unrelated"), "Other7Meadow").write(home)
    assert "Type REDACTED_PASSWORD_1, not Other7Meadow." in export(serve(home))


def test_a_short_user_name_is_masked_as_a_whole_word(home, serve):
    LogBuilder("s", cwd="/home/li/app").exchange("Whose?", "Li's, 是li的: `li li <li>`. A list.").write(home)
    masked = "USER's, 是USER的: `USER USER <li>`. A list.".replace("USER", "REDACTED_USER_1")
    assert masked in export(serve(home), redact=1)


def writes(log, **contents):
    tools = [
        Tool("write", {"file_path": name, "content": text}, "Created file", meta={"diffs": []})
        for name, text in contents.items()
    ]
    return log.ask("Write.").reply("", "", tools).reply("Written.").end()


def test_a_patch_with_a_credential_is_refused_unless_it_is_asked_for(home, serve):
    log = reads_the_password(LogBuilder("s"))
    writes(log, clean="x = 1\n", keyed=f"{KEY}\n", repeats="connect('Quartz7Meadow')\n").write(home)
    viewer = serve(home)
    for choice in {}, {"redact": 1}:
        refused = viewer.ask("chats", "s", "export", format="patch", **choice)
        error = json.loads(refused.body)["error"]
        assert (refused.status, error["code"], error["files"]) == (409, "holds_credential", ["keyed", "repeats"])
        assert "keyed, repeats. redact=0 gives it anyway." in error["message"]
    assert f"+{KEY}\n" in export(viewer, format="patch", redact=0)
    found = viewer.get("chats", "s", "secrets", format="patch")["found"]
    assert [secret["text"] for secret in found] == [KEY, "Quartz7Meadow"]
    assert f"+{KEY}\n" in export(viewer, format="patch", keep=f"{KEY}\nQuartz7Meadow")
    refused = run_cli("export", "s", "--format", "patch", "--home", home)
    assert (refused.returncode, refused.stdout, KEY in refused.stderr) == (1, "", False)
    assert "in keyed, repeats. A patch cannot be masked; --no-redact gives it anyway." in refused.stderr
    assert f"+{KEY}\n" in run_cli("export", "s", "--format", "patch", "--no-redact", "--home", home).stdout


def test_a_patch_is_never_masked_but_its_name_is(home, serve):
    writes(LogBuilder("s"), authors="li@example.org\n").title(f"Use {KEY}").write(home)
    name, patch = export(serve(home), format="patch", redact=1, mask="example").split("\n", 1)
    assert (name.endswith("Use REDACTED_KEY_1.patch"), patch.endswith("\n+li@example.org\n")) == (True, True)
    warned = run_cli("export", "s", "--format", "patch", "--redact", "--home", home)
    assert warned.stderr == "A patch is never masked, so personal details stay in authors.\n"


@pytest.mark.parametrize(("form", "found"), [("md", []), ("html", []), ("json", ["xiaoming"])])
def test_the_name_in_the_homes_path_is_a_finding_only_where_it_is_exported(tmp_path, serve, form, found):
    home = tmp_path / "--C-Users-xiaoming--"  # as DSH spells a folder, which reads the same on every system
    simple_log().write(home)
    secrets = serve(home).get("chats", "s", "secrets", format=form)["found"]
    assert [each["text"] for each in secrets if each["text"] == "xiaoming"] == found


def test_the_command_masks_a_key_unless_told_not_to(home):
    LogBuilder("s").exchange("li@example.org", KEY).write(home)
    simple_log("clean").write(home)

    def held_and_said(*words):
        result = run_cli("export", *words, "--home", home)
        return KEY in result.stdout, "li@" in result.stdout, result.stderr.partition(" Images")[0]

    assert held_and_said("s") == (False, True, "Masked 1 key. --no-redact leaves them in.")
    assert held_and_said("s", "--redact") == (False, False, "Masked 1 key, 1 e-mail address.")
    assert held_and_said("s", "--no-redact") == (True, True, "")
    assert held_and_said("clean") == (False, False, "")
    assert run_cli("export", "s", "--no-redact", "--mask", "x", "--home", home).returncode == 2


@pytest.mark.parametrize("title", [None, "the walrus"])
@pytest.mark.parametrize("form", ["md", "html", "json", "patch"])
def test_one_answer_holds_no_text_of_another_question(home, serve, form, title):
    log = LogBuilder("s").exchange("the walrus is ill", "walrus again")
    if title:
        log.title(title)
    log.ask("second").compact("about the walrus", 2, 3).reply("fine").end().exchange("walrus three", "x").write(home)
    viewer = serve(home)
    seq = viewer.get("chats", "s", "questions")["questions"][1]["seq"]
    text = export(viewer, format=form, seq=seq)
    assert ("walrus" in text, f"second - 2.{form}" in text) == (False, True)
    assert form != "json" or '"first_question": ""' in text


def test_an_export_says_what_it_leaves_out(home, serve):
    simple_log().ask("q").attempt("half a thou", BUSY, retry=1).reply("a", "hunch").end().write(home)
    viewer = serve(home)
    assert "*Left out: reasoning, tool calls.*" in export(viewer)
    assert "> half a thou" in export(viewer)
    assert "Left out" not in export(viewer, tools=1, reasoning=1)
    assert viewer.get("chats", "s", "export", format="json", tools=0, seq=2)["omitted"] == ["tools", "other_questions"]


@pytest.mark.parametrize("source", ["subagent-settled", "agent-message"])
def test_markdown_has_what_a_subagent_reported(home, serve, source):
    log = LogBuilder("s").exchange("Check the stock.", "A subagent is on it.").start_turn()
    log.say("Only `mug` is sold out.", source, senderSessionId="child")
    log.reply("One item is missing.").end().write(home)
    assert "> Only `mug` is sold out." in export(serve(home))


@pytest.mark.parametrize("questions", [0, 1, 3])
def test_json_that_went_through_the_disk_is_laid_out_as_one_document(home, serve, monkeypatch, questions):
    monkeypatch.setattr(spool, "MAX_BYTES_IN_MEMORY", 100)
    simple_log(questions=questions).write(home)
    body = serve(home).ask("chats", "s", "export", format="json").body
    assert (body, len(json.loads(body)["turns"])) == (dump_json(json.loads(body), indent=2) + b"\n", questions)


def test_markdown_has_no_terminal_codes(home, serve):
    tool = Tool("bash", {"command": "t"}, "10%\r100%\r\n\x1b[32m3\x1b[0m passed\x07")
    LogBuilder("s").ask("<!-- q").reply("", "", [tool]).reply("\x1b]0;title\x07a\x1b[2J\x9b").end().write(home)
    text = export(serve(home), tools=1)
    assert "```text\n10%\n100%\n3 passed\n```" in text
    assert ("> &lt;!-- q\n\n" in text, text.endswith("### Answer\n\na\n")) == (True, True)


@pytest.mark.skipif(os.name == "nt", reason="TZ means another thing on Windows")
def test_times_name_their_zone(home):
    simple_log().write(home)
    markdown = run_cli("export", "s", "--home", home, env=os.environ | {"TZ": "XXX-5:30"}).stdout
    assert "## 1. Question · 2026-09-21 19:43 UTC+05:30" in markdown


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_write_that_fails_leaves_the_old_file(home, tmp_path):
    simple_log().write(home)
    target = tmp_path / "out" / "a.html"
    target.parent.mkdir()
    target.write_text("precious")
    command = [sys.executable, ROOT / "server.py", "export", "s", "--home", home, "-o", target]
    result = subprocess.run(["sh", "-c", 'ulimit -f 16; exec "$@"', "sh", *command], capture_output=True, check=False)
    assert (result.returncode, b"a.html: File too large" in result.stderr) == (1, True)
    assert [(path.name, path.read_text()) for path in target.parent.iterdir()] == [("a.html", "precious")]


def test_a_write_that_cannot_begin_names_the_users_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match=r"a\.md"):
        write_file(tmp_path / "file" / "a.md", [b"a"])


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_file_that_is_written_over_keeps_its_link_and_its_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_file(link, [b"a", b"b"])
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"ab", 0o600)
