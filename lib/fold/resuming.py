"""Folds only the end of a log whose earlier questions are in the index."""

from dataclasses import dataclass

from ..log.events import Event
from ..log.messages import Message
from .model_calls import ModelCallRow
from .requests import Requests
from .resume_point import ReachesBackError, ResumePoint
from .session import SessionFold
from .summary import Earlier, Summary, first_words, own_duration


@dataclass(frozen=True, slots=True)
class Resumption:
    """A resume point, with those figures of the rows before it that the whole log's summary does not give."""

    point: ResumePoint
    first_question: str | None
    duration: int | None

    def earlier(self, whole: Summary) -> Earlier:
        count = self.point.questions

        def before(rows: list[ModelCallRow]) -> list[ModelCallRow]:
            return [row for row in rows if row.question is not None and row.question <= count]

        return Earlier(
            inherited_count=min(whole.inherited_count, count),
            first_question=self.first_question,
            duration=self.duration,
            model_calls=before(whole.model_calls),
            inherited_calls=before(whole.inherited_calls),
            starts=whole.starts[: max(0, count - whole.inherited_count)],
            waste=[waste for waste in whole.waste if waste.question <= count],
            runs=[run for run in whole.runs if run.first < self.point.requests.count],
            actions=[each for each in whole.actions if each.question <= count],
        )


def latest_resumption(fold: SessionFold, earlier: Earlier) -> Resumption | None:
    """The last point from which the fold could be resumed, given that all its questions so far have been stored."""
    for point in reversed(fold.resume_points):
        if _is_settled(fold, point):
            questions = [each for each in fold.conversation.questions.in_order if each.pos < point.pos]
            turns = [each for each in fold.tracker.turns.in_order if each.end_pos and each.end_pos <= point.pos]
            return Resumption(point, first_words(questions, earlier), own_duration(turns, earlier))
    return None


def _is_settled(fold: SessionFold, point: ResumePoint) -> bool:
    """Whether a question has followed the point, and nothing after it belongs to one before it or has changed one."""
    before = fold.conversation.at(point.pos)
    has_later_items = before is not None and any(item.pos > point.pos for item in before.items[-1:])
    is_followed = fold.conversation.count > point.questions
    return is_followed and not has_later_items and not fold.revisions.reaches_across(point.pos)


class ResumedFold(SessionFold):
    """The fold of the rows after a resume point. Its questions and notices are what a fold of the whole log gives.

    Where they might not be, `take` raises ReachesBackError. Its turns and its surface are of no use to replies.
    """

    def __init__(self, point: ResumePoint, earlier: Earlier) -> None:
        super().__init__(is_resumed=True)
        self.waste.requests = Requests(point.requests)
        results = (result for waste in earlier.waste for result in waste.results)
        self.waste.has_large_results = any(each.end is None or each.end >= point.requests.count for each in results)
        self._surface_known_from = point.pos
        """Which messages a compaction has replaced is not known here, so any before it may have left the surface."""
        self.resume_points.append(point)
        self.revisions.latest = point.pos
        self._previous = Event("turn/end", point.seq, point.time, {}, point.pos)
        self._next_seq = point.seq + 1
        self.last_time = point.time
        self.header = point.header
        self.tracker.inherited_by_header = point.header
        self.title = point.title
        self.label = point.label
        self.has_chosen_preset = point.has_chosen_preset
        self.is_newer = point.is_newer
        self._calls.has_persistent_shell = point.has_persistent_shell
        self.tracker.provider = point.provider
        self.tracker.model = point.model
        self._calls.cwd = point.cwd
        self.surface.system_seqs = point.system_seqs
        self.conversation.count = point.questions
        self.conversation.last_key = point.last_question
        self.conversation.last_message_id = point.last_message_id
        for notice in point.notices:
            self.notices.add(notice)

    def _take_unexpected_seq(self, event: Event) -> None:
        raise ReachesBackError

    def _mark_inherited(self, event: Event) -> None:
        raise ReachesBackError

    def _take_replacement(self, event: Event, victims: list[int]) -> None:
        first, last = event.replaces or (None, None)
        if Message.of(event).kind == "compact-checkpoint":
            if self.waste.has_large_results:  # only the whole surface tells which of them are gone now
                raise ReachesBackError
            self._surface_known_from = event.pos
        elif not self._renews_system_prompt(event):
            is_one_known_message = first == last and bool(victims) and victims[0] > self._surface_known_from
            if not (is_one_known_message and self.conversation.at(victims[0])):
                raise ReachesBackError
        super()._take_replacement(event, victims)
