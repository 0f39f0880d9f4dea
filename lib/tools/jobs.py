"""How a background job ended, from any of the three places that tell it."""

import re
from typing import NamedTuple

from ..common.values import Json, as_str
from .results import without_spill_notice

_STATUS = r"\[status: (?P<status>\w+)(?:, (?P<detail>(?:[^\[\]\n]|\[[^\[\]\n]*\])*+))?\]"
"""A job's status. After a denial by the sandbox, its detail has brackets of its own."""
_STATUS_AT_END = re.compile(_STATUS + r"\s*\Z")
_NOTICE = re.compile(r"background job (?P<job>\S+) ")
_STATUS_IN_NOTICE = re.compile(r"finished " + _STATUS)
_EXIT_CODE = re.compile(r"exit code: (-?\d{1,12})")
_TAIL_CHARACTERS = 1500


class JobEnd(NamedTuple):
    status: str | None
    exit_code: int | None

    @staticmethod
    def of(status: str | None, detail: str | None) -> "JobEnd":
        exit_code = _EXIT_CODE.match(detail or "")
        return JobEnd(status, int(exit_code[1]) if exit_code else None)

    @property
    def failed(self) -> bool:
        """Whether the job failed. A kill was asked for, so it is no failure; `completed` may have any exit code."""
        return self.status == "failed" or (self.status != "killed" and bool(self.exit_code))

    @property
    def is_known(self) -> bool:
        """Whether it tells how the job's command went."""
        return self.failed or (self.status != "killed" and self.exit_code is not None)


def end_in_output(output: str) -> JobEnd | None:
    """A job's end, from the status line at the end of a `job_output` result."""
    status = _STATUS_AT_END.search(without_spill_notice(output)[-_TAIL_CHARACTERS:])
    return JobEnd.of(status["status"], status["detail"]) if status else None


def end_in_settlement(data: Json) -> JobEnd:
    return JobEnd.of(as_str(data.get("status")), as_str(data.get("detail")))


def end_in_notice(text: str) -> tuple[str | None, JobEnd | None]:
    """The job's id and end in DSH's notice. The last status counts, since the quoted command may imitate one."""
    notice = _NOTICE.match(text)
    statuses = list(_STATUS_IN_NOTICE.finditer(text[-_TAIL_CHARACTERS:]))
    if notice is None or not statuses:
        return None, None
    return notice["job"], JobEnd.of(statuses[-1]["status"], statuses[-1]["detail"])
