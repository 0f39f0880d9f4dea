"""Command lines that the page offers to copy. A session's id comes from its log, so every word is untrusted."""

import os
import re
import shlex
from collections.abc import Sequence

_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Inside double quotes, cmd or PowerShell would still expand these, or take them for the closing quote.
_UNQUOTABLE_ON_WINDOWS = re.compile(r'["“”„`%!]|\$(?!\\)')
_POWERSHELL_QUOTE = re.compile(r"['‘’‚‛]")
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/-]+")


def shell_line(words: Sequence[str]) -> str | None:
    """The words as a line for this system's shell, or None if one of them cannot be quoted safely."""
    if any(_CONTROL_CHARACTER.search(word) for word in words):
        return None
    if os.name == "nt":
        return _windows_line(words)
    return shlex.join(words)


def agent_line(words: Sequence[str]) -> str | None:
    """As `shell_line`, for the shell that DSH gives its agent, which on Windows is PowerShell."""
    if os.name != "nt" or any(_CONTROL_CHARACTER.search(word) for word in words):
        return shell_line(words)
    return " ".join(["&", *(word if re.fullmatch(r"[\w-]+", word) else powershell_text(word) for word in words)])


def powershell_text(text: str) -> str:
    doubled = _POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", text)
    return f"'{doubled}'"


def _windows_line(words: Sequence[str]) -> str | None:
    """A line that means the same to cmd and to PowerShell."""
    if any(_UNQUOTABLE_ON_WINDOWS.search(word) for word in words):
        return None
    line = " ".join(_windows_word(word) for word in words)
    if line.startswith('"'):
        return f"cmd /c call {line}"  # PowerShell would take a quoted first word for a string, not a program
    return line


def _windows_word(word: str) -> str:
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    return '"' + word.rstrip("\\") + '"'  # a final backslash would escape the quote
