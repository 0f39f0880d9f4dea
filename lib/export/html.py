"""One HTML file that holds the page's own renderer, its styles, the transcript and its images."""

import base64
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from html import escape
from urllib.parse import unquote

from ..assets import STATIC, import_map, index_page, script_hash
from ..dsh import Call, Home, ImageRefusedError
from ..home.images import IMAGE_TYPES, ImageFile
from ..log.values import dump_json
from .transcript import Transcript

_ENTRY = "render/exported.js"
_IMPORT = re.compile(r'^import [^;]*?"([^"]+)";', re.MULTILINE)
_EXPORTED_STYLES = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)" data-exported>')
_FONT_SOURCES = re.compile(r"src:url\((fonts/[\w-]+\.woff2)\)[^;}]*")
_SUFFIXES = "|".join(suffix[1:] for suffix in IMAGE_TYPES)
_NAMED_IMAGE = re.compile(
    rf"""(?:\]\(\s*<?|\]:\s+<?|MEDIA:\s*["'`]?|@image:\s*["'`]?)([^\n<>|"`]{{1,1000}}?\.(?:{_SUFFIXES}))\b""",
    re.IGNORECASE,
)


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


@cache
def _inlined_import_map() -> str:
    """Modules that are `data:` URLs can import each other only by bare names."""
    routes: dict[str, str] = json.loads(import_map(index_page()))["imports"]
    imports, pending = dict[str, str](), [_ENTRY]
    while pending:
        name = pending.pop()
        if name not in imports:
            folder, _, rest = name.partition("/")
            url = routes.get(name) or routes[f"{folder}/"] + rest
            source = (STATIC / url.removeprefix("/static/")).read_bytes()
            imports[name] = _data_url("text/javascript;charset=utf-8", source)
            pending += [] if "/vendor/" in url else _IMPORT.findall(source.decode())
    return json.dumps({"imports": imports})


@cache
def _styles() -> str:
    def inlined(name: str) -> str:
        def font(match: re.Match[str]) -> str:
            return f"src:url({_data_url('font/woff2', ((STATIC / name).parent / match[1]).read_bytes())})"

        return _FONT_SOURCES.sub(font, (STATIC / name).read_text(encoding="utf-8"))

    return "\n".join(map(inlined, _EXPORTED_STYLES.findall(index_page())))


@cache
def _licences() -> str:
    files = sorted(STATIC.glob("vendor/*/*/LICENSE"))
    texts = (f"{file.parts[-3]} {file.parts[-2]}\n\n{file.read_text(encoding='utf-8')}" for file in files)
    return "\n".join(texts).replace("-->", "-- >")


def _all_calls(calls: list[Call]) -> Iterator[Call]:
    for call in calls:
        yield call
        yield from call.calls


def _images(home: Home, transcript: Transcript, local_images: bool) -> dict[str, str]:
    """By attachment id or path. Only the paths that answers name are looked at, and only on request."""
    found: dict[str, ImageFile] = {}
    for answer, calls in transcript.turns:
        attached = [*answer.images, *answer.answer_images, *(i for call in _all_calls(calls) for i in call.images)]
        text = "\n".join([answer.question, answer.answer, *(thought.text for thought in answer.reasoning)])
        for name in {*filter(None, (image.id for image in attached)), *re.findall(r"sha256:[0-9a-f]{64}", text)}:
            with suppress(ImageRefusedError):
                found[name] = found.get(name) or home.attachment(name)
        text = "\n".join([text, *(call.output or "" for call in _all_calls(calls))])
        for written in _NAMED_IMAGE.findall(text) if local_images else ():
            for path in {written, re.sub(r"^file://(?:/(?=[A-Za-z]:))?", "", unquote(written))}:
                with suppress(ImageRefusedError):
                    found[path] = found.get(path) or home.local_image(path, transcript.chat.cwd)
    return {name: _data_url(image.media_type, image.data) for name, image in found.items()}


def as_html(home: Home, transcript: Transcript, local_images: bool) -> bytes:
    modules, start = _inlined_import_map(), f'import "{_ENTRY}";'
    policy = (
        f"default-src 'none'; script-src {script_hash(modules)} {script_hash(start)} data:; "
        "style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
    )
    payload = transcript.as_json() | {"images": _images(home, transcript, local_images)}
    data = dump_json(payload).decode().replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<!--
{_licences()}
-->
<title>{escape(transcript.chat.display_title)}</title>
<link rel="icon" href="data:,">
<style>{_styles()}</style>
<script type="importmap">{modules}</script>
</head>
<body class="exported">
<noscript>This file draws its content with JavaScript. · 此文件需要 JavaScript 才能显示内容。</noscript>
<script type="application/json" id="transcript">{data}</script>
<script type="module">{start}</script>
</body>
</html>
""".encode("utf-8", "replace")
