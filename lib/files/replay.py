"""Rebuilds a file's versions from all that the logs tell of it, in order."""

from dataclasses import dataclass
from typing import Literal

from ..tools.effects import Edit, Effect, Read, Unknown, Write
from .hunks import shown_by, undone
from .texts import Run, Text, is_whole, lines_as_read

Why = Literal["no_anchor", "mismatch", "contradicted", "other_tool"]
"""Why a text is not known: no whole text came before it; its edit does not fit the text before; a later call shows
an unlogged change that may have come before it; or a tool made it whose effect the log does not tell."""


@dataclass(slots=True)
class Rebuilt:
    """What is known of one change."""

    before: Text | None = None
    after: Text | None = None
    last_seen: Text | None = None
    """Where `before` has been withdrawn, the whole text that the log showed last before this change."""
    why: Why | None = None
    created: bool = False
    gap: bool = False
    in_doubt: bool = False
    """Whether the text may be wrong: its hunks fit and no command ran, but a later unlogged edit may predate it."""


class Replay:
    def __init__(self) -> None:
        self.versions: list[Rebuilt] = []
        self.gap = False
        """Whether something else has changed the file since the last version."""
        self._run: Run | None = None
        """The file's texts since the last anchor; None while its text is not known."""
        self._unconfirmed: list[Rebuilt] = []
        """The versions that have been replayed since the whole text was last seen."""
        self._before_command: int | None = None
        """How many of them came before the first command that has run since, if one has."""

    def take_command(self) -> None:
        """Note that a command has run, which may have changed the file."""
        if self._before_command is None:
            self._before_command = len(self._unconfirmed)

    def take_change(self, effect: Effect) -> None:
        version = Rebuilt()
        match effect:
            case Write():
                self._write(effect, version)
            case Edit():
                self._edit(effect, version)
            case _:
                version.before = self._run.now() if self._run else None
                version.why = "other_tool"
                self._start(None)
        version.gap |= self.gap
        self.gap = False
        self.versions.append(version)

    def take_sighting(self, effect: Effect) -> None:
        """Take a read, or a write that changed nothing."""
        match effect:
            case Read():
                self._read(effect)
            case Write():
                lines = lines_as_read(effect.text)
                self._read(Read("\n".join(lines), 1, len(lines)))
                self._start(Run([effect.text], exact_endings=True))
            case Edit() | Unknown():
                pass

    def _start(self, run: Run | None) -> None:
        self._run = run
        self._unconfirmed = []
        self._before_command = None

    def _break_off(self, version: Rebuilt) -> None:
        """Mark a gap before a change that does not fit our text, which is unknown from here on."""
        version.gap = True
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

    def _write(self, write: Write, version: Rebuilt) -> None:
        if write.created:
            version.created = True
            version.gap = bool(self.versions)  # if there are earlier versions, the file was deleted since
        else:
            if self._run and write.hunks and shown_by(write.hunks, self._run.latest, write.text) is None:
                self._break_off(version)
            if self._run:
                version.before = self._run.now()
            elif write.hunks and (overwritten := undone(write.hunks, write.text)) is not None:
                version.before = Run.of_lines(overwritten).now()
        run = Run([write.text], exact_endings=True)
        version.after = run.now()
        self._start(run)

    def _edit(self, edit: Edit, version: Rebuilt) -> None:
        run = self._run
        if run is None:
            version.why = "no_anchor"
            return
        before = run.now()
        if run.take(edit):
            version.before = before
            version.after = run.now()
            self._unconfirmed.append(version)
        else:
            version.why = "mismatch"
            self._break_off(version)

    def _read(self, read: Read) -> None:
        if self._run and self._run.is_contradicted_by(read):
            self.gap = bool(self.versions)
            if not self._run.was_right_before(read):
                self._reconsider(0)  # a read is the check of every version since the anchor
            self._start(None)
        if is_whole(read):
            self._start(self._run or Run.of_lines(read.text + "\n" if read.total_lines else ""))
