"""Background commands. Their failure is reported later, and belongs to the call that started them."""

from ..common.values import as_str
from ..log.events import Event
from ..tools.jobs import JobEnd, end_in_notice, end_in_output, end_in_settlement
from .calls_by_id import CallsById
from .items import CallItem


class BackgroundJobs:
    """Links jobs to the calls that started them. If a `take` method finds that a job failed, it returns that call."""

    def __init__(self, is_resumed: bool) -> None:
        self._starters = CallsById(is_resumed)
        self._asked_about: dict[CallItem, str] = {}
        """The job that each running `job_output` call asks about."""

    def note_start(self, call: CallItem, job: str) -> None:
        self._starters.put(job, call)

    def note_job_output_call(self, call: CallItem, job: str | None) -> None:
        if job:
            self._asked_about[call] = job

    def take_job_output(self, call: CallItem, output: str) -> CallItem | None:
        """Take a `job_output` result. If the job's start is lost, the first call to report its failure is blamed."""
        job = self._asked_about.pop(call, None)
        end = end_in_output(output)
        if end is None or not end.failed:
            return None
        starter = self._starters.get(job) or call
        self._starters.put(job, starter)
        return _if_failed(starter, end)

    def take_settlement(self, event: Event, call: CallItem | None) -> CallItem | None:
        """Take a `job/settled` event. `call` is the call that the event names."""
        job = as_str(event.data.get("jobId"))
        starter = _if_failed(call or self._starters.get(job), end_in_settlement(event.data))
        self._starters.put(job, starter)
        return starter

    def take_notice(self, text: str) -> CallItem | None:
        """Take the message with which DSH tells the model that a job has ended."""
        job, end = end_in_notice(text)
        return _if_failed(self._starters.get(job), end) if end and end.failed else None


def _if_failed(call: CallItem | None, end: JobEnd | None) -> CallItem | None:
    if call is None or end is None or not end.failed:
        return None
    call.job_exit_code = end.exit_code
    return call
