"""The page's renderer, styles and licences, in a form that fits inside one HTML file."""

import base64
import json
import re
from functools import cache
from pathlib import Path

from ..common.assets import STATIC, index_page, module_file

ENTRY_MODULE = "render/exported.js"
_IMPORT = re.compile(r'^import [^;]*?"([^"]+)";', re.MULTILINE)
_EXPORTED_STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)" data-exported>')
# A font's WOFF2 file, with the fallbacks in older formats that follow it.
_FONT_SOURCES = re.compile(r"src:url\((fonts/[\w-]+\.woff2)\)[^;}]*")


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


@cache
def inlined_import_map() -> str:
    """An import map that holds the entry module, and all that it imports, as `data:` URLs."""
    imports: dict[str, str] = {}
    pending = [ENTRY_MODULE]
    while pending:
        name = pending.pop()
        if name in imports:
            continue
        path = module_file(name)
        source = path.read_bytes()
        imports[name] = data_url("text/javascript;charset=utf-8", source)
        if not path.is_relative_to(STATIC / "vendor"):  # each vendored file stands alone
            pending += _IMPORT.findall(source.decode())
    return json.dumps({"imports": imports})


@cache
def styles() -> str:
    """The stylesheets that the page flags with `data-exported`, as one."""
    names = _EXPORTED_STYLESHEET.findall(index_page())
    return "\n".join(_with_inlined_fonts(STATIC / name) for name in names)


def _with_inlined_fonts(stylesheet: Path) -> str:
    def inline(sources: re.Match[str]) -> str:
        font = (stylesheet.parent / sources[1]).read_bytes()
        return f"src:url({data_url('font/woff2', font)})"

    return _FONT_SOURCES.sub(inline, stylesheet.read_text(encoding="utf-8"))


@cache
def licences() -> str:
    """The vendored libraries' licences, safe to put in an HTML comment."""
    texts = []
    for file in sorted(STATIC.glob("vendor/*/*/LICENSE")):
        library, release = file.parent.parts[-2:]
        texts.append(f"{library} {release}\n\n{file.read_text(encoding='utf-8')}")
    return "\n".join(texts).replace("-->", "-- >")
