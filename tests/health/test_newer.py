"""What a newer DSH wrote is no damage, whether the viewer knows it or not. Damage in such a log is still found."""

import json
import uuid
from pathlib import Path

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home
from lib.health import check_session, repair, salvage, undo

from ..newer_logs import (
    TASK_END,
    active,
    last_reply_id,
    mark_as_stored,
    named_subagent,
    newer_exchange,
    newer_log,
    rate,
    system_sections,
)
from ..support import fingerprint, put, rows_of, run_cli, simple_log


def verdict(log, home):
    """The kinds of findings, the kinds of notes, and whether the list marks the session as damaged."""
    log.write(home)
    viewer = Home(home)
    health = check_session(viewer, log.id)
    kinds = [[each.kind for each in found] for found in (health.findings, health.notes)]
    return *kinds, viewer.session(log.id).chat().damaged


def test_all_that_is_known_of_newer_releases_is_sound_and_needs_no_note(home):
    log = newer_log()
    log.event("team/mode", {"enabled": True})
    log.say("Review it.")
    log.reply(tools=[named_subagent(), named_subagent("far", "child-2", mode="external")])
    log.event("workspace-root/change", {"cwd": "/code/app/.agents/worktrees/fix"})
    log.reply("Done.").end().event("action-cards/decision", {"cardId": "x", "action": "a", "phase": "dismissed"})
    assert verdict(log, home) == ([], [], False)
    assert verdict(log.fork("side", origin="side"), home) == ([], [], False)
    assert Home(home).session("s").question_list().notices == []


def unknown_type(log):
    log.event("quota/changed", {"left": 12})


def unknown_message_type(log):
    first = log.event("memory/message", {"text": "Recall."}, surfaceOp="append")
    log.exchange("More?", "No.").compact("Short.", first, rows_of(log, "assistant/message")[-1]["seq"])


