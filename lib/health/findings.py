"""What a diagnosis finds, and the changes that would mend it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..log.events import Event

_MAX_DETAILS = 20
_DSH_LOADS = frozenset({"torn_tail"})
_LEAVES_THE_REST_SOUND = frozenset({"unknown_event", "id_mismatch", "empty_call_id", "unbalanced_calls"})
"""Any other finding that cannot be repaired means that events are missing or unread, and repair would be guessing."""


@dataclass(slots=True)
class Finding:
    kind: str
    repairable: bool
    seq: int | None = None
    """The first place, as an event or as a byte of the file."""
    byte: int | None = None
    count: int = 0
    details: list[str] = field(default_factory=list)
    effect: str = "refuses"
    """What the newest DSH does: `refuses` the session, `loads` it, or `drops_rest` of it without a word."""
    blocked: bool = False
    """It could be repaired, if the log had no worse damage."""


@dataclass(slots=True)
class Health:
    id: str
    path: str
    version: int | None
    findings: list[Finding]
    notes: list[Finding]
    repairable: bool
    """A repair would leave no finding."""


Edit = Callable[[Event], None]


class Report:
    def __init__(self) -> None:
        self._findings: dict[tuple[str, bool], Finding] = {}
        self._notes: dict[tuple[str, bool], Finding] = {}
        self.edits: dict[int, list[Edit]] = {}
        """By the position of the row. A row with an empty list is only written out again cleanly."""

    def find(
        self, kind: str, *, repairable: bool = False, seq: int | None = None, byte: int | None = None, detail: str = ""
    ) -> Finding:
        effect = "loads" if kind in _DSH_LOADS else "refuses"
        return _count(self._findings, Finding(kind, repairable, seq, byte, effect=effect), detail)

    def note(self, kind: str, seq: int | None = None, detail: str = "") -> None:
        _count(self._notes, Finding(kind, False, seq), detail)

    def edit(self, pos: int, edit: Edit) -> None:
        self.edits.setdefault(pos, []).append(edit)

    def findings(self) -> list[Finding]:
        findings = list(self._findings.values())
        if any(not (f.repairable or f.blocked) and f.kind not in _LEAVES_THE_REST_SOUND for f in findings):
            for finding in findings:
                finding.blocked, finding.repairable = finding.blocked or finding.repairable, False
        return findings

    def notes(self) -> list[Finding]:
        return list(self._notes.values())


def _count(table: dict[tuple[str, bool], Finding], first: Finding, detail: str) -> Finding:
    finding = table.setdefault((first.kind, first.repairable), first)
    finding.count += 1
    if detail and detail[:200] not in finding.details and len(finding.details) < _MAX_DETAILS:
        finding.details.append(detail[:200])
    return finding
