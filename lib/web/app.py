"""What the handlers of the routes share."""

from dataclasses import dataclass, field

from ..dsh import Home
from .token import new_token


@dataclass(slots=True)
class App:
    """The home, and how the viewer was started."""

    home: Home
    allow_repair: bool = False
    demo: bool = False
    command: tuple[str, ...] = ("python", "server.py")
    """The words that start the viewer, for the commands that the page offers to copy."""
    token: str = field(default_factory=new_token)
    """The token that a request for data must send."""
    admits_own_account: bool = False
    """Whether a connection that is known to come from the viewer's own account needs no token."""
