"""Where a path in a script leads, as far as the script itself tells."""

import re
from dataclasses import dataclass, field, replace

from ...common.paths import absolute_path, is_absolute, is_inside, is_windows_path, path_identity

_MAX_VARIABLES = 50
_LONGEST_PATH = 1000
_VARIABLE = re.compile(r"\$\{([\w:]+)\}|\$((?i:env:)?\w+)|%(\w+)%|^(~)(?=$|[\\/])")
_HOME_NAMES = ("~", "home", "userprofile")
_SYSTEM_NAMES = ("temp", "tmp", "tmpdir", "appdata", "localappdata", "programfiles", "programdata", "windir")
_HOME_FOLDER = re.compile(r"/home/[^/]+|/Users/[^/]+|/root(?![^/])|(?i:[a-z]:[\\/]users[\\/][^\\/]+)")
_DRIVE_IN_GIT_BASH = re.compile(r"^/([A-Za-z])(?:/|$)")
_NOT_KNOWN = re.compile(r"[$`(]|%\w+%|\{\}|^-$")
_ELSEWHERE = "/…"
"""Stands for a folder whose path is not known, but which is not the project's."""


@dataclass(frozen=True, slots=True)
class Place:
    project: str | None
    folder: str | None
    """The current folder; None once the script has moved to one that cannot be told."""
    variables: dict[str, str | None] = field(default_factory=dict)
    earlier: "Place | None" = None
    """Where `popd` leads."""

    def moved_to(self, path: str, *, to_return: bool = False) -> "Place":
        return replace(self, folder=self._resolved(path), earlier=self if to_return else self.earlier)

    def returned(self) -> "Place":
        return replace(self.earlier, variables=self.variables) if self.earlier else self

    def with_variable(self, name: str, value: str | None) -> "Place":
        if len(self.variables) >= _MAX_VARIABLES and name.lower() not in self.variables:
            return self
        return replace(self, variables=self.variables | {name.lower(): value and self.expanded(value)})

    def is_outside(self, path: str) -> bool | None:
        resolved = self._resolved(path)
        if resolved is None or self.project is None:
            return None
        return not (is_inside(resolved, self.project) or path_identity(resolved) == path_identity(self.project))

    def expanded(self, word: str) -> str:
        """The word with the values of the variables that the script has set."""
        whole = _VARIABLE.sub(lambda name: self.variables.get(_key(name)) or name[0], word[:_LONGEST_PATH])
        return whole[:_LONGEST_PATH]  # a variable that doubles itself would fill the memory

    def _resolved(self, word: str) -> str | None:
        path = _VARIABLE.sub(lambda name: self._usual_value(_key(name)) or name[0], self.expanded(word))
        if is_windows_path(self.project or ""):
            path = _DRIVE_IN_GIT_BASH.sub(r"\1:/", path)
        known = _NOT_KNOWN.split(path)[0] if is_absolute(path) else path  # a path's fixed start may tell enough
        could_be_the_project = known != path and path_identity(self.project or "").startswith(path_identity(known))
        if could_be_the_project or _NOT_KNOWN.search(known) or not (self.folder or is_absolute(known)):
            return None
        return absolute_path(known[:_LONGEST_PATH], self.folder)[:_LONGEST_PATH]

    def _usual_value(self, name: str) -> str | None:
        if name in _HOME_NAMES:
            home = _HOME_FOLDER.match(self.project or "")
            return home[0] if home else _ELSEWHERE
        return self.folder if name == "pwd" else _ELSEWHERE if name in _SYSTEM_NAMES else None


def _key(variable: re.Match[str]) -> str:
    return variable[variable.lastindex or 0].lower().removeprefix("env:")
