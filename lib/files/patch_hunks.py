"""The hunks of a file's patch, cut so that they depend as little as possible on what a `read` hides.

It hides a byte order mark, the kind of line ending, and whether the last line has one. Where a hunk must depend on a
guess, git refuses it if the guess is wrong.
"""

from dataclasses import dataclass
from itertools import product
from typing import Literal

from ..tools.unified import CONTEXT_LINES, Hunk, hunks_between, lines_with_endings
from .hunks import lacks_last_ending, with_line_feeds
from .texts import Text, as_on_disk, lines_as_read, prefers_crlf

Guess = Literal["guessed_bom", "guessed_last_newline", "guessed_endings", "guessed_old_endings"]
"""What a patch assumes: no byte order mark before a first line that it holds; the ending of the last line; line feeds
in a file that kept its endings; or line feeds in a file that was then written anew."""

NO_LINE = ""
"""A line of context that is empty and has no ending. Git counts it as context, but looks for nothing."""


@dataclass(slots=True)
class FilePatch:
    old: str
    new: str
    hunks: list[Hunk]
    guesses: list[Guess]


def patch_between(old: Text, new: Text, *, was_replaced: bool) -> FilePatch:
    """A file's patch. `was_replaced` says that it got a whole new text in between, and so lost its line endings."""
    pairs = _possible_pairs(old, new)
    old_text, new_text = map(as_on_disk, pairs[0])
    if not was_replaced and not new.run.exact_endings and prefers_crlf(old_text):
        new_text = with_line_feeds(new_text).replace("\n", "\r\n")
    hunks = hunks_between(old_text, new_text)
    guesses: list[Guess] = []
    if len(pairs) > 1 and not _frees_last_line(hunks, pairs, old_text, new_text):
        guesses.append("guessed_last_newline")
    if old.may_hide_bom and old_text and not _frees_first_line(hunks):
        guesses.append("guessed_bom")
    is_old_guessed = bool(old_text) and not old.run.exact_endings
    if is_old_guessed and new_text and (was_replaced or new.run.exact_endings):
        guesses.append("guessed_old_endings")
    elif hunks and (is_old_guessed or not new.run.exact_endings):
        guesses.append("guessed_endings")
    return FilePatch(old_text, new_text, hunks, guesses)


def _possible_pairs(old: Text, new: Text) -> list[tuple[str, str]]:
    """The old and new texts that the file may have had, the likeliest first."""
    olds, news = old.readings(), new.readings()
    if old.run is new.run:
        return list(dict.fromkeys(zip(olds, news, strict=True)))
    pairs = list(product(olds, news))
    # Most files end in a newline. But where the last line is context, git finds it without one in either case.
    if len(news) > 1 or _ends_in_context(olds[0], news[0]):
        pairs.sort(key=lambda pair: not _keeps_ending(pair))
    return pairs


def _ends_in_context(old: str, new: str) -> bool:
    old_end, new_end = (lines_as_read(text)[-CONTEXT_LINES - 1 :] for text in (old, new))
    return old_end[-1:] == new_end[-1:] and old_end != new_end


def _keeps_ending(pair: tuple[str, str]) -> bool:
    old, new = pair
    return bool(new) and lacks_last_ending(old) == lacks_last_ending(new)


def _frees_last_line(hunks: list[Hunk], pairs: list[tuple[str, str]], old: str, new: str) -> bool:
    """Make the hunks fit whether or not the last line has an ending, and say whether they then give the true text."""
    old_lines = lines_with_endings(old)
    reaches_end = bool(hunks) and hunks[-1].old_before + hunks[-1].old_count == len(old_lines)
    # If only one of the texts is in question, leaving the ending as it is found could be wrong.
    if len(list(filter(_keeps_ending, pairs))) < 2:
        if old_lines and not reaches_end:
            _guard_last_line(hunks, old_lines, len(lines_with_endings(new)))
        return False
    if reaches_end:
        *rest, last = hunks[-1].lines
        if last[0] != " " or not _has_whole_lines(rest):
            return False
        # Git takes a hunk that ends in no context to be the end of the file.
        hunks[-1].lines = rest if rest[-1][0] == " " else [*rest, NO_LINE]
    return all(map(_keeps_ending, pairs))


def _guard_last_line(hunks: list[Hunk], old_lines: list[str], new_count: int) -> None:
    """Add a hunk that replaces the last line with itself, so that git refuses a file in which it ends otherwise."""
    last = old_lines[-1]
    hunks.append(Hunk(len(old_lines) - 1, new_count - 1, ["-" + last, "+" + last]))


def _frees_first_line(hunks: list[Hunk]) -> bool:
    """Drop the file's first line from the hunks if it is only context, and say whether they now lack it."""
    if not hunks or hunks[0].old_before > 0:
        return True
    first, *rest = hunks[0].lines
    if first[0] != " " or not _has_whole_lines(rest):
        return False
    hunks[0] = Hunk(1, 1, rest)
    return True


def _has_whole_lines(lines: list[str]) -> bool:
    """Whether both sides of a hunk have a line with an ending, by which git finds the place and refuses CRLF."""
    marks = {line[0] for line in lines if line.endswith("\n")}
    return " " in marks or marks == {"+", "-"}
