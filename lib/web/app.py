"""What the handlers of the routes share."""

from dataclasses import dataclass

from ..dsh import Home


@dataclass(slots=True)
class App:
    """The home, and how the viewer was started."""

    home: Home
    allow_repair: bool = False
    demo: bool = False
    command: tuple[str, ...] = ("python", "server.py")
    """The words that start the viewer, for the commands that the page offers to copy."""
    token: str | None = None
    """What every request for data must show, if anything."""
