"""Ways to put any text into Markdown without it being read as markup."""

import re

# An underscore inside a word is no emphasis, so names in snake_case stay readable.
_MARKUP = re.compile(r"[\\`*\[\]<>]|(?<!\w)_|_(?!\w)")
_FENCE_LINE = re.compile(r"^([ \t]*)(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)


def plain(text: str) -> str:
    """The text on one line, with its markup escaped."""
    line = " ".join(text.split())
    return _MARKUP.sub(r"\\\g<0>", line)


def inline_code(text: str) -> str:
    line = " ".join(text.splitlines())
    if not line:
        return ""
    ticks = _backticks_around(line, at_least=1)
    padding = " " if "`" in line else ""  # keeps a backtick at either end apart from ours
    return f"{ticks}{padding}{line}{padding}{ticks}"


def code_block(text: str, language: str) -> str:
    ticks = _backticks_around(text, at_least=3)
    return f"{ticks}{language}\n{text}\n{ticks}"


def _backticks_around(text: str, at_least: int) -> str:
    """A run of backticks that is longer than any in the text."""
    longest = max((len(run) for run in re.findall("`+", text)), default=0)
    return "`" * max(at_least, longest + 1)


def quoted(text: str) -> str:
    """The text as a block quote. It needs no escaping: a quote's end also ends any fence or HTML left open in it."""
    if not text:
        return ""
    lines = re.split(r"\r\n?|\n", text)
    return "\n".join(f"> {line}" if line else ">" for line in lines)


def closing_fence(markdown: str) -> str:
    """The line that closes a code block that was left open, which would swallow the rest of the file; else nothing."""
    open_fence = ""
    open_indent = ""
    for indent, fence, rest in _FENCE_LINE.findall(markdown):
        if not open_fence:
            open_fence, open_indent = fence, indent
            continue
        is_long_enough = fence.startswith(open_fence)
        is_indented_as_code = len(indent) >= len(open_indent) + 4
        if is_long_enough and not rest.strip() and not is_indented_as_code:
            open_fence = ""
    return f"\n{open_indent}{open_fence}" if open_fence else ""
