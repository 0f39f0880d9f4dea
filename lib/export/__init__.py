"""One answer or a whole session, as Markdown, self-contained HTML, JSON or a patch."""

from .document import Download, Stream, export, open_export, safe_name, secrets_of
from .options import FORMATS, Format, Options

__all__ = ["FORMATS", "Download", "Format", "Options", "Stream", "export", "open_export", "safe_name", "secrets_of"]
