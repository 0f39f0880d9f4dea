"""A file's texts from one anchor on. An anchor is a write or a read that gives the whole text; edits follow it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..tools.edits import Replacement
from ..tools.effects import Edit, Read, Update
from ..tools.patch_input import patched
from ..tools.reads import CUT_LINE
from .hunks import BOM, Shown, shown_by, with_line_feeds

_ENDINGS_SAMPLE = 4096


def edited(text: str, edit: Edit | Update) -> str | None:
    """What DSH makes of a text; None if it would have refused the edit.

    It drops a byte order mark, matches with line feeds, and gives every line the ending that most had at the start.
    """
    text = text.removeprefix(BOM)
    plain = with_line_feeds(text)
    result = patched(plain, edit.wanted) if isinstance(edit, Update) else _replaced(plain, edit)
    if result is not None and prefers_crlf(text):
        return with_line_feeds(result).replace("\n", "\r\n")
    return result


def _replaced(text: str, edit: Edit) -> str | None:
    parts = text.split(with_line_feeds(edit.old))
    if len(parts) == 1 or (len(parts) > 2 and not edit.everywhere):
        return None
    return with_line_feeds(edit.new).join(parts)


def prefers_crlf(text: str) -> bool:
    sample = text[:_ENDINGS_SAMPLE]
    return 2 * sample.count("\r\n") > sample.count("\n")


def as_on_disk(text: str) -> str:
    """The text as DSH saves it: in UTF-8, half of a surrogate pair becomes a replacement character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _is_whole(read: Read) -> bool:
    has_all_lines = read.total_lines == 0 or read.total_lines == read.text.count("\n") + 1
    return read.first_line == 1 and has_all_lines and not CUT_LINE.search(read.text)


def lines_as_read(text: str) -> list[str]:
    text = text.removeprefix(BOM)
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")] if text else []


class _Guess(NamedTuple):
    first: str
    latest: str


class Run:
    """An anchor's text and the edits made to it. Only the first and latest texts are kept; others are replayed."""

    def __init__(self, firsts: list[str], *, exact_endings: bool) -> None:
        self.exact_endings = exact_endings
        self._guesses = [_Guess(text, text) for text in firsts]
        """The possible texts, the likelier first. A `read` does not tell whether the last line has an ending."""
        self._edits: list[Edit | Update] = []
        self._replayed: tuple[int, list[str]] | None = None
        """The edit count and the texts that were last asked for, since the next are mostly a little later."""
        self._shown: list[Shown] = []
        """The stretches of the text that the latest edit's hunks show."""

    @staticmethod
    def of_lines(text: str) -> "Run":
        """A run that starts from a text whose line endings are lost. Each is taken to be a line feed."""
        can_lack_last = text not in ("", "\n") and not text.endswith("\n\n")
        return Run([text, text[:-1]] if can_lack_last else [text], exact_endings=False)

    @property
    def latest(self) -> str:
        return self._guesses[0].latest

    def now(self) -> "Text":
        return Text(self, len(self._edits))

    def texts_after(self, edit_count: int) -> list[str]:
        """The possible texts after so many edits, the likelier first."""
        if edit_count == len(self._edits):
            return [guess.latest for guess in self._guesses]
        done, texts = 0, [guess.first for guess in self._guesses]
        if self._replayed and self._replayed[0] <= edit_count:
            done, texts = self._replayed
        for edit in self._edits[done:edit_count]:
            texts = [edited(text, edit) or "" for text in texts]
        self._replayed = edit_count, texts
        return texts

    def narrow(self, fits: Callable[[str], bool]) -> bool:
        """Keep the guesses whose latest text fits, and say whether any does. If none does, nothing changes."""
        fitting = [guess for guess in self._guesses if fits(guess.latest)]
        if fitting:
            self._keep(fitting)
        return bool(fitting)

    def narrow_to_hunks(self, hunks: list[Replacement], after: str) -> bool:
        return self.narrow(lambda text: shown_by(hunks, text, after) is not None)

    def _keep(self, guesses: list[_Guess]) -> None:
        self._guesses = guesses
        self._replayed = None

    def take(self, edit: Edit | Update) -> bool:
        """Replay an edit, and say whether it fits the text and its own hunks. If not, nothing changes."""
        fitting = []
        for first, before in self._guesses:
            after = edited(before, edit)
            if after is not None:
                shown = shown_by(edit.hunks, before, after) if edit.hunks else []
                if shown is not None:
                    fitting.append((_Guess(first, after), shown))
        if fitting:
            self._keep([guess for guess, _ in fitting])
            _, self._shown = fitting[0]
            self._edits.append(edit)
        return bool(fitting)

    def narrow_to_read(self, read: Read) -> bool:
        def fits(text: str) -> bool:
            lines = lines_as_read(text)
            return _corrected_by(read, lines) == lines

        return self.narrow(fits)

    def was_right_before(self, read: Read) -> bool:
        """Whether all that a read contradicts lies where the latest edit's own hunk showed the text to be as it is."""
        lines = lines_as_read(self.latest)
        corrected = _corrected_by(read, lines)
        if corrected is None:
            return False
        text = with_line_feeds(self.latest)
        for shown in self._shown:
            first = text.count("\n", 0, shown.start)
            end = first + text.count("\n", shown.start, shown.end - 1) + 1
            # The outermost lines must stand, or the difference could lie just beyond them.
            head = [] if shown.begins_file else lines[: first + 1]
            tail = [] if shown.ends_file else lines[end - 1 :]
            inside = corrected[len(head) : len(corrected) - len(tail)]
            if head + inside + tail == corrected and not _may_hold(corrected, lines[first:end], shown):
                return True
        return False


@dataclass(frozen=True, slots=True)
class Text:
    """One of a run's texts."""

    run: Run
    edit_count: int

    @staticmethod
    def empty() -> "Text":
        return Run([""], exact_endings=True).now()

    @property
    def may_hide_bom(self) -> bool:
        """Whether the file may have begun with a byte order mark that this text lacks. An edit removes one."""
        return not self.run.exact_endings and self.edit_count == 0

    def readings(self) -> list[str]:
        return self.run.texts_after(self.edit_count)

    def whole(self) -> str:
        return self.readings()[0]


def _corrected_by(read: Read, lines: list[str]) -> list[str] | None:
    """The file's lines, taking a read's word for those that it shows. None if it has others that it does not show."""
    if _is_whole(read):
        return read.text.split("\n") if read.total_lines else []
    seen = read.text.split("\n")
    start = read.first_line - 1
    if read.total_lines not in (None, len(lines)) or start + len(seen) > len(lines):
        return None
    corrected = list(lines)
    for index, line in enumerate(seen, start):
        cut = CUT_LINE.search(line)
        # The cut may fall inside the last character.
        if not (cut and lines[index].startswith(line[: max(0, cut.start() - 1)])):
            corrected[index] = line
    return corrected


def _may_hold(lines: list[str], block: list[str], shown: Shown) -> bool:
    """Whether a hunk could have been logged of these lines as well."""
    text, wanted = ("\n".join(["", *each, ""]) for each in (lines, block))
    begins_well = not shown.begins_file or text.startswith(wanted)
    return wanted in text and begins_well and (not shown.ends_file or text.endswith(wanted))
