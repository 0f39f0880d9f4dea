import json
import os
import shutil
from typing import get_args

import pytest

from lib.cli.findings import WORDS
from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.health import check_session
from lib.health.findings import FindingKind
from lib.log.codec import compress_frame

from ..faults import mislabel, mislabelled_log
from ..support import framed, put, random_log, rows_of, simple_log


def findings(home):
    return [(f.kind, f.repairable) for f in check_session(Home(home), "s").findings]


@pytest.mark.parametrize("seed", range(4))
def test_a_healthy_log_has_no_finding_even_if_killed_or_forked(home, version, seed):
    log = random_log(seed, version, "parent").fork("s").ask("q").reply(tools=[Tool("bash", {}, None)])
    log.write(home)
    assert findings(home) == []


def test_a_stray_field_called_message_in_a_prompt_is_no_message(home):
    log = simple_log()
    rows_of(log, "user/message")[0]["data"]["message"] = "x"
    log.write(home)
    assert findings(home) == []


def test_a_finding_has_a_count_a_place_and_an_effect(home):
    log = simple_log()
    for call in rows_of(log, "tool/call")[1:]:
        mislabel(log, call)
    log.write(home)
    (finding,) = check_session(Home(home), "s").findings
    assert (finding.kind, finding.count, finding.seq, finding.effect) == (
        "id_mismatch",
        2,
        rows_of(log, "tool/result")[1]["seq"],
        "refuses",
    )


def test_twin_calls_with_wrong_ids_are_not_guessed_at(home):
    log = LogBuilder("s").ask("q").reply(tools=[Tool("bash", {}), Tool("bash", {})]).end()
    for call in rows_of(log, "tool/call"):
        mislabel(log, call, ("tool/call", "tool/result"))
    log.write(home)
    assert findings(home) == [("id_mismatch", False)]


@pytest.mark.parametrize(("mislabelled", "repairable"), [(1, True), (2, False)])
def test_a_result_that_cites_no_call_is_placed_only_if_one_call_is_left(home, mislabelled, repairable):
    log = LogBuilder("s").ask("q").reply(tools=[Tool("bash", {}), Tool("read", {})]).end()
    for result in rows_of(log, "tool/result"):
        del result["sourceEventSeqs"]
    for call in rows_of(log, "tool/call")[:mislabelled]:
        mislabel(log, call)
    log.write(home)
    assert findings(home) == [("id_mismatch", repairable)]


@pytest.mark.parametrize(
    ("version", "turn_ends", "effect"), [(3, False, "drops_rest"), (3, True, "refuses"), (4, False, "refuses")]
)
def test_migration_drops_what_follows_a_gap_unless_a_turn_ends_after_it(home, version, turn_ends, effect):
    log = simple_log(version=version).ask("q")
    log.seq += 1
    log.reply("a")
    if turn_ends:
        log.end()
    log.write(home)
    (finding,) = check_session(Home(home), "s").findings
    assert (finding.kind, finding.effect) == ("seq_gap", effect)


def test_an_unknown_event_is_repairable_from_v3_on(home, version):
    log = simple_log(version=version)
    log.event("brand/new", {})
    log.write(home)
    assert findings(home) == [("unknown_event", version >= 3)]


DAMAGE = {
    "seq_gap": lambda texts: framed(*texts[:3], *texts[4:]),
    "seq_duplicate": lambda texts: framed(*texts[:4], *texts[3:]),
    "bad_frame": lambda texts: framed(*texts[:3]) + compress_frame(texts[3])[:-4] + b"oops" + framed(*texts[4:]),
    "bad_row": lambda texts: framed(*texts[:3], b"{oops\n", *texts[4:]),
    "newer_version": lambda texts: framed(texts[0].replace(b'"version":4', b'"version":5'), *texts[1:]),
    "version_mismatch": lambda texts: framed(texts[0].replace(b'"version":4', b'"version":3'), *texts[1:]),
    "unexpected_field": lambda texts: framed(*texts[:-1], texts[-1].replace(b'"seq"', b'"x":1,"seq"')),
    "split_row": lambda texts: framed(*texts[:-1], texts[-1][:9]),
    "skippable_frame": lambda texts: framed(*texts) + b"\x50\x2a\x4d\x18\x01\0\0\0x",
    "malformed_event": lambda texts: framed(texts[0], texts[1].replace(b'"id":', b'"x":'), *texts[2:]),
    "no_header": lambda texts: framed(*texts[1:]),
    "empty_log": lambda texts: b"",
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_that_is_only_reported_names_its_cause_alone(home, kind):
    log = simple_log()
    put(log, home, DAMAGE[kind](log.chunks(compressed=False)))
    assert findings(home) == [(kind, False)]


def test_a_call_without_a_result_in_a_closed_step(home):
    LogBuilder("s").ask("q").reply(tools=[Tool("bash", {}, None)]).end().write(home)
    assert findings(home) == [("unbalanced_calls", False)]


def test_worse_damage_blocks_a_repair(home):
    log = mislabelled_log(simple_log())
    texts = log.chunks(compressed=False)
    put(log, home, framed(*texts[:-3], *texts[-2:]))
    assert [(f.kind, f.repairable, f.blocked) for f in check_session(Home(home), "s").findings] == [
        ("id_mismatch", False, True),
        ("seq_gap", False, False),
    ]


def test_what_is_no_damage_is_a_note(home):
    log = simple_log(version=0)
    log.event("subagent/descriptor", {"version": 2, "mode": "one-shot", "provider": "spawn"})
    path = log.write(home)
    shutil.copytree(path.parent, path.parent.with_name("copy"))
    path.with_suffix("").write_text(json.dumps(log.header))
    viewer = Home(home)
    health = check_session(viewer, "s")
    assert (health.findings, [note.kind for note in health.notes]) == (
        [],
        ["old_descriptor", "duplicate_id", "mixed_encoding"],
    )


def test_a_moved_folder_gets_a_note_that_names_its_place(home):
    project = simple_log(cwd="C:\\项目 a").write(home).parent.parent
    project.rename(project.with_name("--renamed--"))
    (note,) = check_session(Home(home), "s").notes
    assert (note.kind, note.details) == ("misplaced", [os.path.join("sessions", "--C-~9879~76EE~0020a--", "s")])


def test_the_command_has_words_for_every_kind_of_finding():
    assert set(get_args(FindingKind)) == WORDS.keys()
