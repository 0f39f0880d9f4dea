"""One answer or a whole session, as Markdown, self-contained HTML, JSON or a patch."""

from ..redact import Secret, SecretKind
from ..replies.formats import FORMATS, Format
from .document import Download, Stream, export, open_export, safe_name, secrets_of
from .options import Options

__all__ = [
    "FORMATS",
    "Download",
    "Format",
    "Options",
    "Secret",
    "SecretKind",
    "Stream",
    "export",
    "open_export",
    "safe_name",
    "secrets_of",
]
