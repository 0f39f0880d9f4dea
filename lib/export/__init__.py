"""One answer or a whole session, as Markdown, self-contained HTML or JSON."""

from .document import FORMATS, Download, Format, Options, export

__all__ = ["FORMATS", "Download", "Format", "Options", "export"]
