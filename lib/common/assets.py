"""The page's own files, for the server and for the HTML export."""

import base64
import hashlib
import json
import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parent / "static"
"""The page's folder: inside the package once installed, beside it in a checkout."""


def index_page() -> str:
    return (STATIC / "index.html").read_text(encoding="utf-8")


def import_map(page: str) -> str:
    """The text of a page's import map."""
    return str(re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)[0])


def module_file(name: str) -> Path:
    """The file that the page's import map gives for a bare name, such as `katex` or `render/dom.js`."""
    urls: dict[str, str] = json.loads(import_map(index_page()))["imports"]
    if name in urls:
        url = urls[name]
    else:
        folder, _, rest = name.partition("/")
        url = urls[f"{folder}/"] + rest
    return STATIC / url.removeprefix("/static/")


def script_hash(script: str) -> str:
    """The hash by which a Content-Security-Policy allows one inline script."""
    digest = hashlib.sha256(script.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