CHANGES = {
    "type": (unknown_type, "newer_event"),
    "message type": (unknown_message_type, "newer_event"),
    "header field": (lambda log: log.header.update(owner="someone"), "newer_field"),
    "origin": (lambda log: log.header.update(origin="cloud"), "newer_field"),
    "envelope field": (lambda log: log.rows[-1].update(trace="a1"), "newer_field"),
    "surface operation": (lambda log: rows_of(log, "user/message")[0].update(surfaceOp={"op": "pin"}), "newer_field"),
    "queue": (
        lambda log: log.event("agent/inbox/spliced", {"target": "when-idle", "start": 0, "inserted": []}),
        "newer_field",
    ),
    "catalog version": (
        lambda log: log.ask("Go.").reply(tools=[named_subagent(version=4, color=1)]).end(),
        "newer_field",
    ),
    "catalog mode": (lambda log: log.ask("Go.").reply(tools=[named_subagent(mode="remote")]).end(), "newer_field"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_what_is_unknown_in_a_newer_log_is_a_note_and_is_left_alone(home, name):
    change, kind = CHANGES[name]
    log = newer_exchange()
    change(log)
    assert verdict(log, home) == ([], [kind], False)
    before = fingerprint(home)
    checked = run_cli("check", "--home", home)
    assert (checked.returncode, "newer than this viewer knows" in checked.stdout) == (0, True)
    assert "salvage" not in checked.stdout
    assert repair(str(log.path_in(home))).repaired == []
    assert fingerprint(home) == before


@pytest.mark.parametrize("name", [name for name in CHANGES if "catalog" not in name])  # a named entry is a mark
def test_the_same_is_a_finding_where_nothing_speaks_for_a_newer_dsh(home, name):
    log = simple_log(questions=1)
    CHANGES[name][0](log)
    findings, notes, _ = verdict(log, home)
    assert (bool(findings), notes) == (True, [])


@pytest.mark.parametrize("later", ["restart", "mark"])
def test_a_later_row_can_excuse_an_earlier_event(home, later):
    log = simple_log(questions=1)
    unknown_type(log)
    assert verdict(log, home) == (["unknown_event"], [], True)
    log.event(*{"restart": ("session/end-seed", {}), "mark": ("team/mode", {"enabled": True})}[later])
    assert verdict(log, home) == ([], ["newer_event"], False)
    unknown_type(log)
    assert verdict(log, home)[0] == {"restart": ["unknown_event"], "mark": []}[later]


def test_real_damage_in_a_newer_log_is_mended_and_its_unknown_events_stay(home):
    log = newer_exchange()
    unknown_type(log)
    log.ask("List.").reply(tools=[Tool("bash", {"command": "ls"})]).end()
    rows_of(log, "tool/call")[0]["data"]["callId"] = "wrong"
    assert verdict(log, home) == (["id_mismatch"], ["newer_event"], True)
    repair(str(log.path_in(home)))
    health = check_session(Home(home), "s")
    assert (health.findings, [note.kind for note in health.notes]) == ([], ["newer_event"])


def test_a_missing_field_beside_an_unknown_one_is_still_damage(home):
    log = newer_exchange()
    log.event("agent/inbox/spliced", {"target": "when-idle", "inserted": []})
    assert verdict(log, home)[0] == ["malformed_event"]


@pytest.mark.parametrize(
    "sections",
    [
        [active("a", 0, 0), active("a", 1, 1)],
        [active("a", 0, 0), active("b", 1, 0)],
        [active("a", 0, 2)],
        [{"name": "a", "state": "active", "contentIndex": 0}],
        [{"name": "a", "state": "retired", "contentIndex": 0}],
    ],
)
def test_sections_that_the_newest_dsh_refuses_are_damage(home, sections):
    log = newer_exchange().start_turn()
    system_sections(log, ["One.", "Two."], sections)
    assert verdict(log.end(), home)[0] == ["malformed_event"]


def test_a_newer_event_is_marked_only_by_its_own_flag(home):
    log = newer_exchange()
    unknown_type(log)
    path = log.write(home, compressed=False)
    before = path.read_bytes()
    assert "--mark-newer" in run_cli("check", "--home", home).stdout
    for flags, status in (["--all"], 0), (["--for-upgrade"], 0), (["s"], 0), (["--all", "--mark-newer"], 2):
        assert (run_cli("repair", *flags, "--home", home).returncode, path.read_bytes()) == (status, before)
    assert run_cli("repair", "s", "--mark-newer", "--home", home).returncode == 0
    assert json.loads(path.read_text().splitlines()[-1])["ignorable"] is True
    undo(str(path))
    assert path.read_bytes() == before


def test_salvage_keeps_a_move_from_a_lost_turn_and_follows_a_cards_decision(home):
    log = newer_exchange().ask("Move.")
    log.event("workspace-root/change", {"cwd": "/code/tree"})
    lost = log.event("plan/mode", {"active": True})
    decided = log.reply("Moved.").end().event("action-cards/decision", {"cardId": "x", "action": "a", "phase": "done"})
    unknown_type(log)
    log.ask("Next.").say("Status.", "action-cards", through=decided)
    log.reply("Yes.").end()
    log.batches = [[row for row in batch if row.get("seq") != lost] for batch in log.batches]
    with open(salvage(str(log.write(home, compressed=False))).path) as file:
        rows = {(row["type"], row.get("data", {}).get("source", {}).get("kind")): row for row in map(json.loads, file)}
    assert ("workspace-root/change", None) in rows
    assert "ignorable" not in rows["quota/changed", None]
    through = rows["user/message", "action-cards"]["data"]["source"]["through"]
    assert through == rows["action-cards/decision", None]["seq"] != decided


def test_sessions_in_the_sqlite_store_are_named(home):
    newer_exchange("imported").write(home)
    viewer = Home(home)
    revision = viewer.listing().revision
    mark_as_stored(home, "imported", "only-stored")
    viewer.look_for_sessions()
    news = viewer.listing(revision)
    assert (news.not_read, [(chat.id, chat.superseded) for chat in news.chats]) == (
        ["only-stored"],
        [("imported", True)],
    )
    assert [notice.kind for notice in viewer.session("imported").question_list().notices] == ["superseded"]
    for command in "list", "check":
        result = run_cli(command, "--home", home)
        assert (result.returncode, "only-stored" in result.stdout, "out of date" in result.stdout) == (0, True, True)
    assert "SQLite" in run_cli("usage", "--home", home).stderr
    assert "SQLite" in run_cli("check", "only", "--home", home).stderr


def test_a_repair_does_not_promise_that_dsh_reads_a_superseded_log(home):
    log = simple_log()
    log.event("plugin/note", {})
    log.write(home)
    mark_as_stored(home, "s")
    assert run_cli("repair", "s", "--home", home).stdout.endswith("has moved the session into its SQLite store.\n")


def salvaged(log, home, lost_reply):
    """The copy that is salvaged once the row of this reply, counted from 0, is lost."""
    lost = rows_of(log, "assistant/message")[lost_reply]
    log.batches = [[row for row in batch if row is not lost] for batch in log.batches]
    return salvage(str(log.write(home)))


def test_a_salvaged_log_stays_a_newer_one_if_its_only_mark_is_lost(home):
    log = newer_exchange().ask("Two.")
    log.event("sandbox/restrict", {"deny": ["/etc"]})
    log.reply("Second.").end()
    rows_of(log, "assistant/message")[-1]["trace"] = "x"
    copy = salvaged(log, home, 0)
    health = check_session(Home(home), copy.id)
    assert (len(copy.kept), health.findings) == (1, [])
    assert sorted(note.kind for note in health.notes) == ["newer_event", "newer_field"]


def test_a_salvaged_subagent_keeps_its_task_and_its_ratings(home):
    log = newer_log(parentSession="p", origin="subagent")
    blocks = [text_block("Agent lead sent a message: "), text_block("Review the licences.")]
    log.say(blocks, "agent-message", form="relay", senderSessionId="p")
    log.reply("Fine.").end()
    rate(log, last_reply_id(log), "negative", note="Sloppy", version=str(uuid.uuid4()), createdAt=1, updatedAt=1)
    copy = salvaged(log.exchange("More.", "Lost."), home, 1)
    viewer = Home(Path(copy.path))
    assert [each.text for each in viewer.session(copy.id).questions()] == ["Review the licences."]
    assert viewer.search("Sloppy").total == 1
    assert ([turn.prompt for turn in copy.kept], copy.title) == (
        ["Review the licences."],
        "Salvaged: Review the licences.",
    )


MARKS = {
    "an incomplete list of skills": lambda log: log.say("x", "skill-catalog", incomplete=True),
    "a zone without a request": lambda log: log.say("x", clientTimeZone="UTC"),
    "a task": lambda log: log.say(list(map(text_block, ["A", "b", TASK_END])), "agent-message", senderSessionId="p"),
    "a card's decision": lambda log: log.event("plugin:action-cards/decision", {}, ignorable=True),
}


@pytest.mark.parametrize("mark", MARKS)
def test_the_lesser_marks_of_a_newer_dsh_excuse_an_unknown_event_too(home, mark):
    log = LogBuilder("s").start_turn()
    MARKS[mark](log)
    log.event("x/y", {})
    assert verdict(log.reply("a").end(), home) == ([], ["newer_event"], False)


def test_an_unknown_end_of_a_turn_is_not_taken_for_a_success(home):
    log = newer_log()
    log.say("Deploy.")
    log.reply("Starting.").end("quota-exhausted").write(home)
    assert Home(home).session("s").chat().state == "unfinished"
    assert "The turn ended as quota-exhausted" in run_cli("export", "s", "--home", home).stdout


def pretty(text):
    return "\n".join(json.dumps(json.loads(line), indent=2) for line in text.splitlines()).encode()


RESAVINGS = {
    "cr_line_ends": (lambda text: text.replace("\n", "\r").encode(), "CR-only"),
    "pretty_printed": (pretty, "pretty-printed"),
    "utf16": (lambda text: text.encode("utf-16"), "UTF-16"),
    "curly_quotes": (
        lambda text: text.replace('{"', "{“").replace(',"', ",“").replace('"', "”").encode(),
        "curly quotes",
    ),
}


@pytest.mark.parametrize("kind", RESAVINGS)
def test_a_log_that_was_saved_otherwise_gets_a_message_that_names_how(home, tmp_path, kind):
    resave, words = RESAVINGS[kind]
    log = simple_log()
    data = resave(b"".join(log.chunks(compressed=False)).decode())
    put(log, home, data, compressed=False)
    viewer = Home(home)
    assert [finding.kind for finding in check_session(viewer, "s").findings] == [kind]
    assert [notice.kind for notice in viewer.session("s").question_list().notices] == [kind]
    assert words in run_cli("check", "--home", home).stdout
    assert kind.replace("_", "") in run_cli("export", "s", "--home", home).stdout.replace("\\", "").replace("_", "")
    (tmp_path / "sent.jsonl").write_bytes(data)
    assert words in run_cli("list", "--home", tmp_path / "sent.jsonl").stderr


@pytest.mark.parametrize("key", ["“text”", '"text"'])
def test_curly_quotes_in_one_row_are_named_too(home, key):
    log = simple_log()
    text = b"".join(log.chunks(compressed=False)).replace(b'"text":"question 2"', f"{key}:“question 2”".encode())
    put(log, home, text, compressed=False)
    assert [finding.kind for finding in check_session(Home(home), "s").findings] == ["curly_quotes"]


def test_a_version_in_quotes_is_named(home):
    log = simple_log()
    log.header["version"] = "4"
    assert verdict(log, home) == (["malformed_event"], [], True)
    assert 'version is the text "4", but must be a number' in run_cli("check", "--home", home).stdout
    copy = salvage(str(log.path_in(home)))
    assert (copy.lost, check_session(Home(home), copy.id).findings) == ([], [])


def test_times_in_seconds_are_shown_as_the_dates_that_they_mean(home):
    log = LogBuilder("s", time=1_790_000_000_000).ask("When?")
    log.time += 60_000
    log.reply("Now.").end()
    for row in log.rows:
        row.update({key: row[key] // 1000 for key in ("time", "createdAt") if key in row})
    assert verdict(log, home) == ([], [], False)
    listing = Home(home).session("s").question_list()
    assert (listing.chat.created, listing.questions[0].time) == (1_790_000_000_000, 1_790_000_001_000)
    assert listing.questions[0].duration == 60_000
    assert [notice.kind for notice in listing.notices] == ["times_in_seconds"]
