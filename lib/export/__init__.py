"""One answer or a whole session, as Markdown, self-contained HTML or JSON."""

from .document import FORMATS, Download, Options, export

__all__ = ["FORMATS", "Download", "Options", "export"]
