"""Parses a shell call's result. Markers count only at the end of its text, since output can imitate them."""

import re
from dataclasses import dataclass, field

_MARKER = re.compile(
    r"\[(?:(?:exit code: |Command finished with exit code )(?P<exit>-?\d{1,12})"
    r"|killed by signal: (?P<signal>\w+)"
    r"|timed out after (?P<timeout>\d{1,12})ms"
    r"|still running after \d+ms; moved to background job (?P<job>[^\]\s]+)"
    r"|(?P<note>(?:sandbox|stopped): .*))\]"
)
_BACKGROUND = re.compile(r"started background job (\S+)\s*")
_STDERR = re.compile(r"^\[stderr\]\r?\n", re.MULTILINE)


@dataclass(slots=True)
class ShellOutput:
    stdout: str = ""
    stderr: str = ""
    exit_code: int | None = None
    signal: str | None = None
    timeout_ms: int | None = None
    background_job: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return bool(self.exit_code) or self.signal is not None or self.timeout_ms is not None


def read_shell(text: str) -> ShellOutput:
    shell = ShellOutput()
    if started := _BACKGROUND.fullmatch(text):
        shell.background_job = started[1]
        return shell
    body = _take_markers(text, shell)
    if body.strip() != "(no output)":
        shell.stdout, *stderr = _STDERR.split(body, maxsplit=1)
        shell.stderr = "".join(stderr)
    stopped = any(note.startswith("stopped") for note in shell.notes)
    if shell.exit_code is None and not (shell.failed or shell.background_job or stopped):
        shell.exit_code = 0
    return shell


def shell_outcome(text: str) -> ShellOutput | None:
    """A shell result's markers, without its output. None if it has none, as after a plain success."""
    if started := _BACKGROUND.fullmatch(text):
        return ShellOutput(background_job=started[1])
    if not text[-4:].rstrip().endswith("]"):
        return None
    shell = ShellOutput()
    _take_markers(text, shell)
    return shell


def _take_markers(text: str, shell: ShellOutput) -> str:
    """Note the marker lines at the text's end in `shell`, and return the text before them."""
    end = len(text.rstrip("\r\n"))
    taken = 0
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        marker = _MARKER.fullmatch(text[start:end].rstrip("\r"))
        if marker is None:
            break
        # DSH writes the exit code or the signal last: one further up is the command's own output.
        if taken and (marker["exit"] or marker["signal"]):
            break
        _note_marker(marker, shell)
        taken += 1
        end = max(0, start - 1)
    return text[:end] if taken else text


def _note_marker(marker: re.Match[str], shell: ShellOutput) -> None:
    if marker["exit"]:
        shell.exit_code = int(marker["exit"])
    elif marker["signal"]:
        shell.signal = marker["signal"]
    elif marker["timeout"]:
        shell.timeout_ms = int(marker["timeout"])
    elif marker["job"]:
        shell.background_job = shell.background_job or marker["job"]
    else:
        shell.notes.insert(0, marker["note"])
