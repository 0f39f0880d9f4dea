"""One HTML file that holds the page's own renderer, its styles, the transcript and its images."""

from html import escape

from ..assets import script_hash
from ..dsh import Home
from ..log.values import dump_json
from .bundle import ENTRY_MODULE, data_url, inlined_import_map, licences, styles
from .images import images_of
from .transcript import FORMAT_VERSION, HtmlExport, Transcript


def _embedded_data(home: Home, transcript: Transcript, local_images: bool) -> str:
    """The transcript and its images as JSON. It holds no `<`, so no log text can end its script element."""
    images = images_of(home, transcript, local_images)
    urls = {name: data_url(image.media_type, image.data) for name, image in images.items()}
    data = HtmlExport(
        FORMAT_VERSION, transcript.chat, transcript.exchanges, transcript.notices, urls, transcript.in_order
    )
    return dump_json(data).decode().replace("<", "\\u003c")


def as_html(home: Home, transcript: Transcript, local_images: bool) -> bytes:
    modules = inlined_import_map()
    start = f'import "{ENTRY_MODULE}";'
    policy = (
        f"default-src 'none'; script-src {script_hash(modules)} {script_hash(start)} data:; "
        "style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
    )
    data = _embedded_data(home, transcript, local_images)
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
<title>{escape(transcript.chat.display_title)}</title>
<link rel="icon" href="data:,">
<style>{styles()}</style>
<script type="importmap">{modules}</script>
</head>
<body class="exported">
<noscript>This file draws its content with JavaScript. · 此文件需要 JavaScript 才能显示内容。</noscript>
<script type="application/json" id="transcript">{data}</script>
<script type="module">{start}</script>
</body>
</html>
""".encode("utf-8", "replace")
