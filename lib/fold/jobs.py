"""Background commands. Their end is reported later, and belongs to the call that started them."""

from ..common.values import as_str
from ..log.events import Event
from ..tools.jobs import JobEnd, end_in_notice, end_in_output, end_in_settlement
from .calls_by_id import CallsById
from .items import CallItem

EndedJob = tuple[CallItem, JobEnd]
"""The call that started a job, and how the job ended."""


class BackgroundJobs:
    """Links jobs to the calls that started them."""

    def __init__(self, is_resumed: bool) -> None:
        self._starters = CallsById(is_resumed)
        self._asked_about: dict[CallItem, str] = {}
        """The job that each running `job_output` call asks about."""

    def note_start(self, call: CallItem, job: str) -> None:
        self._starters.put(job, call)

    def note_job_output_call(self, call: CallItem, job: str | None) -> None:
        if job:
            self._asked_about[call] = job

    def take_job_output(self, call: CallItem, output: str) -> EndedJob | None:
        """Take a `job_output` result. If the job's start is lost, the first call to report its failure is blamed."""
        job = self._asked_about.pop(call, None)
        end = end_in_output(output)
        if end is None or not end.is_known:
            return None
        return self._ended(job, self._starters.get(job) or (call if end.failed else None), end)

    def take_settlement(self, event: Event, call: CallItem | None) -> EndedJob | None:
        """Take a `job/settled` event. `call` is the call that the event names."""
        job = as_str(event.data.get("jobId"))
        return self._ended(job, call or self._starters.get(job), end_in_settlement(event.data))

    def take_notice(self, text: str) -> EndedJob | None:
        """Take the message with which DSH tells the model that a job has ended."""
        job, end = end_in_notice(text)
        return self._ended(job, self._starters.get(job), end) if end and end.is_known else None

    def _ended(self, job: str | None, starter: CallItem | None, end: JobEnd) -> EndedJob | None:
        if starter is None or not end.is_known:
            return None
        if end.failed:
            self._starters.put(job, starter)
        return starter, end
