"""Reads a log as strictly as DSH does. It never writes."""

import os
from dataclasses import dataclass

from ..home.folders import stamp_of, version_in_name
from ..log.events import Event, parse_line
from ..log.faults import Fault, LogChangedError
from ..log.messages import logged_message
from ..log.reader import LogReader
from ..log.values import as_int, as_str, dig
from ..log.vocabulary import ENVELOPE_KEYS, HEADER_KEYS, NEWEST_VERSION, types_of_version
from .findings import Finding, Report
from .pairing import PairingCheck

_FIRST_IGNORABLE_VERSION = 3
_MESSAGES = ("user/message", "assistant/message", "tool/result", "system/message", "developer/message")
_MAX_RESTARTS = 20


@dataclass(slots=True)
class Diagnosis:
    reader: LogReader
    report: Report
    session_id: object = None
    version: int | None = None
    events: int = 0


def diagnose(path: str, name: str | None = None) -> Diagnosis:
    """`name` is the file name that the log has or will have, which must agree with its version."""
    reader = LogReader(path, singly=True)
    problem = "not a readable file"
    for _ in range(_MAX_RESTARTS if stamp_of(path) else 0):
        try:
            return _Examination(reader, name or os.path.basename(path)).run()
        except LogChangedError:
            reader, problem = reader.restarted(), "it keeps changing"
        except OSError as error:
            problem = error.strerror or str(error)
            break
    failed = Diagnosis(reader, Report())
    failed.report.find("unreadable", detail=problem)
    return failed


def _mark_ignorable(event: Event) -> None:
    if event.row:
        event.row["ignorable"] = True


def _flaw_in_message(event: Event) -> str | None:
    """The field for which DSH refuses a v4 message."""
    if event.type not in _MESSAGES:
        return None
    message = logged_message(event)
    if not as_str(message.get("id")):
        return "id"
    if dig(message, "source", "kind") in (None, "plugin"):
        return "source.kind"
    return None if event.row and "surfaceOp" in event.row else "surfaceOp"


