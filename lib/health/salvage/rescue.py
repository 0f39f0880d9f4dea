"""Tries plan after plan in a temporary folder, and puts the first that passes `check` beside the damaged log."""

import uuid
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...common.paths import is_absolute
from ...common.scratch import scratch_folder
from ...common.values import Json, as_str, dump_json
from ...log.codec import compress_frame
from ...log.faults import LogChangedError
from ...log.header import Header
from ...log.rows import events_at
from ...log.vocabulary import NEWEST_VERSION
from ..diagnosis import diagnose
from ..errors import RepairRefusedError, cannot_write, changed_meanwhile
from ..findings import Finding
from ..repair import mended
from .outline import Outline, Row, outline_of
from .plans import KeptTurn, LostTurn, Method, Plan, last_writer, whole_turns
from .publishing import publish
from .renumbering import Renumbering, Sessions

_ROUNDS_ROW_BY_ROW = 30
"""Each round writes and checks the whole draft. After this many, a refused row takes its like with it, if it can."""
_FRAME_BYTES = 256 * 1024


@dataclass(slots=True)
class Salvage:
    id: str | None
    """The new session's id. None in a dry run, as is `path`."""
    path: str | None
    title: str
    method: Method
    kept: list[KeptTurn]
    lost: list[LostTurn]
    dropped_rows: int
    """How many of the readable rows were left out."""


def salvage(path: str, *, dry_run: bool = False) -> Salvage:
    """Writes a new session from what a damaged log still holds. Raises RepairRefusedError."""
    diagnosis = diagnose(path)
    if not diagnosis.report.findings():
        raise RepairRefusedError("not_needed", "The log has no finding, so there is nothing to salvage.")
    try:
        with scratch_folder() as scratch:
            draft = _Draft(outline_of(path), scratch, diagnosis.is_newer)
            plan = draft.first_sound_plan()
            dropped = len(draft.outline.rows) - draft.rows_taken
            result = Salvage(None, None, draft.title, plan.method, plan.kept, plan.lost, dropped)
            if not dry_run:
                result.id, result.path = draft.header["id"], publish(draft.path, draft.header, Path(path))
            return result
    except LogChangedError:
        raise changed_meanwhile() from None
    except OSError as error:
        raise cannot_write(error, path) from None


def _beyond_salvage(why: str) -> RepairRefusedError:
    return RepairRefusedError("beyond_salvage", f"{why} Nothing was written.")


def _old_header(row: Json) -> Header:
    """The damaged log's header. A version in quotes still says which format it is."""
    in_quotes = {str(version): version for version in range(NEWEST_VERSION + 1)}
    return Header.of(row | {"version": in_quotes.get(as_str(row.get("version")) or "", row.get("version"))})


def _new_header(old: Header) -> Json:
    """The new session's header. The session stands alone, even if the old one was a fork or a subagent."""
    if old.version is None or old.version < 0:
        raise _beyond_salvage("The log's header is lost or names no format, so its format is not known.")
    if old.version > NEWEST_VERSION:
        raise _beyond_salvage("The log is of a newer format than this viewer knows. Update the viewer.")
    header: Json = {"type": "session", "version": old.version, "id": f"session-{uuid.uuid4()}"}
    header["createdAt"] = max(0, old.created or 0)
    if old.cwd and is_absolute(old.cwd):
        header["cwd"] = old.cwd
    if old.version >= 2:
        header["isSeeded"] = False
    header["delegationDepth"] = 0
    if old.preset:
        header["agentPreset"] = old.preset
    return header


class _Draft:
    """The new log, as the latest plan has made it."""

    def __init__(self, outline: Outline, folder: Path, is_newer: bool) -> None:
        self.outline = outline
        old = _old_header(outline.header or {})
        self.header = _new_header(old)
        self._sessions = Sessions(old.id, self.header["id"], self.header["version"], is_newer)
        first_prompt = next((row.prompt for row in outline.rows if row.prompt), "Untitled")
        self.title = f"Salvaged: {outline.title or first_prompt[:60]}"
        generation = f".v{self.header['version']}" if self.header["version"] else ""
        self.path = folder / f"session{generation}.jsonl{'.zstd' if outline.map.compressed else ''}"
        self.rows_taken = 0
        self._seqs: list[int] = []
        self._origins: list[int | None] = []
        """For each of `_seqs`, where its row lies in the damaged log."""

    def first_sound_plan(self) -> Plan:
        plan = last_writer(self.outline.rows)
        if plan and plan.kept and not self._findings_of(plan):
            return plan
        refused: dict[Row, str] = {}
        for rounds in count(1):
            plan = whole_turns(self.outline.rows, refused)
            if not plan.kept:
                raise _beyond_salvage("No turn of the log is whole.")
            findings = self._findings_of(plan)
            if not findings:
                return plan
            culprits = self._culprits(findings, plan)
            if not culprits:
                break
            refused |= culprits
            if rounds >= _ROUNDS_ROW_BY_ROW:
                refused |= _dispensable_like(culprits, plan)
        raise _beyond_salvage("No choice of its turns passes the check.")

    def _findings_of(self, plan: Plan) -> list[Finding]:
        """Writes the draft, repairs it if that is all it needs, and returns what remains."""
        with self.path.open("wb") as file:
            file.writelines(self._frames(plan))
        diagnosis = diagnose(str(self.path), for_upgrade=True)
        findings = diagnosis.report.findings()
        if findings and all(finding.repairable for finding in findings):
            repaired = self.path.with_name("repaired")
            with repaired.open("wb") as file:
                file.writelines(mended(diagnosis))
            repaired.replace(self.path)
            return diagnose(str(self.path), for_upgrade=True).report.findings()
        return [finding for finding in findings if not (finding.repairable or finding.blocked)]

    def _frames(self, plan: Plan) -> Iterator[bytes]:
        pack = compress_frame if self.outline.map.compressed else bytes
        yield pack(dump_json(self.header) + b"\n")
        self._seqs, self._origins = [], []
        events = events_at(self.outline.map, [row.pos for row in plan.rows])
        batch = bytearray()
        for row, origin in Renumbering(self._sessions, plan.first_after_loss).rows(events, self.title):
            if len(batch) > _FRAME_BYTES:
                yield pack(bytes(batch))
                batch.clear()
            batch += dump_json(row) + b"\n"
            self._seqs.append(row["seq0"] if type(row.get("seq0")) is int and "seq" not in row else row["seq"])
            self._origins.append(origin)
        self.rows_taken = len(set(self._origins) - {None})
        yield pack(bytes(batch))

    def _culprits(self, findings: list[Finding], plan: Plan) -> dict[Row, str]:
        """The rows of the damaged log at which the draft's findings lie, each with what was found."""
        found: dict[int, str] = {}
        for finding in findings:
            if finding.seq is None:  # it is about the session as a whole, and only these rows can cause that
                positions = [row.pos for row in plan.rows if row.type.startswith(("subagent/", "compaction/"))]
            else:
                earlier = self._origins[: bisect_right(self._seqs, finding.seq)]
                positions = [next((origin for origin in reversed(earlier) if origin is not None), -1)]
            found |= dict.fromkeys(positions, ", ".join([finding.kind, *finding.details[:1]]))
        return {row: found[row.pos] for row in plan.rows if row.pos in found}


def _dispensable_like(culprits: dict[Row, str], plan: Plan) -> dict[Row, str]:
    """The rows of the culprits' types that their turns can do without."""
    found = {row.type: why for row, why in culprits.items() if not row.is_essential}
    return {row: found[row.type] for row in plan.rows if row.type in found and not row.is_essential}
