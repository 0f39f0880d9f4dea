"""One HTML file that holds the page's own renderer, its styles, the transcript and its images."""

from collections.abc import Iterable, Iterator
from html import escape

from ..common.assets import script_hash
from ..common.values import dump_json
from ..home.images import ImageFile
from .bundle import ENTRY_MODULE, data_url, inlined_import_map, licences, styles
from .json_pieces import separated
from .transcript import FORMAT_VERSION, HtmlExport, Transcript

_START = f'import "{ENTRY_MODULE}";'
_END = f'</script>\n<script type="module">{_START}</script>\n</body>\n</html>\n'


def as_html(transcript: Transcript, images: Iterable[tuple[str, ImageFile]]) -> Iterator[bytes]:
    """The HTML file, in pieces. `images` is iterated only after the exchanges, which name them."""
    yield _up_to_the_data(transcript.cover.title)
    for piece in _data(transcript, images):
        yield piece.replace(b"<", b"\\u003c")  # so that no log text can end the script element
    yield _END.encode()


def _data(transcript: Transcript, images: Iterable[tuple[str, ImageFile]]) -> Iterator[bytes]:
    cover = transcript.cover
    frame = HtmlExport(
        format_version=FORMAT_VERSION,
        chat=cover.chat,
        turns=[],
        notices=cover.notices,
        images={},
        in_order=transcript.in_order,
        title=cover.title,
        omitted=cover.omitted,
        masked=cover.masked,
    )
    before, opening, rest = dump_json(frame).partition(b'"turns":[')
    yield before + opening
    yield from separated(map(dump_json, transcript.exchanges()), b",")
    between, opening, after = rest.partition(b'"images":{')
    yield between + opening
    members = (dump_json(name) + b":" + dump_json(data_url(image.media_type, image.data)) for name, image in images)
    yield from separated(members, b",")
    yield after


def _up_to_the_data(title: str) -> bytes:
    modules = inlined_import_map()
    policy = (
        f"default-src 'none'; script-src {script_hash(modules)} {script_hash(_START)} data:; "
        "style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<!--
{licences()}
-->
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{styles()}</style>
<script type="importmap">{modules}</script>
</head>
<body class="exported">
<noscript>This file draws its content with JavaScript. · 此文件需要 JavaScript 才能显示内容。</noscript>
<script type="application/json" id="transcript">""".encode("utf-8", "replace")
