"""Starts of the viewer on a large home, timed to the list and to a complete search."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from .baselines import floor
from .homes import truth_of
from .viewer import Viewer, require, search_to_the_end


@dataclass(slots=True)
class Launch:
    listed: float
    searched: float
    floor: float
    """The seconds for only decompressing the home: the mean from before and after, since a machine's speed drifts."""
    megabytes: float | None


class Launcher:
    def __init__(self, home: Path, cache: Path) -> None:
        self._home = home
        self._cache = cache
        self._truth = truth_of(home)
        self._last_floor = floor(home)

    def first(self) -> Launch:
        """Times a launch with an empty cache."""
        shutil.rmtree(self._cache)
        return self.later()

    def later(self) -> Launch:
        """Times a launch with the cache that the last launch left."""
        with Viewer(self._home, self._cache) as viewer:
            chats = viewer.get("/api/chats")["chats"]
            listed = viewer.seconds_since_launch
            results = search_to_the_end(viewer, self._truth["needle"])
            searched = viewer.seconds_since_launch
            megabytes = viewer.peak.megabytes()
        require(len(chats) == len(self._truth["questions"]), "list of sessions")
        require(results["total"] == len(self._truth["needle_sessions"]), "search result")
        floor_before, self._last_floor = self._last_floor, floor(self._home)
        return Launch(listed, searched, mean([floor_before, self._last_floor]), megabytes)
