"""The page's own files, for the server and for the HTML export."""

import base64
import hashlib
import re
from pathlib import Path

_HERE = Path(__file__).resolve().parent
STATIC = _HERE / "static" if (_HERE / "static").is_dir() else _HERE.parent / "static"
"""Inside the package once installed; beside it in a checkout."""


def index_page() -> str:
    return (STATIC / "index.html").read_text(encoding="utf-8")


def import_map(page: str) -> str:
    return str(re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)[0])


def script_hash(script: str) -> str:
    """How a Content-Security-Policy names one inline script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
