"""The programs that a script runs, behind `sudo`, `bash -c` and the like, each with the folder that it runs in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from .places import Place
from .script import Command, Dialect, commands_in, value_of

Condition = Literal["&&", "||", "cd", None]

_MAX_SHELLS = 4
_KEYWORDS = frozenset({"if", "then", "else", "elif", "do", "while", "until", "!", "{", "."})
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_PWSH_ASSIGNMENT = re.compile(r"\$([\w:]+)=(.*)", re.DOTALL)
_PWSH_OPTION = re.compile(r"-[A-Z][a-z]\w*")
_SUFFIX = re.compile(r"(?:\.(?:exe|cmd|bat|ps1))?$")
_WRAPPERS = {
    "command": "",
    "doas": "-u",
    "env": "-u -C",
    "exec": "",
    "export": "",
    "nice": "-n",
    "nohup": "",
    "npx": "-p",
    "proxychains": "-f",
    "proxychains4": "-f",
    "wsl": "-d -u --cd",
    "sudo": "-u -g -h -p",
    "time": "",
    "timeout": "-s -k",
    "xargs": "-I -n -P -d -L",
}
"""The programs that run the rest of their words, each with its options that take a value."""
_SHELLS: dict[str, tuple[Dialect, re.Pattern[str]]] = {
    **dict.fromkeys(("bash", "sh", "zsh", "dash"), ("bash", re.compile(r"-[a-z]*c[a-z]*"))),
    **dict.fromkeys(("pwsh", "powershell"), ("pwsh", re.compile(r"-c(?:ommand)?", re.IGNORECASE))),
    "cmd": ("pwsh", re.compile(r"//?[ck]", re.IGNORECASE)),
}
"""For each shell, the dialect that is closest to it, and the option after which its script stands."""
_MOVES = frozenset({"cd", "pushd", "chdir", "set-location", "push-location", "sl"})
_RETURNS = frozenset({"popd", "pop-location"})


@dataclass(frozen=True, slots=True)
class Run:
    program: str
    """Its name in lower case, without folder and suffix."""
    arguments: list[str]
    here_text: str | None
    place: Place
    is_last: bool
    """Whether the script's exit code is its own, if it was reached."""
    must_succeed: bool
    """Whether the script exits with 0 only if it does."""
    follows: Condition
    """What it depends on: another command's success, its failure, or only a change of folder."""

    @property
    def as_typed(self) -> str:
        return " ".join([self.program, *self.arguments])


def runs_in(script: str, dialect: Dialect, place: Place) -> list[Run]:
    """Raises UnreadableError."""
    return list(_runs(commands_in(script, dialect), place, is_last=True, shells=0))


def _runs(commands: list[Command], place: Place, *, is_last: bool, shells: int) -> Iterator[Run]:
    follows: Condition = None
    last_break = max((index for index, each in enumerate(commands[:-1]) if each.then != "&&"), default=-1)
    for index, command in enumerate(commands):
        ends_script = is_last and command is commands[-1]
        words, place = _unwrapped(command.words, place)
        for inner in command.inner:
            is_whole_command = len(command.words) == 1 and command.words[0].startswith("(")
            yield from _runs(inner, place, is_last=ends_script and is_whole_command, shells=shells)
        program = _name_of(place.expanded(words[0])) if words else ""
        if program in _MOVES:
            folder = next((word for word in words[1:] if not re.fullmatch(r"-\w+|/d", word)), "~")
            place = place.moved_to(folder, to_return=program.startswith("push"))
        elif program in _RETURNS:
            place = place.returned()
        elif program:
            must_succeed = is_last and index > last_break
            run = Run(program, words[1:], command.here_text, place, ends_script, must_succeed, follows)
            yield from _within(run, shells)
        follows = _condition_after(command, follows, is_a_move=program in _MOVES)


def _condition_after(command: Command, before: Condition, *, is_a_move: bool) -> Condition:
    if command.then == "&&":
        return (before or "cd") if is_a_move else "&&"
    if command.then == "||":
        return "||"
    return before if command.then == "|" else None


def _within(run: Run, shells: int) -> Iterator[Run]:
    """The run itself, or what it runs if it is a shell or a `find`."""
    arguments = run.arguments
    if run.program in _SHELLS and shells < _MAX_SHELLS:
        dialect, option = _SHELLS[run.program]
        start = next((index + 1 for index, word in enumerate(arguments) if option.fullmatch(word)), None)
        if start is None:
            script = run.here_text if all(word.startswith("-") for word in arguments) else None
        else:
            script = _script_of(arguments[start : start + 1] if dialect == "bash" else arguments[start:])
        for inner in _runs(commands_in(script or "", dialect), run.place, is_last=run.is_last, shells=shells + 1):
            yield replace(inner, follows=inner.follows or run.follows)
    elif run.program == "find" and "-exec" in arguments[:-1]:
        program, *rest = arguments[arguments.index("-exec") + 1 :]
        found = [f"{arguments[0]}/…" if word == "{}" else word for word in rest if word not in (";", "+")]
        yield replace(run, program=_name_of(program), arguments=found)
    elif run.program == "start-process" and (given := [word for word in arguments if not _PWSH_OPTION.fullmatch(word)]):
        yield replace(run, program=_name_of(given[0]), arguments=" ".join(given[1:]).split(), must_succeed=False)
    elif re.fullmatch(r"py(?:thon[\d.]*)?", run.program) and "-m" in arguments[:2] and arguments[-1] != "-m":
        module, *rest = arguments[arguments.index("-m") + 1 :]
        yield replace(run, program=module, arguments=rest)
    else:
        yield run


def _script_of(words: list[str]) -> str:
    return words[0] if len(words) == 1 else " ".join(f'"{word}"' if " " in word else word for word in words)


def _name_of(word: str) -> str:
    return _SUFFIX.sub("", word[-100:].replace("\\", "/").rpartition("/")[2].lower(), count=1)


def _unwrapped(words: list[str], place: Place) -> tuple[list[str], Place]:
    """The words from the program's name on, and the place with the variables that those before it have set."""
    if words[1:2] == ["="]:
        return words[2:], place.with_variable(words[0].lstrip("$"), value_of(words[2:]))
    if words and (assigned := _PWSH_ASSIGNMENT.fullmatch(words[0])):
        return [assigned[2], *words[1:]], place.with_variable(assigned[1], assigned[2] if len(words) == 1 else None)
    at, wrapper = 0, None
    while at < len(words):
        word = words[at]
        if assigned := _ASSIGNMENT.fullmatch(word):
            place = place.with_variable(assigned[1], assigned[2])
        elif word.removesuffix(".exe") in _WRAPPERS:
            wrapper = word.removesuffix(".exe")
        elif wrapper == "command" and word in ("-v", "-V"):
            return [], place
        elif wrapper and (word.startswith("-") or word[:1].isdigit()):
            at += word in _WRAPPERS[wrapper].split()
        elif word not in _KEYWORDS:
            break
        at += 1
    return words[at:], place
