"""What a cut-off text has left open, and would swallow the rest of a Markdown file."""

import re

_TOKEN = re.compile(
    r"""^(?P<indent>[ \t]*+)(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+)(?P<rest>.*)$
      | `[^`\n]++`
      | \\<
      | (?P<raw><!--|<!\[CDATA\[|<\?|<(?:script|style|pre|textarea)(?=[\s>]|$))
      | (?P<details></?details(?=[\s>]))""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_ENDS = {"<!--": "-->", "<![cdata[": "]]>", "<?": "?>"}


def closing_lines(markdown: str, *, fences: bool = True) -> str:
    """What must follow the text to close its code block, comment or HTML elements; else nothing."""
    closers = ""
    open_details = 0
    at = 0
    while token := _TOKEN.search(markdown, at):
        end: int | None = token.end()
        if token["fence"]:
            end = _end_of_fence(token)
            if end is None and (fences or open_details):
                closers = f"\n{token['indent']}{token['fence']}"
        elif token["raw"]:
            end, closers = _end_of_raw_html(token)
        elif token["details"]:
            open_details = max(0, open_details - 1) if "/" in token[0] else open_details + 1
        if end is None:
            break
        at = end
    return closers + "\n\n</details>" * open_details


def _end_of_fence(opening: re.Match[str]) -> int | None:
    for line in _TOKEN.finditer(opening.string, opening.end()):
        if line["fence"] and line["fence"].startswith(opening["fence"]) and not line["rest"].strip():
            is_indented_as_code = len(line["indent"]) >= len(opening["indent"]) + 4
            if not is_indented_as_code:
                return line.end()
    return None


def _end_of_raw_html(opening: re.Match[str]) -> tuple[int | None, str]:
    """Where it ends, or else what ends it. That shows as nothing even if a renderer took the opening for text."""
    start = opening[0].lower()
    closer = _ENDS.get(start) or f"</{start[1:]}>"
    found = re.compile(re.escape(closer), re.IGNORECASE).search(opening.string, opening.end())
    if found:
        return found.end(), ""
    return None, f"\n\n{opening[0]} {closer}" if start in _ENDS else f"\n\n{closer}"
