"""The command that makes DSH go on with a session. Its words come from a log, so they are untrusted."""

import os
import re
import shlex
from pathlib import Path

from ..common.paths import is_windows_path
from ..common.quoting import powershell_text
from ..fold.summary import Summary
from ..home.layout import default_home
from .entry import Entry

_PLAIN_ID = re.compile(r"\w[\w.-]*", re.ASCII)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def resume_command(entry: Entry, summary: Summary, home: Path) -> str | None:
    """The resume command for the log's machine, in PowerShell or POSIX shell.

    None if DSH would refuse to resume the session, or if its id or paths are not safe to put in a command.
    """
    header = entry.header
    is_refused = header.parent is not None or header.subagent or summary.has_preset
    if is_refused or entry.is_copy or not _PLAIN_ID.fullmatch(header.id or ""):
        return None
    cwd = header.cwd or ""
    on_windows = is_windows_path(cwd)
    if not (on_windows or cwd.startswith("/")) or _UNPRINTABLE.search(f"{cwd}{home}"):
        return None
    # The home's path is included only if the log was written on the same kind of system as the viewer runs on.
    names_home = on_windows == (os.name == "nt") and home != Path(os.path.abspath(default_home()))
    command = f'dsh --profile headless --session-id {header.id} "Go on."'
    if on_windows:
        setting = f"$env:DSH_HOME = {powershell_text(str(home))}; " if names_home else ""
        return f"{setting}Set-Location -LiteralPath {powershell_text(cwd)}; if ($?) {{ {command} }}"
    setting = f"DSH_HOME={shlex.quote(str(home))} " if names_home else ""
    return f"cd {shlex.quote(cwd)} && {setting}{command}"
