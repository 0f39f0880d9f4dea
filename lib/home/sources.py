"""The places that the viewer was told to read: homes, folders, logs and zips."""

import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..common.scratch import remove_abandoned_folders, scratch_folder
from .folders import subfolders
from .layout import Layout, NotAHomeError, is_zip, layout_of

SourceState = Literal["open", "missing", "unreadable", "refused"]


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    """The path as the user gave it."""
    layout: Layout
    is_copy: bool
    """Whether its logs were unpacked from a zip."""

    @property
    def state(self) -> SourceState:
        top = self.layout.top
        try:
            if self.layout.depth is None:
                top.open("rb").close()
            else:
                os.scandir(top).close()
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except OSError:
            return "unreadable"
        return "open"

    @property
    def is_passing(self) -> bool:
        """Whether it is a zip or a single log, as someone might send, rather than a folder in which DSH works."""
        return self.is_copy or self.layout.depth is None

    def holds(self, path: Path) -> bool:
        """Whether writing to `path` would write into the DSH home, or over the file that was given instead of one."""
        layout = self.layout
        is_loose_file = layout.depth is None and layout.root == layout.top.parent
        guarded = self.path if is_loose_file or self.is_copy else layout.root
        return os.path.exists(layout.top) and path.resolve().is_relative_to(guarded.resolve())


def open_sources(paths: Iterable[Path], cleanup: ExitStack) -> tuple[list[Source], dict[Path, str]]:
    """The sources that can be opened, and why each other path cannot. Raises NotAHomeError if none can."""
    remove_abandoned_folders()
    sources = []
    refusals = {}
    for path in dict.fromkeys(paths):
        try:
            sources.append(_open_source(path, cleanup))
        except NotAHomeError as error:
            refusals[path] = str(error)
    if not sources:
        raise NotAHomeError(" ".join(refusals.values()))
    return _without_repeats(sources), refusals


def _open_source(path: Path, cleanup: ExitStack) -> Source:
    try:
        if not is_zip(path):
            return Source(path, layout_of(path), is_copy=False)
    except OSError:  # `Source.state` reports this for as long as the path cannot be read
        return Source(path, Layout(path / "sessions", 2, path), is_copy=False)
    from .archive import unpack

    scratch = cleanup.enter_context(scratch_folder())
    unpack(path, scratch)
    return Source(path, layout_of(scratch), is_copy=True)


def _without_repeats(sources: list[Source]) -> list[Source]:
    """Leaves out what another source lists already, such as a project's folder beside its home."""
    kept: list[Source] = []
    for source in sources:
        if not any(_covers(other.layout, source.layout) for other in kept):
            kept = [other for other in kept if not _covers(source.layout, other.layout)]
            kept.append(source)
    return kept


def _covers(outer: Layout, inner: Layout) -> bool:
    outer_top, inner_top = (Path(os.path.realpath(layout.top)) for layout in (outer, inner))
    outer_depth, inner_depth = (-1 if layout.depth is None else layout.depth for layout in (outer, inner))
    levels_between = outer_depth - inner_depth
    return levels_between >= 0 and [inner_top, *inner_top.parents][levels_between:][:1] == [outer_top]


def desktop_home() -> Path | None:
    """The home of the community's desktop app, if that has sessions."""
    if sys.platform == "win32":
        settings = os.environ.get("APPDATA") or "~/AppData/Roaming"
    elif sys.platform == "darwin":
        settings = "~/Library/Application Support"
    else:
        settings = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    home = Path(os.path.expanduser(settings), "dsh-desktop", "harness")
    return home if any(subfolders(project) for project in subfolders(str(home / "sessions"))) else None
