"""Joins the pages in which DSH reads a long file."""

from ..tools.effects import Read
from ..tools.reads import CUT_LINE


class Pages:
    """The lines that reads have shown of a file since its last change."""

    def __init__(self) -> None:
        self._lines: dict[int, str] = {}
        self._total: int | None = None
        self._aged: set[int] = set()
        """The numbers of the lines that were read before something ran that may have changed the file."""

    @property
    def are_fresh(self) -> bool:
        return not self._aged

    def age(self) -> None:
        if len(self._aged) < len(self._lines):
            self._aged = set(self._lines)

    def drop_aged(self) -> None:
        for number in self._aged:
            del self._lines[number]
        self._aged = set()

    def add(self, read: Read) -> None:
        """Take a page. If it does not go with the others, the file has changed, and it replaces them."""
        shown = read.text.split("\n") if read.total_lines != 0 else []
        lines = dict(enumerate(shown, read.first_line))
        if CUT_LINE.search(read.text):
            lines = {number: line for number, line in lines.items() if not CUT_LINE.search(line)}
        has_other_length = None not in (self._total, read.total_lines) and self._total != read.total_lines
        if has_other_length or any(self._lines.get(number, line) != line for number, line in lines.items()):
            self._lines, self._aged, self._total = {}, set(), None
        self._lines |= lines
        self._aged -= lines.keys()
        if read.total_lines is not None:
            self._total = read.total_lines

    def whole(self) -> str | None:
        """The file's text, with a line feed after each line; None unless the pages hold every line."""
        if len(self._lines) != self._total or max(self._lines, default=0) != self._total:
            return None
        return "".join(self._lines[number] + "\n" for number in sorted(self._lines))
