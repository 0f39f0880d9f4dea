"""What a diagnosis finds, and the edits that would mend it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..log.events import Event

DamageKind = Literal[
    # Tool calls
    "id_mismatch",
    "empty_call_id",
    "unbalanced_calls",
    # Events
    "unknown_event",
    "malformed_event",
    "unexpected_field",
    "broken_rule",
    "seq_gap",
    "seq_duplicate",
    # Rows
    "resaved",
    "bad_row",
    "curly_quotes",
    "not_utf8",
    "split_row",
    "row_too_large",
    "too_deep",
    # Frames
    "torn_tail",
    "zero_tail",
    "header_frame",
    "bad_frame",
    "skippable_frame",
    "frame_too_large",
    # The file as a whole
    "newer_version",
    "version_mismatch",
    "no_header",
    "utf16",
    "cr_line_ends",
    "pretty_printed",
    "empty_log",
    "unreadable",
    # The home
    "blocked_by_neighbour",
    "unreadable_folder",
    "loose_log",
]
NoteKind = Literal[
    "old_descriptor",
    "old_plugin_event",
    "duplicate_id",
    "misplaced",
    "mixed_encoding",
    "newer_event",
    "newer_field",
    "superseded",
]
"""What is not damage to the log, but can stop DSH, or is beyond the viewer."""
FindingKind = Literal[DamageKind, NoteKind]

Effect = Literal["refuses", "loads", "drops_rest", "unknown"]
"""What the newest DSH does: it refuses the session, loads it, or drops the rest of it without a word."""

_EFFECTS: dict[FindingKind, Effect] = {
    "torn_tail": "loads",
    # These are the viewer's own limits.
    "row_too_large": "unknown",
    "too_deep": "unknown",
    "frame_too_large": "unknown",
    "newer_event": "unknown",
    "newer_field": "unknown",
}

_MAX_DETAILS = 20
_MAX_DETAIL_CHARACTERS = 200
_LEAVES_THE_REST_SOUND: frozenset[FindingKind] = frozenset(
    {"unknown_event", "id_mismatch", "empty_call_id", "unbalanced_calls", "malformed_event", "broken_rule"}
)


@dataclass(slots=True)
class Finding:
    kind: FindingKind
    repairable: bool
    seq: int | None = None
    """The seq of the first occurrence. Damage that has no event gives its place in the file, as `byte`."""
    byte: int | None = None
    count: int = 0
    details: list[str] = field(default_factory=list)
    effect: Effect = "refuses"
    blocked: bool = False
    """Whether it could be repaired if the log had no worse damage."""
    only_newer: bool = False
    """Whether it stops a newer DSH from migrating the log, while the release that wrote the log may well load it."""
    for_upgrade: bool = False
    """Whether `repair --for-upgrade` mends it."""


@dataclass(slots=True)
class Health:
    id: str
    path: str
    version: int | None
    findings: list[Finding]
    notes: list[Finding]
    repairable: bool
    """Whether the log has findings and a repair would mend them all."""


Edit = Callable[[Event], None]
"""A function that changes an event's row in place."""


class Category(NamedTuple):
    """The key by which occurrences are grouped into one finding."""

    kind: FindingKind
    repairable: bool

    @staticmethod
    def of(finding: Finding) -> "Category":
        return Category(finding.kind, finding.repairable)


class Report:
    """The findings, notes and planned edits of one log, gathered while it is read."""

    def __init__(self) -> None:
        self._findings: dict[Category, Finding] = {}
        self._notes: dict[Category, Finding] = {}
        self.edits: dict[int, list[Edit]] = {}
        """The planned edits, by their row's position. A row with an empty list is only written out again cleanly."""
        self.has_unplaced_rows = False
        """Whether some row has no seq, so that it cannot be told whether any are missing."""

    def find(
        self,
        kind: FindingKind,
        *,
        repairable: bool = False,
        seq: int | None = None,
        byte: int | None = None,
        detail: str = "",
    ) -> Finding:
        """Counts one occurrence of damage, and returns the finding that it belongs to."""
        effect = _EFFECTS.get(kind, "refuses")
        return _count(self._findings, Finding(kind, repairable, seq, byte, effect=effect), detail)

    def note(self, kind: FindingKind, seq: int | None = None, detail: str = "") -> Finding:
        return _count(self._notes, Finding(kind, False, seq, effect=_EFFECTS.get(kind, "refuses")), detail)

    def edit(self, pos: int, edit: Edit) -> None:
        self.edits.setdefault(pos, []).append(edit)

    def write_again(self, pos: int) -> None:
        """Plans to write a row as DSH would, with nothing in it changed. A blank line is dropped."""
        self.edits.setdefault(pos, [])

    def findings(self) -> list[Finding]:
        findings = list(self._findings.values())
        if self.has_unplaced_rows or any(_blocks_repair(finding) for finding in findings):
            for finding in findings:
                if finding.repairable:
                    finding.repairable = False
                    finding.blocked = True
        return findings

    def notes(self) -> list[Finding]:
        return list(self._notes.values())


def _blocks_repair(finding: Finding) -> bool:
    """Whether the finding leaves events missing or unread, so that any repair of the log would be a guess."""
    if finding.repairable or finding.blocked:
        return False
    return finding.kind not in _LEAVES_THE_REST_SOUND


def _count(findings: dict[Category, Finding], occurrence: Finding, detail: str) -> Finding:
    """Adds an occurrence to the finding of its category. The first one becomes that finding, and gives its place."""
    finding = findings.setdefault(Category.of(occurrence), occurrence)
    finding.count += 1
    detail = detail[:_MAX_DETAIL_CHARACTERS]
    if detail and detail not in finding.details and len(finding.details) < _MAX_DETAILS:
        finding.details.append(detail)
    return finding
