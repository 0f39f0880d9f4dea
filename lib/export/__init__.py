"""One answer or a whole session, as Markdown, self-contained HTML, JSON or a patch."""

from .document import FORMATS, Download, Format, Options, export, safe_name

__all__ = ["FORMATS", "Download", "Format", "Options", "export", "safe_name"]
