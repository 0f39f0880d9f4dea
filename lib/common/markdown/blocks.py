"""Which lines of Markdown are code, by CommonMark's rules for quotes, lists, fences and indentation."""

import re
from dataclasses import dataclass, field
from typing import Literal

LineKind = Literal["code", "doubtful", "blank", "opening", "continuation"]
"""A line's kind. Text opens a paragraph, heading or table, or continues one. Renderers differ on doubtful code."""

_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(r" {0,3}(?:[-+*]|(?P<number>[0-9]{1,9})[.)])(?: {1,4}(?=[^ ])|(?P<empty>(?= *$))| )")
_FENCE = re.compile(r" {0,3}(`{3,}+(?!.*`)|~{3,}+)")
_RULE = re.compile(r" {0,3}([-*_])(?: *+\1){2,}+ *$")
_UNDERLINE = re.compile(r" {0,3}(?:=++|-++) *$")
_HEADING = re.compile(r" {0,3}#{1,6}(?: |$)")
_DEFINITION = re.compile(r"[-+*>\d.)\s]*+\[[^\]]*+\]:[ \t]*+\S*+[ \t]*+(?:$|[\"'(])")
_CODE_INDENT = "    "
_MAX_DEPTH = 20


@dataclass(slots=True)
class Blocks:
    """Tracks a text's open quotes, lists and fences. Give it the lines in order, and it returns each one's kind."""

    _containers: list[str] = field(default_factory=list)
    """What a line must begin with to stay in each open quote or list item: `> `, or spaces."""
    _fence: str = ""
    _in_paragraph: bool = False
    _in_empty_item: bool = False
    _is_doubtful: bool = False
    _after_definition: bool = False
    _has_lost_track: bool = False
    """Whether text has come right after a link definition. Renderers differ on it, and so on all that follows."""

    @property
    def closing_fence(self) -> str:
        """The line that ends the open code block, if there is one that a quote's end would not end."""
        return "".join(self._containers) + self._fence if self._fence and "> " not in self._containers else ""

    def take(self, line: str) -> LineKind:
        is_definition = _DEFINITION.match(line) is not None and not self._fence
        self._has_lost_track |= self._after_definition and not is_definition and line.strip(" >") != ""
        self._after_definition = is_definition
        kind = self._kind_of(line)
        return "doubtful" if self._has_lost_track and kind != "blank" else kind

    def _kind_of(self, line: str) -> LineKind:
        depth, rest = self._continued(line.expandtabs(4))
        if self._fence and depth == len(self._containers):
            if re.fullmatch(rf" {{0,3}}{self._fence}+ *", rest):
                self._fence = ""
            return "doubtful" if self._is_doubtful else "code"
        self._fence = ""
        interrupts = self._in_paragraph and depth == len(self._containers)
        if interrupts and _UNDERLINE.match(rest):
            self._in_paragraph = False
            return "opening"
        opened, rest = _opened(rest, interrupts, _MAX_DEPTH - depth)
        is_blank = not rest.strip(" ")
        fence = _FENCE.match(rest)
        stands_alone = _RULE.match(rest) or _HEADING.match(rest)
        if self._in_paragraph and not (opened or is_blank or fence or stands_alone):
            return "continuation"
        was_nested = bool(self._containers)
        self._containers[depth:] = opened
        self._in_empty_item = is_blank and bool(opened) and opened[-1].isspace()
        self._fence = fence[1] if fence else ""
        is_code = bool(fence) or rest.startswith(_CODE_INDENT)
        # Renderers count tabs in a quote differently, and end quotes and lists in different places.
        if fence:
            self._is_doubtful = "\t" in line and ">" in line
        else:
            self._is_doubtful = was_nested or bool(self._containers)
        self._in_paragraph = not (is_blank or is_code or stands_alone)
        if is_blank:
            return "blank"
        if not is_code:
            return "opening"
        # A fence's first line names only a language, so nothing is lost by escaping it.
        return "doubtful" if fence or self._is_doubtful else "code"

    def _continued(self, line: str) -> tuple[int, str]:
        """In how many of the containers the line stays, and what is left of it."""
        for depth, prefix in enumerate(self._containers):
            if not prefix.isspace():
                quote = _QUOTE.match(line)
                if quote is None:
                    return depth, line
                line = line[quote.end() :]
            elif not line.strip(" "):
                if self._in_empty_item and depth == len(self._containers) - 1:
                    return depth, line
            elif line.startswith(prefix):
                line = line[len(prefix) :]
            else:
                return depth, line
        return len(self._containers), line


def _opened(line: str, interrupts: bool, most: int) -> tuple[list[str], str]:
    """The quotes and list items that the line opens, and what is left of it."""
    opened: list[str] = []
    while len(opened) < most and not _RULE.match(line):
        if marker := _QUOTE.match(line):
            opened.append("> ")
        elif marker := _ITEM.match(line):
            is_empty = marker["empty"] is not None
            if interrupts and not opened and (is_empty or int(marker["number"] or 1) != 1):
                break
            opened.append(" " * (marker.end() + is_empty))
        else:
            break
        line = line[marker.end() :]
    return opened, line
