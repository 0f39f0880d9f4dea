"""The formats in which a session can be exported."""

from typing import Literal

Format = Literal["md", "html", "json", "patch"]
FORMATS: dict[Format, str] = {
    "md": "text/markdown",
    "html": "text/html",
    "json": "application/json",
    "patch": "text/x-diff",
}
"""Each format's media type. Its name is also its file suffix."""
