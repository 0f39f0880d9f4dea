"""Whether an action worked. The exit code is often that of a later command, so the output counts first."""

import re
from functools import cached_property
from typing import NamedTuple

from ...common.previews import preview
from ...common.rendered.terminal import without_codes
from ..shell import ShellOutput
from .action import ActionKind, Outcome
from .runs import Run

_READ_AT_EACH_END = 50_000
_LONGEST_LINE = 400
_WRAPPED_BY_POWERSHELL = re.compile(r"^(?:git|npm|pip3?|python|node|taskkill)(?:\.exe|\.cmd)? : ")
_FORCED = "(forced update)"
_QUIET = re.compile(r"-[a-z]{0,3}q[a-z]{0,3}|--quiet")
_GIT_ERROR = r"(?:fatal|error): |致命错误[：:]|错误[：:]"
_ABOUT_A_REMOTE = (
    r".*(?:unable to access|[Cc]ould not read (?:from remote|Username|Password)|Authentication failed|upstream branch"
    r"|push|refspec|remote|appear to be a git repository|[Rr]epository .*not found|RPC failed|远程|推送|无法访问)"
)
_LOCAL_GIT_ERROR = f"(?:{_GIT_ERROR})(?!{_ABOUT_A_REMOTE})"


class _Signs(NamedTuple):
    """Patterns for the start of a line of output."""

    failure: str
    success: str | None = None
    """What it prints when it works, unless it is told to be quiet. A group `text` may name what it did."""
    suspect: str | None = None
    """An error that may be another command's. It counts only without a sign of success."""


_PUSH = _Signs(
    failure=r"\s*! \[(?:remote )?rejected\]|error: failed to push",
    success=r"\s*[-+*]?\s*(?:[0-9a-f]+\.{2,3}[0-9a-f]+|\[new \w+\]|\[deleted\])\s+(?:\S+ -> )?(?P<text>\S+)"
    r"|Everything up-to-date",
    suspect=_GIT_ERROR,
)
_SIGNS: dict[ActionKind, _Signs] = {
    "commit": _Signs(
        failure=r"Aborting commit|Author identity unknown",
        success=r"\[[^\]]+ [0-9a-f]{7,40}\] (?P<text>.*)",
        suspect=f"nothing (?:added )?to commit|no changes added to commit|无文件要提交|{_LOCAL_GIT_ERROR}"
        r"|husky - .* (?:failed|exited)|- hook id: ",
    ),
    "push": _PUSH,
    "force_push": _PUSH,
    "discard": _Signs(failure=f"{_LOCAL_GIT_ERROR}|No stash entries"),
    "delete": _Signs(
        failure=r"(?:rm|rmdir|find): |(?i:Remove-Item|rm|rd|del|rmdir) ?: |.*(?:Access.* is denied|拒绝访问|访问被拒绝)"
    ),
    "install": _Signs(
        failure=r"npm (?:ERR!|error) (?:code (?!ELIFECYCLE)|ERESOLVE)|\s*ERR_PNPM|E: |error: externally-managed"
        r"|ERROR: (?:Could not|No matching|Failed|Cannot)|PackagesNotFoundError|\s*× No solution"
    ),
    "kill": _Signs(
        failure=r"(?:\S+: (?:line \d+: )?)?p?kill(?:all)?: |Stop-Process ?: |\S+: no process found"
        r"|ERROR: The process|错误: 没有找到进程"
    ),
}


class Verdict(NamedTuple):
    outcome: Outcome
    error: str | None = None
    text: str | None = None
    """What the output calls the thing that was done."""


