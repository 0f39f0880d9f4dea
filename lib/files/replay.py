"""Rebuilds a file's versions from all that the logs tell of it, in order."""

from dataclasses import dataclass
from typing import Literal

from ..tools.effects import Add, Delete, Edit, Effect, Interrupted, Read, Update, Write
from ..tools.file_errors import Missing, Occurs, Touched
from .hunks import BOM, undone, with_line_feeds
from .pages import Pages
from .texts import Run, Text, lines_as_read

Why = Literal["no_anchor", "mismatch", "contradicted", "other_tool"]
"""Why a text is not known: no whole text came before it; its edit does not fit the text before; a later call shows
an unlogged change that may have come before it; or a tool made it whose effect the log does not tell."""


@dataclass(slots=True)
class Rebuilt:
    """What is known of one change."""

    before: Text | None = None
    after: Text | None = None
    """The text after it, which is empty if it deleted the file."""
    last_seen: Text | None = None
    """Where `before` has been withdrawn or the file was gone, the whole text that the log showed last before."""
    why: Why | None = None
    created: bool = False
    deleted: bool = False
    gap: bool = False
    in_doubt: bool = False
    """Whether the text may be wrong although its hunks fit, since an unlogged change may have come before it."""
    changed_after: bool = False
    """Whether a call before the next version shows that something else has changed the file."""
    removed_after: bool = False
    touched_after: bool = False
    """Whether something else has written to the file, and no read of all of it has shown the text to be the same."""

    @property
    def is_outdated(self) -> bool:
        return self.changed_after or self.removed_after or self.touched_after


