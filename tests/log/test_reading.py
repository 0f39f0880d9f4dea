"""Opening, following and the shortcut all give the same session."""

import json
import os
import random
from dataclasses import replace

import pytest

from lib.demo.builder import LogBuilder
from lib.dsh import Home, NotFoundError
from lib.index import pool
from lib.index.open_log import OpenLog
from lib.log import frames, small_frames
from lib.log.codec import compress_frame
from lib.log.events import parse_line
from lib.log.lines import Lines
from lib.log.reader import LogReader
from lib.log.skim import skim_line

from ..support import age, everything, framed, open_log, put, random_log, rows_of, simple_log, talk


@pytest.mark.parametrize("compressed", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_a_log_fed_in_arbitrary_pieces_reads_as_when_whole(home, version, seed, compressed):
    log, rng = random_log(seed, version), random.Random(seed)
    data = b"".join(log.chunks(compressed=compressed))
    path = put(log, home, b"", compressed)
    session, at = Home(home).session("s"), 0
    while at < len(data):
        size = rng.choice([1, 7, 90, 900])
        with path.open("ab") as file:
            file.write(data[at : at + size])
        at += size
        session.questions()
    assert everything(session) == everything(Home(home).session("s"))


@pytest.mark.parametrize("seed", range(6))
def test_the_shortcut_gives_what_a_full_parse_gives(home, version, seed, monkeypatch):
    log, rng = random_log(seed, version), random.Random(seed)
    for row in log.rows[1:] if seed % 2 else ():
        row["data"] = dict(rng.sample(list(row["data"].items()), len(row["data"])))
    skimmed = everything(open_log(log, home))
    monkeypatch.setattr(pool, "OpenLog", lambda path, **_: OpenLog(path, parse_line))
    assert everything(Home(home).session("s")) == skimmed
    assert skimmed[1] == []


@pytest.mark.parametrize(
    ("line", "data"),
    [
        (b'{"type":"step/end","seq":7,"time":90,"data":{"turn":2,"step":3}}\n', {"turn": 2, "step": 3}),
        (b'{"type":"step/end","seq":7,"time":90,"data":{"turn":2,"step":3}}\r\n', {"turn": 2, "step": 3}),
        (b'{"type":"step/end","time":90,"seq":7,"data":{"step":3,"turn":2}}\n', {"turn": 2, "step": 3}),
        (b'{"type":"step/end","seq":7,"time":90,"data":{"turn":2,"step":3,"x":1}}\n', {"turn": 2, "step": 3, "x": 1}),
    ],
)
def test_a_steps_row_reads_the_same_however_it_is_spelled(line, data):
    event = skim_line(line, 40)
    assert (event.type, event.seq, event.time, event.data, event.pos) == ("step/end", 7, 90, data, 40)


@pytest.mark.parametrize("ending", [b'"step":03}}\n', b'"step":3}}x\n', b'"step":3}\n'])
def test_the_shortcut_takes_no_steps_row_that_is_not_json(ending):
    assert skim_line(b'{"type":"step/start","seq":7,"time":90,"data":{"turn":2,' + ending, 0).kind == "bad_row"


def test_only_appended_bytes_are_read(home):
    log = simple_log()
    reader = LogReader(str(log.write(home)))
    assert sum(len(item.lines) for item in reader.read()) == len(log.rows)
    before = len(log.rows)
    log.exchange("more", "yes").write(home)
    assert [json.loads(line) for item in reader.read() for line in item.lines] == log.rows[before:]


def long_batch():
    """Of several blocks, so that a part of its frame decodes."""
    log, rng = LogBuilder("s"), random.Random(1)
    for number in range(40):
        log.exchange(f"question {number}", rng.randbytes(2000).hex())
    header, *rest = log.chunks(compressed=False)
    return log, compress_frame(header), b"".join(rest)


def test_a_torn_frames_whole_lines_show_once_however_it_is_completed(home):
    log, header, body = long_batch()
    frame = compress_frame(body)
    path = put(log, home, header + frame[: len(frame) // 2])
    session = Home(home).session("s")
    assert 0 < len(session.questions()) < 40
    assert [notice.damage for notice in session.question_list().notices] == [False]
    middle = body.index(b"\n", len(body) // 4) + 1
    path.write_bytes(header + framed(body[:middle], body[middle:]))
    assert [row.text for row in session.questions()] == [f"question {number}" for number in range(40)]


def test_lines_of_a_torn_frame_that_is_rolled_back_go_away(home):
    log, header, body = long_batch()
    path = put(log, home, header + compress_frame(body)[:-20_000])
    session = Home(home).session("s")
    assert session.questions()
    os.truncate(path, len(header))
    assert session.questions() == []


def test_a_streamed_frame_that_fails_at_its_end_is_read_again_as_unverified(home, monkeypatch):
    for module in frames, small_frames:
        monkeypatch.setattr(module, "HELD_BYTES", 1000)
    monkeypatch.setattr(frames, "PIECE_BYTES", 2000)
    log, header, body = long_batch()
    later = simple_log(questions=1).chunks()[1:]
    put(log, home, header + compress_frame(body)[:-4] + b"oops" + b"".join(later))
    session = Home(home).session("s")
    rows = session.questions()
    assert [row.unverified for row in rows] == [True] * len(rows_of(log, "turn/start")) + [False]
    assert [notice.kind for notice in session.question_list().notices] == ["bad_frame", "seq_duplicate"]


def test_rows_can_be_read_again_from_any_place(home, monkeypatch):
    monkeypatch.setattr(frames, "RUN_BYTES", 700)
    log = random_log(1, 4)
    text = b"".join(log.chunks(compressed=False))
    reader = LogReader(str(put(log, home, framed(*(text[at : at + 333] for at in range(0, len(text), 333))))))
    lines = dict(line for item in reader.read() if isinstance(item, Lines) for line in item)
    some = random.Random(1).sample(sorted(lines), 15)
    assert b"".join(lines.values()) == text
    assert dict(reader.map().lines_at(some)) == {pos: lines[pos] for pos in some}


def test_a_log_that_shrinks_is_replaced_gains_a_generation_or_is_deleted(home):
    log = simple_log(version=3)
    session, path = open_log(log, home), log.path_in(home)
    assert len(session.questions()) == 3
    os.truncate(path, len(b"".join(simple_log(version=3, questions=1).chunks())))
    assert len(session.questions()) == 1
    other = LogBuilder("s", version=3).exchange("other", "a much longer answer " * 200).exchange("a", "b")
    path.write_bytes(b"".join(other.chunks()))
    assert talk(session)[0][0] == "other"
    newer = LogBuilder("s").exchange("migrated", "yes").write(home)
    assert talk(session) == [("migrated", "yes")]
    newer.unlink()
    path.unlink()
    with pytest.raises(NotFoundError):
        session.questions()


RESAVED = {
    "bom": lambda rows: "\ufeff" + "".join(json.dumps(row) + "\n" for row in rows),
    "crlf": lambda rows: "".join(json.dumps(row, separators=(",", ":")) + "\r\n" for row in rows),
    "blank lines": lambda rows: "\n" + "".join(json.dumps(row) + "\n \n" for row in rows),
    "key order": lambda rows: "".join(json.dumps(row, sort_keys=True) + "\n" for row in rows),
    "no last line end": lambda rows: "\n".join(json.dumps(row, separators=(" , ", " : ")) for row in rows),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_log_saved_again_reads_the_same(home, tmp_path, version, how):
    log = random_log(2, version)
    original = open_log(log, home)
    put(log, tmp_path / "copy", RESAVED[how](log.rows).encode(), compressed=False)
    copy = Home(tmp_path / "copy").session("s")
    assert everything(copy) == everything(original)
    assert replace(copy.chat(), home=None) == replace(original.chat(), home=None)


def test_opened_sessions_share_a_memory_budget(home):
    logs = pool.LogPool(budget=1)
    paths = [str(age(simple_log(f"s{number}").write(home))) for number in range(5)]
    for path in paths:
        logs.use(path, lambda log: None)
    assert [logs.peek(path) is not None for path in paths] == [False, False, False, True, True]