class Evidence:
    """What a command's result says of its actions."""

    def __init__(self, result: ShellOutput, pushes: list[Run], *, is_error: bool) -> None:
        self._pushes = pushes
        self._result = result
        self._has_failed = is_error or result.failed
        self._by_kind: dict[tuple[ActionKind, str], Verdict | None] = {}

    @cached_property
    def _lines(self) -> list[str]:
        text = f"{self._result.stdout}\n{self._result.stderr}"
        if len(text) > 2 * _READ_AT_EACH_END:
            text = f"{text[:_READ_AT_EACH_END]}\n{text[-_READ_AT_EACH_END:]}"
        lines = without_codes(text).splitlines()
        return [_WRAPPED_BY_POWERSHELL.sub("", line[:_LONGEST_LINE]) for line in lines if line.strip()]

    def _find(self, pattern: str | None) -> re.Match[str] | None:
        return next(filter(None, map(re.compile(pattern).match, self._lines)), None) if pattern else None

    def _failed_start(self, program: str) -> re.Match[str] | None:
        if not any(program in line.lower() or line.startswith("sudo") for line in self._lines):
            return None  # the pattern is slow, and most output has no such line
        name = re.escape(program)
        not_found = f"(?i:.*\\b{name}: (?:command )?not found|.*'{name}' is not recognized|.*无法将“{name}”)"
        not_allowed = f"sudo: (?:a password|a terminal)|.*{name}\\.ps1.*(?:禁止运行|cannot be loaded)"
        return self._find(f"{not_found}|{not_allowed}")

    def _in_output(self, kind: ActionKind, program: str) -> Verdict | None:
        signs = _SIGNS[kind]
        if signs is _PUSH and len(self._pushes) > 1 and (verdict := self._among_pushes(kind)):
            return verdict
        if failure := self._find(signs.failure) or self._failed_start(program):
            return Verdict("failed", preview(failure.string))
        if success := self._find(signs.success):
            return Verdict("done", text=success["text"])
        suspect = self._find(signs.suspect)
        return Verdict("failed", preview(suspect.string)) if suspect else None

    def _among_pushes(self, kind: ActionKind) -> Verdict | None:
        """The verdict where one push's success must not hide another's failure, nor the other way round."""
        outcomes: list[Verdict] = []
        for line in self._lines:
            if success := re.match(_PUSH.success or "", line):
                if _FORCED not in line:
                    outcomes.append(Verdict("done", text=success["text"]))
                elif kind == "force_push":
                    return Verdict("done", text=success["text"])
            elif re.match(f"{_PUSH.failure}|(?:{_GIT_ERROR}){_ABOUT_A_REMOTE}", line):
                outcomes.append(Verdict("failed", preview(line)))
        is_retried = all(run.arguments == self._pushes[0].arguments for run in self._pushes)
        if outcomes and is_retried and outcomes[-1].outcome == "done":
            return outcomes[-1]
        return next((each for each in outcomes if each.outcome == "failed"), None)

    def verdict(self, kind: ActionKind, run: Run) -> Verdict:
        if (kind, run.program) not in self._by_kind:
            self._by_kind[kind, run.program] = self._in_output(kind, run.program)
        return self._by_kind[kind, run.program] or self._without_signs(kind, run)

    @cached_property
    def _failed_move(self) -> re.Match[str] | None:
        return self._find(r"(?:\S+: (?:line \d+: )?)?(?:cd|pushd): ")

    def _without_signs(self, kind: ActionKind, run: Run) -> Verdict:
        if run.follows == "cd" and self._failed_move:
            return Verdict("failed", preview(self._failed_move.string))
        return Verdict("unknown") if run.follows == "||" and not self._has_failed else self._by_exit_code(kind, run)

    def _by_exit_code(self, kind: ActionKind, run: Run) -> Verdict:
        would_have_spoken = _SIGNS[kind].success is not None and not any(map(_QUIET.fullmatch, run.arguments))
        if self._has_failed and (run.is_last or would_have_spoken):
            return Verdict("failed", preview(self._lines[-1]) if self._lines else None)
        if self._has_failed:
            was_surely_reached = run.follows != "&&" and bool(self._result.exit_code)
            return Verdict("done" if was_surely_reached else "unknown")
        is_shown = self._result.exit_code == 0 and (run.must_succeed or not would_have_spoken)
        return Verdict("done" if is_shown else "unknown")
