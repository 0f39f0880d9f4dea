"""Checks that each step's declared calls, calls and results agree, and plans the edits that would make them.

The id that the assistant declared is the right one. `matching.py` finds the rows that belong to each declaration, and
`declared_ids.py` checks the declarations themselves.
"""

from collections import Counter
from functools import partial

from ..log.call_ids import id_places, set_call_id
from ..log.events import Event
from .declared_ids import DeclaredIdCheck
from .findings import DamageKind, Report
from .matching import CallRow, Declaration, StepRows, declarations_in, match_step, owner_of


class PairingCheck:
    """Takes a log's events in order, gathers the rows of each step, and checks them when the step ends."""

    def __init__(self, report: Report, version: int) -> None:
        self._report = report
        self._declared_ids = DeclaredIdCheck(report, version)
        self._step = StepRows()
        # Three kinds of row can repeat a call's id after its step has ended.
        self._result_ids: dict[int | None, str] = {}
        """For pruned copies: the right id of each result, by its seq."""
        self._renamed_jobs: dict[str, str] = {}
        """For jobs that settle later: the new id of the call, by the job's id."""
        self._renamed_asks: dict[str, str] = {}
        """For late answers: the new id of an `ask_user_question` call, by its old one."""

    def lose_rows(self) -> None:
        """Notes that rows are missing or repeated here. That is a finding already, so the step need not balance."""
        self._step.incomplete = True

    def take(self, event: Event) -> None:
        match event.type:
            case "step/start" | "step/end" | "turn/start" | "turn/end":
                self.end_step(closed=True)
            case "assistant/chunk":
                self._declared_ids.take_chunk(event)
            case "assistant/message" if not event.replaces:
                declarations = declarations_in(event)
                self._step.declarations += declarations
                self._declared_ids.take_message(event, declarations)
            case "tool/call":
                self._step.calls.append(CallRow.of(event))
            case "tool/result" if event.replaces:
                original_seq, _ = event.replaces
                self._take_pruned_copy(CallRow.of(event), original_seq)
            case "tool/result":
                self._step.results.append(CallRow.of(event))
            case _ if id_places(event):
                self._take_mention(CallRow.of(event), is_late_answer=event.type == "user/message")

    def _take_pruned_copy(self, copy: CallRow, original_seq: int | None) -> None:
        right_id = self._result_ids.get(original_seq)
        if right_id is None:
            return
        self._result_ids[copy.seq] = right_id  # the copy may be pruned in its turn
        wrong_id = copy.id_other_than(right_id)
        if wrong_id is not None:
            self._rename(copy, right_id)
            self._report_wrong_id(copy, wrong_id)

    def _take_mention(self, mention: CallRow, is_late_answer: bool) -> None:
        if is_late_answer and mention.id in self._renamed_asks:
            self._rename(mention, self._renamed_asks[mention.id])
        elif mention.job_id in self._renamed_jobs:
            self._rename(mention, self._renamed_jobs.pop(mention.job_id))
        elif not is_late_answer:
            self._step.mentions.append(mention)

    def end_step(self, closed: bool) -> None:
        """Checks the step. One that is not `closed` is the log's last, and its calls may yet get their results."""
        step, self._step = self._step, StepRows()
        self._declared_ids.end_step()
        if step.incomplete:
            return

        repeated_id = _most_repeated_id(step.declarations)
        if repeated_id is not None:
            self._report.find("unbalanced_calls", seq=step.declarations[0].seq, detail=repeated_id)
            return

        unmatched = match_step(step)
        if unmatched.ambiguous:
            first = unmatched.rows[0]
            self._report.find("id_mismatch", repairable=False, seq=first.seq, detail=first.id)
            return

        for row in unmatched.rows:
            self._report.find("unbalanced_calls", seq=row.seq, detail=row.id)
        # An unmatched row may be the very result that a call lacks, and one cause gets one finding.
        needs_all_results = closed and not unmatched.rows
        for declaration in step.declarations:
            lacks_result = needs_all_results and declaration.result is None
            if lacks_result or not (declaration.is_in_order or unmatched.rows):
                self._report.find("unbalanced_calls", seq=declaration.seq, detail=declaration.id)
            self._correct_call_and_result(declaration)
            self._remember_for_later_steps(declaration)
        for mention in step.mentions:
            self._correct_mention(mention, step.declarations)

    def _correct_call_and_result(self, declaration: Declaration) -> None:
        # A call counts once, however many of its rows are wrong. An empty id was counted with its message.
        counted = declaration.id == ""
        for row in declaration.call, declaration.result:
            if row is None:
                continue
            wrong_id = row.id_other_than(declaration.right_id)
            if wrong_id is None:
                continue
            self._rename(row, declaration.right_id)
            if not counted:
                self._report_wrong_id(row, wrong_id)
                counted = True

    def _remember_for_later_steps(self, declaration: Declaration) -> None:
        call, result = declaration.call, declaration.result
        if result:
            self._result_ids[result.seq] = declaration.right_id
        if call and declaration.signature.name == "ask_user_question" and call.id != declaration.right_id:
            self._renamed_asks[call.id] = declaration.right_id

    def _correct_mention(self, mention: CallRow, declarations: list[Declaration]) -> None:
        """Renames a mention along with its call. DSH loads most mentions unchecked, so this is no finding."""
        if mention.job_id in self._renamed_jobs:
            self._rename(mention, self._renamed_jobs.pop(mention.job_id))
            return
        owner = owner_of(mention, declarations)
        if owner is None or owner.right_id == mention.id:
            return
        self._rename(mention, owner.right_id)
        if mention.job_id:
            self._renamed_jobs[mention.job_id] = owner.right_id

    def _rename(self, row: CallRow, right_id: str) -> None:
        self._report.edit(row.pos, partial(set_call_id, new=right_id))

    def _report_wrong_id(self, row: CallRow, wrong_id: str) -> None:
        kind: DamageKind = "id_mismatch" if wrong_id else "empty_call_id"
        self._report.find(kind, repairable=True, seq=row.seq, detail=wrong_id)


def _most_repeated_id(declarations: list[Declaration]) -> str | None:
    """The id that is declared most often. None if all the ids differ, as DSH demands within a step."""
    counts = Counter(declaration.right_id for declaration in declarations)
    if len(counts) == len(declarations):
        return None
    return max(counts, key=lambda right_id: counts[right_id])
