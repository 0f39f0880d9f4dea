"""Reads a log as strictly as DSH does. It never writes."""

import os
from dataclasses import dataclass

from ..common.values import Json, as_int, dump_json
from ..home.folders import stamp_of, version_in_name
from ..log.events import Event, parse_line
from ..log.faults import Fault, LogChangedError
from ..log.header import read_header
from ..log.newer import header_is_newer
from ..log.reader import MAX_RESTARTS, LogReader
from ..log.reformatting import reformatting_of
from ..log.vocabulary import ENVELOPE_KEYS, HEADER_KEYS, NEWEST_VERSION, PACKED_ROWS, words_of_version
from . import upgrade
from .findings import DamageKind, Edit, Finding, FindingKind, Report
from .novelties import Novelties
from .pairing import PairingCheck
from .rules import Breach, RuleBook, header_shape

_BOM = b"\xef\xbb\xbf"


@dataclass(slots=True)
class Diagnosis:
    """What one reading of a log has shown. A repair needs the reader too, which knows where the frames lie."""

    reader: LogReader
    report: Report
    session_id: object = None
    version: int | None = None
    events: int = 0
    is_newer: bool = False
    """Whether the log shows that a DSH after 0.2.1 wrote it."""


def diagnose(path: str, name: str | None = None, *, for_upgrade: bool = False, mark_newer: bool = False) -> Diagnosis:
    """Examines a log. `name` is the file name that it has or will have, which must agree with its version.

    With `for_upgrade`, a fault that stops only a newer DSH is a repairable finding, if there is an edit for it.
    With `mark_newer`, so is an event that a newer DSH may have written.
    """
    reader = LogReader(path, singly=True)
    if stamp_of(path) is None:
        return _unreadable(reader, "not a readable file")
    if read_header(path) is None and (reformatting := reformatting_of(path)):
        report = Report()
        report.find(reformatting, byte=0)
        return Diagnosis(reader, report)
    novelties = Novelties()
    for _ in range(MAX_RESTARTS):
        try:
            diagnosis = _Examination(reader, name or os.path.basename(path), novelties, for_upgrade, mark_newer).run()
            if not novelties.needs_second_reading:
                diagnosis.is_newer = novelties.is_newer
                return diagnosis
            reader = reader.restarted()
        except LogChangedError:
            reader = reader.restarted()
        except OSError as error:
            return _unreadable(reader, error.strerror or str(error))
    return _unreadable(reader, "it keeps changing")


def _unreadable(reader: LogReader, problem: str) -> Diagnosis:
    report = Report()
    report.find("unreadable", detail=problem)
    return Diagnosis(reader, report)


def header_stands_alone(reader: LogReader) -> bool:
    """Whether the first frame holds the header's line and nothing else. A plain log has no frames to get wrong."""
    if not reader.compressed:
        return True
    return not reader.header_shares_frame and reader.extents[0].ends_line


def _wrong_version(header: Json) -> str:
    if type(header.get("version")) is str:
        return f"session: version is the text {dump_json(header['version']).decode()}, but must be a number"
    return "session: version"


def _mark_ignorable(event: Event) -> None:
    if event.row:
        event.row["ignorable"] = True


