"""Damages a log at random, and judges a salvage by what it keeps of it."""

import json
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from lib.common.values import dump_json
from lib.health import RepairRefusedError, salvage
from lib.log.codec import compress_frame, zstd

from ..faults import beyond_reading

SPOKEN = ("user/message", "assistant/message", "tool/result")


@dataclass(frozen=True)
class Line:
    text: bytes
    turn: int | None
    """The turn in which the line stood before the damage."""


@dataclass
class Damaged:
    lines: list[Line]
    reasons: dict[int | None, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each turn that the damage touched, the reasons for its loss that would be true."""

    def touch(self, lines, *reasons):
        for line in lines:
            self.reasons[line.turn].update(reasons)


def rows_in(path):
    data = path.read_bytes()
    return [json.loads(line) for line in (zstd.decompress(data) if path.suffix == ".zstd" else data).split(b"\n")[:-1]]


def lines_of(rows):
    lines, turn = [], None
    for row in rows:
        turn = row["data"]["turn"] if row["type"] == "turn/start" else turn
        lines.append(Line(dump_json(row) + b"\n", turn))
        turn = None if row["type"] == "turn/end" else turn
    return lines


def _some(log, rng):
    start = rng.randrange(len(log.lines))
    return slice(start, start + rng.choice([1, 1, 2, 5, 30]))


def drop(log, rng):
    some = _some(log, rng)
    log.touch(log.lines[some], "gap", "missing")
    del log.lines[some]


def garble(log, rng):
    at = rng.randrange(len(log.lines))
    log.touch([log.lines[at]], "gap", "missing")
    log.lines[at] = replace(log.lines[at], text=log.lines[at].text[:9] + b"\n")


def repeat(log, rng):
    """Copies lines to any place. Returns them, and the lines between which they now stand."""
    at = rng.choice([rng.randrange(len(log.lines)), len(log.lines)])
    copies, neighbours = log.lines[_some(log, rng)], log.lines[max(0, at - 1) : at + 1]
    log.lines[at:at] = copies
    return copies, neighbours


def swap(log, rng):
    at = rng.randrange(len(log.lines))
    log.touch(log.lines[at : at + 2], "gap", "disorder")
    log.lines[at : at + 2] = log.lines[at : at + 2][::-1]


def _edit(log, rng, change, *reasons):
    at = rng.choice([*rng.choices(range(len(log.lines)), k=5), len(log.lines) - 1])
    line = log.lines[at]
    if line.text.endswith(b"}\n"):
        row = json.loads(line.text)
        change(row)
        log.touch([line], *reasons)
        log.lines[at] = replace(line, text=dump_json(row) + b"\n")


def misnumber(log, rng):
    def change(row):
        key = "seq0" if "seq0" in row else "seq"
        row[key] = max(0, row[key] + rng.choice([-40, -12, -1, 1, 1000]))

    _edit(log, rng, change, "gap", "disorder")


def spoil(log, rng):
    def change(row):
        key = rng.choice([key for key in [*row["data"], "extra"] if key != "dt"])  # `dt` counts a row's seqs
        row["data"][key] = rng.choice([None, "7", 77])

    _edit(log, rng, change, "broken_rule")


def add_field(log, rng):
    _edit(log, rng, lambda row: row.update(note="x"), "broken_rule")


def _framed(log, rng):
    """The lines as frames, of which now and then one is beyond reading."""
    frames, at = [], 0
    spoilt = rng.randrange(len(log.lines) * 4 + 1)
    while lines := log.lines[at : at + rng.randint(1, 6)]:
        frame = compress_frame(b"".join(line.text for line in lines))
        if at <= spoilt < at + len(lines):
            frame = beyond_reading(frame)
            log.touch(lines, "gap", "missing")
        frames.append(frame)
        at += len(lines)
    return b"".join(frames)


def write_damaged(rows, path, rng):
    """Writes the log with some damage after its header, and returns what was done to its turns."""
    log = Damaged(lines_of(rows[1:]))
    for damage in rng.choices([drop, garble, swap, misnumber, spoil, add_field], k=rng.randint(0, 3)):
        if log.lines:
            damage(log, rng)
    copies, neighbours = repeat(log, rng) if log.lines and rng.random() < 0.4 else ([], [])
    path.parent.mkdir(parents=True)
    header = dump_json(rows[0]) + b"\n"
    if path.suffix == ".zstd":
        path.write_bytes(compress_frame(header) + _framed(log, rng))
    else:
        path.write_bytes(header + b"".join(line.text for line in log.lines))
    # A repeat of sound rows is no excuse for any loss. One of damaged rows cannot always be told from its original.
    if any(line.turn in log.reasons for line in copies):
        log.touch(copies + neighbours, "gap", "disorder")
    return log


def _messages_by_turn(rows):
    """Each turn's messages with their times. A message has its id and its content."""
    turns = {}
    for row, line in zip(rows[1:], lines_of(rows[1:]), strict=True):
        messages = turns.setdefault(line.turn, [])
        if row["type"] in SPOKEN and row.get("surfaceOp") == "append":
            messages.append((row["time"], row["data"].get("message", row["data"])))
    turns.pop(None, None)
    return turns


def check_salvage(rows, path, rng):
    """Damages and salvages a sound log. Each untouched turn must be in the copy, and each loss have a true reason."""
    reasons = write_damaged(rows, path, rng).reasons
    turns = _messages_by_turn(rows)
    untouched = turns.keys() - reasons.keys()
    try:
        report = salvage(str(path))
    except RepairRefusedError as error:
        refusal = error.code
        report = None
    if report is None:
        assert refusal == "not_needed" or not untouched
        return None

    copied = list(_messages_by_turn(rows_in(Path(report.path))).values())
    kept = [note.turn for note in report.kept]
    assert len(kept) == len(copied)
    assert [turn for turn in untouched if (turn, turns[turn]) not in zip(kept, copied, strict=True)] == []
    assert [note for note in report.lost if note.turn in turns and note.reason not in reasons.get(note.turn, ())] == []
    # Of turns that are gone from the end of the log, nothing can be known.
    listed = {*kept, *(note.turn for note in report.lost)}
    assert [turn for turn in turns if turn < max(untouched, default=0) and turn not in listed] == []
    return report