class Replay:
    def __init__(self) -> None:
        self.versions: list[Rebuilt] = []
        self.unlogged_changes = 0
        """How many times a call has shown that something else changed the text."""
        self._last = Rebuilt()
        """The latest version. Before the first, one that takes the marks which no version needs."""
        self._run: Run | None = None
        """The file's texts since the last anchor; None while its text is not known."""
        self._pages = Pages()
        self._exists: bool | None = None
        self._is_doubtful = False
        """Whether the run's text may have changed where no call has looked since."""
        self._unconfirmed: list[Rebuilt] = []
        """The versions that have been replayed since the whole text was last seen."""
        self._before_command: int | None = None
        """How many of them came before the first command that has run since, if one has."""

    @property
    def is_confirmed(self) -> bool:
        """Whether the latest version's whole text has been seen since the last command."""
        is_seen = self._run is not None and not self._unconfirmed and self._before_command is None
        return is_seen and not self._last.is_outdated

    def take_command(self) -> None:
        """Note that a command has run, which may have changed the file."""
        self._pages.age()
        if self._before_command is None:
            self._before_command = len(self._unconfirmed)

    def take_other_session(self) -> None:
        """Note that the next call is another session's. Anything may have happened since the pages were read."""
        self._pages.age()

    def take_change(self, effects: list[Effect]) -> None:
        """Take a call's change. A patch may have several steps for one file, which make one version."""
        version = Rebuilt()
        self._step(effects[0], version)
        before, created = version.before, version.created
        for effect in effects[1:]:
            version.after = version.why = None
            self._step(effect, version)
        if version.why != "contradicted":
            version.before, version.created = before, created
        version.gap = bool(self.versions) and (self._last.changed_after or self._last.removed_after)
        self._last = version
        self.versions.append(version)

    def take_rewrite(self, effects: list[Effect]) -> None:
        """Take a write that found its lines there as a change, since it may have given them other endings."""
        if isinstance(write := effects[0], Write):
            self._see_whole(write.text)
        self.take_change(effects)

    def take_sighting(self, effect: Effect) -> None:
        """Take a read, a write that changed nothing, or a call that failed."""
        match effect:
            case Read():
                self._read(effect)
            case Write():
                if self._run and self._run.exact_endings and self._run.latest != effect.text:
                    self._last.changed_after = True
                self._see_whole(effect.text)
                self._start(Run([effect.text], exact_endings=True))
            case Missing() if self._exists is not False:
                self._exists = False
                self._last.removed_after = True
                self._pages = Pages()
            case Touched():
                self._doubt()
            case Occurs() if self._run:
                self._check_count(effect, self._run)
            case Interrupted():
                self._last.touched_after = True
                self._start(None)
                self._pages = Pages()
                self._exists = None

    def _step(self, effect: Effect, version: Rebuilt) -> None:
        match effect:
            case Write():
                self._write(effect, version)
            case Add():
                self._add(effect, version)
            case Edit() | Update():
                self._edit(effect, version)
            case Delete():
                self._delete(effect, version)
            case _:
                version.before = self._run.now() if self._run else None
                version.why = "other_tool"
                self._start(None)
        version.deleted = isinstance(effect, Delete)
        self._exists = not version.deleted
        self._pages = Pages()

    def _start(self, run: Run | None) -> None:
        self._run = run
        self._is_doubtful = False
        self._unconfirmed = []
        self._before_command = None

    def _note_unlogged_change(self) -> None:
        self._last.changed_after = True
        self.unlogged_changes += 1

    def _doubt(self) -> None:
        self._last.touched_after = self._is_doubtful = True
        self.take_command()

    def _confirm(self) -> None:
        """Note that the whole text has been seen, and is ours."""
        self._last.touched_after = False
        for version in self._unconfirmed:
            version.in_doubt = False
        self._start(self._run)

    def _find_file(self) -> None:
        """Note that the file is there. If it was gone, something has put it back."""
        if self._exists is False and self._last.deleted:
            self._note_unlogged_change()
        elif self._exists is False:
            self._last.removed_after = False
            self._doubt()
        self._exists = True

    def _break_off(self) -> None:
        """Mark a gap before a call that does not fit our text, which is unknown from here on."""
        self._note_unlogged_change()
        self._reconsider(len(self._unconfirmed))
        self._start(None)

    def _reconsider(self, kept_with_no_command: int) -> None:
        """Doubt or withdraw the unconfirmed versions after an unlogged change, which no hunk need have shown at once.

        The first command is the likely cause, so the versions from there on are withdrawn, and those before it doubted.
        """
        kept = kept_with_no_command if self._before_command is None else self._before_command
        for version in self._unconfirmed[:kept]:
            version.in_doubt = True
        for version in self._unconfirmed[kept:]:
            version.last_seen = version.before if version is self._unconfirmed[0] else None
            version.before = version.after = None
            version.why = "contradicted"
            version.in_doubt = False

    def _check_count(self, occurs: Occurs, run: Run) -> None:
        """Break off unless a text that the file may have holds the sought text as often as DSH found it."""
        sought = with_line_feeds(occurs.text)
        if not run.narrow(lambda text: with_line_feeds(text.removeprefix(BOM)).count(sought) == occurs.count):
            self._break_off()
            self._pages = Pages()

    def _write(self, write: Write, version: Rebuilt, *, exact_endings: bool = True) -> None:
        if write.created:
            version.created = True
            version.last_seen = self._run.now() if self._run else None
            self._last.removed_after |= self._exists is not False
        else:
            self._find_file()
            if self._run and write.hunks:
                if self._run.narrow_to_hunks(write.hunks, write.text):
                    self._confirm()
                else:
                    self._break_off()
            if self._run is None and write.hunks and (overwritten := undone(write.hunks, write.text)) is not None:
                self._run = Run.of_lines(overwritten)
                self._run.narrow_to_hunks(write.hunks, write.text)
            version.before = self._run.now() if self._run else None
        run = Run([write.text], exact_endings=exact_endings)
        version.after = run.now()
        self._start(run)

    def _add(self, add: Add, version: Rebuilt) -> None:
        created = not add.hunks and not self._was_overwritten_silently(add)
        if add.text is None:
            version.created = created
            version.why = "no_anchor"
            self._start(None)
        else:
            self._write(Write(add.text, created, add.hunks or []), version, exact_endings=add.exact_endings)

    def _was_overwritten_silently(self, add: Add) -> bool:
        """Whether a file was there although no hunks show it: it had this text, or it may be too large for hunks."""
        if not self._exists:
            return False
        if add.hunks is None or add.text is None or self._run is None:
            return True
        return lines_as_read(self._run.latest) == lines_as_read(add.text)

    def _edit(self, edit: Edit | Update, version: Rebuilt) -> None:
        self._find_file()
        run = self._run
        if run is None:
            version.why = "no_anchor"
            return
        before = run.now()
        if run.take(edit):
            version.before = before
            version.after = run.now()
            version.in_doubt = self._is_doubtful
            self._unconfirmed.append(version)
        else:
            version.why = "mismatch"
            self._break_off()

    def _delete(self, delete: Delete, version: Rebuilt) -> None:
        self._find_file()
        if delete.old is not None:
            self._see_whole(delete.old)
        version.before = self._run.now() if self._run else None
        version.after = Text.empty()
        self._start(None)

    def _see_whole(self, text: str) -> None:
        """Take a text that the file has, but for its byte order mark and its kind of line ending."""
        lines = lines_as_read(text)
        self._read(Read("\n".join(lines), 1, len(lines)))
        if not (self._run and self._run.narrow_to_hunks([], text)):
            if self._run:
                self._note_unlogged_change()
            self._start(Run([with_line_feeds(text)], exact_endings=False))

    def _read(self, read: Read) -> None:
        self._find_file()
        if self._run and not self._run.narrow_to_read(read):
            self._note_unlogged_change()
            if not self._run.was_right_before(read):
                self._reconsider(0)  # a read is the check of every version since the anchor
            self._start(None)
            self._pages.drop_aged()
        self._pages.add(read)
        whole = self._pages.whole()
        if whole is None:
            return
        if self._pages.are_fresh:
            if self._run:
                self._confirm()
            else:
                self._start(Run.of_lines(whole))
        elif self._run is None:
            self._start(Run.of_lines(whole))
            self._is_doubtful = True
            self._before_command = 0
