"""Parses a shell call's result. Markers count only where DSH puts them, since output can imitate them."""

import re
from dataclasses import dataclass, field

from .results import without_spill_notice

_MARKER = re.compile(
    r"\[(?:(?:exit code: |Command finished with exit code |shell exited: code )(?P<exit>-?\d{1,12})"
    r"|(?:shell )?killed by signal: (?P<signal>\w+)"
    r"|timed out after (?P<timeout>\d{1,12})ms"
    r"|still running after \d+ms; moved to background job (?P<job>[^\]\s]+)"
    r"|(?P<note>(?:sandbox|stopped): .*|shell exited|Command timed out or OOM))\]"
)
_BACKGROUND = re.compile(r"started background job (\S+)\s*")
_STILL_RUNS = "The command keeps running in the background."
_WAS_RESET = re.compile(r"The persistent \w+ shell was reset;")
_PERSISTENT_TIMEOUT = re.compile(r"Your command timed out after (\d{1,9}) seconds or experienced an OOM error\..*\n?")
_PERSISTENT_END = "[Command finished with exit code "
_TERMINAL_STATE = re.compile(
    r"\n?\[wait: (?P<wait>\w+)\]\n\[session: (?:running|exited code=(?:(?P<exit>-?\d{1,12})|null) "
    r"signal=(?:null|(?P<signal>\w+)))\](?P<cut>\n\[output truncated\])?\s*\Z"
)
_TAIL_CHARACTERS = 300
_SPILL_TAIL_CHARACTERS = 2000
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


def read_shell(text: str, *, is_persistent: bool = False) -> ShellOutput:
    """A `bash` or `pwsh` result. No marker means exit 0, except from a persistent `bash`, which always writes one."""
    shell = ShellOutput()
    body, has_ended_by_itself = _take_outcome(text, shell)
    if body.strip() != "(no output)":
        shell.stdout, *stderr = _STDERR.split(body, maxsplit=1)
        shell.stderr = "".join(stderr)
    if shell.exit_code is None and has_ended_by_itself and not is_persistent:
        shell.exit_code = 0
    return shell


def shell_outcome(text: str) -> ShellOutput | None:
    """A shell result's markers, without its output. None if it has none, as after a plain success."""
    if not (text[-4:].rstrip().endswith(("]", ".", ")")) or _BACKGROUND.fullmatch(text)):
        return None
    shell = ShellOutput()
    _take_outcome(text, shell)
    return shell


def is_from_a_persistent_shell(text: str) -> bool:
    last_line = without_spill_notice(text[-_SPILL_TAIL_CHARACTERS:]).rpartition("\n")[2]
    return _PERSISTENT_END in last_line or _WAS_RESET.match(last_line) is not None


def read_terminal(text: str) -> ShellOutput:
    """A `terminal_send` result. The exit code is the terminal's: that of a command in it is not logged."""
    if started := _BACKGROUND.fullmatch(text):
        return ShellOutput(background_job=started[1])
    text = without_spill_notice(text)
    state = _TERMINAL_STATE.search(text, max(0, len(text) - _TAIL_CHARACTERS))
    if state is None:
        return ShellOutput(text)
    output = text[: state.start()]
    return ShellOutput(
        stdout="" if output == "(no new output)" else output,
        exit_code=int(state["exit"]) if state["exit"] else None,
        signal=state["signal"],
        notes=[f"wait: {state['wait']}", *(["output truncated"] if state["cut"] else [])],
    )


def _take_outcome(text: str, shell: ShellOutput) -> tuple[str, bool]:
    """Note the outcome in `shell`. Returns the output, and whether nothing says that the command was cut short."""
    if started := _BACKGROUND.fullmatch(text):
        shell.background_job = started[1]
        return "", False
    text = without_spill_notice(text)
    before, _, last_line = text.rpartition("\n")
    was_reset = _WAS_RESET.match(last_line) is not None
    has_moved = last_line.startswith(_STILL_RUNS) and "moved to background job" in before.rpartition("\n")[2]
    body = _take_markers(before if was_reset or has_moved else text, shell)
    if was_reset and (timeout := _PERSISTENT_TIMEOUT.match(body)):
        shell.timeout_ms = int(timeout[1]) * 1000
        body = body[timeout.end() :]
    if was_reset:
        shell.notes.append(last_line)
    was_stopped = any(note.startswith("stopped") for note in shell.notes)
    return body, not (shell.failed or shell.background_job or was_stopped or was_reset)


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