class _Examination:
    def __init__(self, reader: LogReader, name: str) -> None:
        self._reader, self._name = reader, name
        self._report = Report()
        self._result = Diagnosis(reader, self._report)
        self._pairing: PairingCheck | None = None
        self._next_seq: int | None = 0
        """None after unreadable bytes, whose gap is no finding of its own."""
        self._last_seq: int | None = None
        self._gap: Finding | None = None
        self._last_row_unended = False

    def run(self) -> Diagnosis:
        for item in self._reader.read():
            if isinstance(item, Fault):
                self._fault(item)
                continue
            for pos, line in item:
                self._line(pos, line)
                if (self._result.version or 0) > NEWEST_VERSION:
                    return self._result
        if self._pairing:
            self._pairing.end_step(closed=False)
        else:
            self._report.find("no_header" if self._reader.extents or self._reader.tail else "empty_log", byte=0)
        self._check_frames()
        return self._result

    def _fault(self, fault: Fault) -> None:
        byte = fault.byte if self._reader.compressed else fault.pos
        self._report.find(fault.kind, seq=self._last_seq if byte is None else None, byte=byte)
        self._next_seq = None
        if self._pairing:
            self._pairing.lose_rows()

    def _line(self, pos: int, line: bytes) -> None:
        event = parse_line(line, pos)
        if isinstance(event, Fault):
            self._fault(event)
            return
        if event is None or line.startswith(b"\xef\xbb\xbf"):
            self._resaved(pos, "blank line" if event is None else "BOM")
        if event is None:
            return
        if not line.endswith(b"\n"):
            self._last_row_unended = True
            if self._reader.compressed:
                self._resaved(pos, "no last line end")
            else:
                self._report.find("torn_tail", repairable=True, byte=pos)
                self._report.edits.setdefault(pos, [])
        if self._pairing is None:
            self._header(event)
        else:
            self._event(event, self._pairing)

    def _resaved(self, pos: int, what: str) -> None:
        self._report.find("resaved", repairable=True, seq=self._last_seq, detail=what)
        self._report.edits.setdefault(pos, [])

    def _header(self, event: Event) -> None:
        row, named = event.row or {}, version_in_name(self._name)
        version = as_int(row.get("version")) if event.type == "session" else None
        self._result.session_id, self._result.version = row.get("id"), version
        if version is None or version < 0:
            self._result.version = version = NEWEST_VERSION if named is None else min(named, NEWEST_VERSION)
            self._report.find("no_header", byte=0)
            self._next_seq = None
        elif version > NEWEST_VERSION:
            self._report.find("newer_version", byte=0, detail=f"v{version}")
        elif named not in (None, version):
            self._report.find("version_mismatch", byte=0, detail=f"{self._name} / v{version}")
        elif as_int(row.get("createdAt")) is None or type(row.get("id")) is not str:
            self._report.find("no_header", byte=0, detail="id, createdAt")
        elif extra := row.keys() - HEADER_KEYS:
            self._report.find("unexpected_field", byte=0, detail=", ".join(sorted(extra)))
        self._pairing = PairingCheck(self._report, version)

    def _event(self, event: Event, pairing: PairingCheck) -> None:
        row, version = event.row or {}, self._result.version or 0
        self._result.events += event.span
        self._check_seq(event, pairing)
        if extra := row.keys() - ENVELOPE_KEYS:
            self._report.find("unexpected_field", seq=event.seq, detail=", ".join(sorted(extra)))
        if row["type"] not in types_of_version(version):
            self._unknown(event, row["type"], row.get("ignorable") is True, version >= _FIRST_IGNORABLE_VERSION)
        elif event.time is None or type(row.get("data")) is not dict:
            self._report.find("malformed_event", seq=event.seq, detail=event.type)
        elif version == NEWEST_VERSION and (flaw := _flaw_in_message(event)):
            self._report.find("malformed_event", seq=event.seq, detail=f"{event.type}: {flaw}")
        elif event.type == "subagent/descriptor" and version < 2 and event.data.get("version") == 2:
            self._report.note("old_descriptor", event.seq)
        elif event.type == "turn/end" and self._gap:
            self._gap.effect = "refuses"
        pairing.take(event)

    def _check_seq(self, event: Event, pairing: PairingCheck) -> None:
        expected = self._next_seq
        if event.seq is None:
            self._report.find("malformed_event", seq=self._last_seq, detail=event.type)
        elif expected is not None and event.seq != expected:
            kind = "seq_gap" if event.seq > expected else "seq_duplicate"
            finding = self._report.find(kind, seq=event.seq, detail=f"{expected} → {event.seq}")
            if self._gap is None and (self._result.version or 0) < NEWEST_VERSION:
                self._gap, finding.effect = finding, "drops_rest"  # until a later turn/end shows otherwise
        if event.seq != expected:
            pairing.lose_rows()
        self._next_seq = None if event.seq is None else event.seq + event.span
        self._last_seq = self._last_seq if event.seq is None else event.seq

    def _unknown(self, event: Event, kind: str, ignorable: bool, may_ignore: bool) -> None:
        if not ignorable:
            self._report.find("unknown_event", repairable=may_ignore, seq=event.seq, detail=kind)
            if may_ignore:
                self._report.edit(event.pos, _mark_ignorable)
        elif not may_ignore:
            self._report.note("old_plugin_event", event.seq, kind)

    def _check_frames(self) -> None:
        """DSH lets a row run on into the next frame, but not the header, nor the last whole frame's last row."""
        reader, report = self._reader, self._report
        frames = [e for e in reader.extents if reader.compressed and e.start < e.end and not e.torn]
        if self._result.session_id is not None and not header_stands_alone(reader):
            report.find("header_frame", repairable=True, byte=0)
        cut_row = bool(frames) and not frames[-1].ends_line and not self._last_row_unended
        if cut_row:
            report.find("split_row", byte=frames[-1].start)
        if (tail := reader.tail) and not (cut_row and tail.byte is None):
            report.find(tail.kind, repairable=tail.kind in ("torn_tail", "zero_tail"), byte=tail.byte)
        for frame in frames:
            if frame.skippable:
                report.find("skippable_frame", byte=frame.start)


def header_stands_alone(reader: LogReader) -> bool:
    return not reader.compressed or (not reader.header_shares_frame and reader.extents[0].ends_line)
