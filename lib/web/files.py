"""The page and its static files."""

from functools import cache
from pathlib import Path

from ..common.assets import STATIC, import_map, index_page, script_hash
from .errors import not_found
from .messages import HttpResponse

# Our own table: `mimetypes` asks the Windows registry, which often calls .js plain text.
_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page() -> HttpResponse:
    html = index_page()
    policy = (
        f"default-src 'none'; script-src 'self' {script_hash(import_map(html))}; style-src 'self'; "
        "style-src-attr 'unsafe-inline'; img-src 'self' data:; font-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return HttpResponse(html.encode(), "text/html; charset=utf-8", {"Content-Security-Policy": policy})


@cache
def _served() -> dict[str, Path]:
    """The static files by name. A request only picks from these, so no part of it ever becomes a path."""
    return {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES}


def static_file(name: str) -> HttpResponse:
    path = _served().get(name)
    if path is None:
        raise not_found("There is no such file.")
    # A vendored file's address names the library's release, so its content never changes.
    headers = {"Cache-Control": "max-age=31536000, immutable"} if name.startswith("vendor/") else {}
    return HttpResponse(path.read_bytes(), _MEDIA_TYPES[path.suffix], headers)