class _Examination:
    """One pass over a log: its header, each event, and at the end its frames."""

    def __init__(self, reader: LogReader, name: str, novelties: Novelties, for_upgrade: bool, mark_newer: bool) -> None:
        self._reader = reader
        self._novelties = novelties
        self._for_upgrade = for_upgrade
        self._mark_newer = mark_newer
        self._rules: RuleBook | None = None
        """The rules for this log's version. None if the log has no sound header."""
        self._name = name
        self._report = Report()
        novelties.start_reading(self._report)
        self._result = Diagnosis(reader, self._report)
        self._pairing: PairingCheck | None = None
        """The check of tool calls. None until the first row, which is taken for the header, has been read."""
        self._next_seq: int | None = 0
        """The seq that should come next. None after unreadable bytes, whose gap is no finding of its own."""
        self._last_seq: int | None = None
        self._dropped: list[Finding] = []
        """The findings from the first of which migration silently drops the rest, unless a turn ends later."""
        self._is_refused_all_the_same = False
        self._last_row_unended = False

    @property
    def _version(self) -> int:
        return self._result.version or 0

    def run(self) -> Diagnosis:
        for item in self._reader.read():
            if isinstance(item, Fault):
                self._take_fault(item)
                continue
            for pos, line in item:
                self._take_line(pos, line)
                if self._version > NEWEST_VERSION:  # its rules are unknown, so nothing more can be said
                    return self._result

        if self._pairing:
            self._pairing.end_step(closed=False)
            self._finish_rules()
        elif self._reader.extents or self._reader.tail:
            self._report.find("no_header", byte=0)
        else:
            self._report.find("empty_log", byte=0)
        self._check_frames()
        return self._result

    def _take_fault(self, fault: Fault) -> None:
        # A bad row has a place in the decoded text. That is a byte of the file only if the log is plain.
        byte = fault.byte if self._reader.compressed else fault.pos
        if byte is None:
            self._report.find(fault.kind, seq=self._last_seq)
        else:
            self._report.find(fault.kind, byte=byte)
        self._next_seq = None
        self._lose_rows()

    def _lose_rows(self) -> None:
        if self._pairing:
            self._pairing.lose_rows()
        if self._rules:
            self._rules.lose_track()

    def _take_line(self, pos: int, line: bytes) -> None:
        event = parse_line(line, pos)
        if isinstance(event, Fault):
            self._take_fault(event)
            return
        if event is None:
            self._report_resaved(pos, "blank line")
            return

        if line.startswith(_BOM):
            self._report_resaved(pos, "BOM")
        if not line.endswith(b"\n"):
            self._report_unended_row(pos)
        if self._pairing is None:
            self._check_header(event)
            self._pairing = PairingCheck(self._report, self._version)
        else:
            self._result.events += event.span
            if self._version == NEWEST_VERSION:
                self._novelties.take(event)
            self._check_seq(event)
            if not self._dropped:
                self._check_event(event)
            if self._dropped:
                self._is_refused_all_the_same |= event.type == "turn/end"
            else:
                self._pairing.take(event)

    def _report_resaved(self, pos: int, what: str) -> None:
        self._report.find("resaved", repairable=True, seq=self._last_seq, detail=what)
        self._report.write_again(pos)

    def _report_unended_row(self, pos: int) -> None:
        """Reports a whole row without its line end. A crash can leave one in a plain log, but not in a whole frame."""
        self._last_row_unended = True
        if self._reader.compressed:
            self._report_resaved(pos, "no last line end")
        else:
            self._report.find("torn_tail", repairable=True, byte=pos)
            self._report.write_again(pos)

    def _check_header(self, event: Event) -> None:
        row = event.row or {}
        named_version = version_in_name(self._name)
        version = as_int(row.get("version")) if event.type == "session" else None
        self._result.session_id = row.get("id")

        if version is None or version < 0:
            if event.type == "session":
                self._report.find("malformed_event", byte=0, detail=_wrong_version(row))
            else:
                self._report.find("no_header", byte=0)
            self._result.version = NEWEST_VERSION if named_version is None else min(named_version, NEWEST_VERSION)
            self._next_seq = None
            return

        self._result.version = version
        self._novelties.is_newer |= header_is_newer(row)
        extra_keys = ", ".join(sorted(row.keys() - HEADER_KEYS))
        if version > NEWEST_VERSION:
            self._report.find("newer_version", byte=0, detail=f"v{version}")
        elif named_version is not None and named_version != version:
            self._report.find("version_mismatch", byte=0, detail=f"{self._name} / v{version}")
        elif as_int(row.get("createdAt")) is None or type(row.get("id")) is not str:
            self._report.find("no_header", byte=0, detail="id, createdAt")
        elif extra_keys and not self._novelties.excuses_field(f"session: {extra_keys}", None):
            self._report.find("unexpected_field", byte=0, detail=extra_keys)
        elif flaw := self._novelties.flaw(header_shape(version), row, "session: ", None):
            self._report.find("malformed_event", byte=0, detail=f"session: {flaw.removeprefix('.')}")
        else:
            self._rules = RuleBook(row, version, self._novelties.flaw)

    def _check_seq(self, event: Event) -> None:
        expected = self._next_seq
        if event.seq != expected:
            self._lose_rows()
        if event.seq is None:
            self._report.has_unplaced_rows = True
            self._report.find("malformed_event", seq=self._last_seq, detail=event.type)
            self._next_seq = None
            return

        if expected is not None and event.seq != expected:
            self._report_disorder(event.seq, expected)
        self._last_seq = event.seq
        self._next_seq = event.seq + event.span

    def _report_disorder(self, seq: int, expected: int) -> None:
        kind: DamageKind = "seq_gap" if seq > expected else "seq_duplicate"
        finding = self._report.find(kind, seq=seq, detail=f"{expected} → {seq}")
        if self._version < NEWEST_VERSION:
            self._drop_from(finding)

    def _drop_from(self, finding: Finding) -> None:
        is_known_to_refuse = finding.count > 1 and finding not in self._dropped
        if is_known_to_refuse:
            self._is_refused_all_the_same = True
        if finding not in self._dropped:
            self._dropped.append(finding)

    def _check_event(self, event: Event) -> None:
        row = event.row or {}
        is_known = row["type"] in words_of_version("event", self._version)
        if not is_known:
            self._check_unknown_event(event, row)
        elif self._version < upgrade.FIRST_TOLERANT_VERSION and upgrade.is_old_descriptor(event):
            self._report_outdated("old_descriptor", event, upgrade.renew_descriptor)

        extra_keys = ", ".join(sorted(row.keys() - ENVELOPE_KEYS))
        if extra_keys and not self._novelties.excuses_field(f"{event.type}: {extra_keys}", event.seq):
            finding = self._report.find("unexpected_field", seq=event.seq, detail=extra_keys)
            self._lose_rows()
            if self._version in (2, 3) or (self._version < 2 and row["type"] in PACKED_ROWS):
                self._drop_from(finding)
        elif self._rules and event.seq is not None and (breach := self._rules.take(event, is_known)):
            self._report_breach(breach, event.seq)

    def _report_breach(self, breach: Breach, seq: int | None) -> None:
        finding = self._report.find(breach.kind, seq=seq, detail=breach.detail)
        finding.only_newer = self._version < upgrade.FIRST_TOLERANT_VERSION
        self._lose_rows()
        if breach.ends_migration:
            self._drop_from(finding)

    def _finish_rules(self) -> None:
        if self._rules and (breach := self._rules.finish(self._result.events)):
            self._report_breach(breach, None)
        if not self._is_refused_all_the_same:
            for finding in self._dropped:
                finding.effect = "drops_rest"

    def _check_unknown_event(self, event: Event, row: Json) -> None:
        """Reports an unknown event. DSH skips one that is marked ignorable, but migrates none from before v3."""
        if self._version >= upgrade.FIRST_TOLERANT_VERSION:
            if not event.ignorable:
                self._report_unmarked(event)
            return
        kind: FindingKind = "old_plugin_event" if event.ignorable else "unknown_event"
        self._report_outdated(kind, event, upgrade.blank if upgrade.can_be_blanked(event) else None, row["type"])

    def _report_unmarked(self, event: Event) -> None:
        name = (event.row or {})["type"]
        is_excused = self._novelties.excuses_type(event)
        if is_excused and not self._mark_newer:
            self._report.note("newer_event", event.seq, name)
            return
        self._report.find("newer_event" if is_excused else "unknown_event", repairable=True, seq=event.seq, detail=name)
        self._report.edit(event.pos, _mark_ignorable)

    def _report_outdated(self, kind: FindingKind, event: Event, edit: Edit | None, detail: str = "") -> None:
        """Reports an event that the release which wrote it accepts, but a newer DSH refuses."""
        if self._for_upgrade and edit:
            finding = self._report.find(kind, repairable=True, seq=event.seq, detail=detail)
            self._report.edit(event.pos, edit)
        elif kind == "unknown_event":
            finding = self._report.find(kind, seq=event.seq, detail=detail)
        else:
            finding = self._report.note(kind, event.seq, detail)
        finding.only_newer = True
        finding.for_upgrade |= edit is not None

    def _check_frames(self) -> None:
        """Checks the frames and the tail.

        DSH lets a row run on into the next frame, but not the header, nor the last whole frame's last row.
        """
        reader, report = self._reader, self._report
        if self._result.session_id is not None and not header_stands_alone(reader):
            report.find("header_frame", repairable=True, byte=0)

        whole_frames = []
        if reader.compressed:
            whole_frames = [extent for extent in reader.extents if extent.start < extent.end and not extent.torn]
        ends_inside_a_line = bool(whole_frames) and not whole_frames[-1].ends_line
        row_is_split = ends_inside_a_line and not self._last_row_unended
        if row_is_split:
            report.find("split_row", byte=whole_frames[-1].start)

        if tail := reader.tail:
            # The reader gives half a row as a tail too, with no byte of its own.
            is_the_split_row = row_is_split and tail.byte is None
            if not is_the_split_row:
                report.find(tail.kind, repairable=tail.kind in ("torn_tail", "zero_tail"), byte=tail.byte)

        for frame in whole_frames:
            if frame.skippable:
                report.find("skippable_frame", byte=frame.start)
