"""Markdown in which no renderer finds HTML, a link that runs a script, or an image to fetch from the network.

Where renderers disagree on whether something is code, it is escaped.
"""

import re
from collections.abc import Iterator

from .blocks import Blocks

_PLAIN_LABEL = r"\[[^][\\`<\n]*+\]"
_FILE_ADDRESS = r"(?:[A-Za-z]:|(?!\s|[/\\]{2}))[^:&<()\n]*+\)"
"""A path up to its closing bracket. It may have a drive, but no host, scheme or entity."""
_REMOTE_IMAGE = rf"!(?=\[)(?!{_PLAIN_LABEL}\((?:data:image/|{_FILE_ADDRESS}))"
"""The `!` of any image that is not plainly a file's or embedded. Fetching one would tell its address to a server."""
_SCRIPT_LINK = r"\](?=[(:][\x00-\x20<>]*+(?i:(?:javascript|vbscript|data)\\?:(?!image/)|[a-z\t]*+&\#?\w++;))"
"""The `]` of a link or definition whose scheme runs a script, or is hidden behind an entity."""
_TOKEN = re.compile(
    f"(?P<script>{_SCRIPT_LINK})"
    r"""| (?P<autolink><(?:https?://|mailto:)[^\s<>`"']*+>|<[\w.+-]++@[\w.-]++>)
      | \]\(<(?P<address>[^\n<>`]*+)>\)
      | (?P<tag>\\?<(?=[A-Za-z/!?]))
      | \\[^\w\s(\[)\]]
      | (?P<ticks>`++)
      | (?P<maths>\$\$?|\\[(\[)\]])""" + f"| (?P<image>{_REMOTE_IMAGE})",
    re.VERBOSE,
)
_DEFINITION_WITHOUT_ADDRESS = re.compile(r"^[-+*>\d.)\s]*+\[(?:[^]\\]|\\.)*+\](?=:[\s<]*$)")
"""A link's definition whose address is on the next line, where `_SCRIPT_LINK` would not see it."""
_MAY_NEED_ESCAPING = re.compile(r"<|!\[|\][(:]")
_TICKS = re.compile("`+")
_TABLE_RULE = re.compile(r"^[ \t>]*+(?=.*-)[-:| \t]++$", re.MULTILINE)
_TAKES_BACKTICKS = re.compile(r"(?:\]\([^)]*|\]:.*|(?:://|www\.)\S*|\]\([^\n]*[\"'(][^\n]*)$", re.DOTALL)
"""Text before a backtick that may swallow it: a link's address or title, or a bare address."""
_MARKS = re.compile(r"[ \t>*+\d.)-]*")
_LOOK_BACK = 300


def without_html(markdown: str) -> str:
    """The text with `&lt;` for each `<` outside code that could begin a tag, and with an open code block closed."""
    blocks = Blocks()
    pieces: list[str] = []
    paragraph: list[str] = []
    for line in markdown.split("\n"):
        kind = blocks.take(line)
        if kind != "code":
            line = _DEFINITION_WITHOUT_ADDRESS.sub(r"\g<0>\\", line)
        if paragraph and kind != "continuation":
            pieces.append(_escaped("\n".join(paragraph)))
            paragraph = []
        if kind in ("opening", "continuation"):
            paragraph.append(line)
        else:
            pieces.append(_escaped_throughout(line) if kind == "doubtful" else line)
    if paragraph:
        pieces.append(_escaped("\n".join(paragraph)))
    if blocks.closing_fence:
        pieces.append(blocks.closing_fence)
    return "\n".join(pieces)


def _escaped_throughout(line: str) -> str:
    line = re.sub(_SCRIPT_LINK, r"]\\", line)
    line = re.sub(_REMOTE_IMAGE, "! ", line)
    return re.sub("<(?=[A-Za-z/!?])", "&lt;", line)


def _escaped(paragraph: str) -> str:
    return "".join(_Paragraph(paragraph).pieces()) if _MAY_NEED_ESCAPING.search(paragraph) else paragraph


class _Paragraph:
    def __init__(self, text: str) -> None:
        self._text = text
        self._last_bracket = text.rfind(">")
        self._is_table = "|" in text and _TABLE_RULE.search(text) is not None
        self._trusts_backticks = True
        self._in_maths = False

    def pieces(self) -> Iterator[str]:
        at = 0
        while token := _TOKEN.search(self._text, at):
            yield self._text[at : token.start()]
            at = self._end_of_code(token) if token["ticks"] else token.end()
            if token["tag"]:
                yield self._in_place_of_bracket(token)
            elif token["image"]:
                yield "! "  # a link remains; a backslash would change a formula
            elif token["script"]:
                yield "]\\"
            elif token["address"]:
                yield f"]({token['address'].replace(' ', '%20')})"
            else:
                self._in_maths ^= token["maths"] is not None
                yield self._text[token.start() : at]
        yield self._text[at:]

    def _end_of_code(self, opening: re.Match[str]) -> int:
        """The end of a code span that every renderer takes for one. After a doubtful span, no backtick is trusted."""
        if self._trusts_backticks:
            closing = next((run for run in _TICKS.finditer(self._text, opening.end()) if run[0] == opening[0]), None)
            code = self._text[opening.end() : closing.start()] if closing else "\n"
            is_split = "\n" in code or (self._is_table and re.search(r"(?<!\\)\||\\\\\|", code))
            before = self._text[max(0, opening.start() - _LOOK_BACK) : opening.start()]
            if closing and not is_split and not before.endswith("`") and not _TAKES_BACKTICKS.search(before):
                return closing.end()
        self._trusts_backticks = False
        return opening.end()

    def _in_place_of_bracket(self, token: re.Match[str]) -> str:
        """What to write for a `<` that could begin a tag.

        `a<b` with no `>` after it is no tag. In a formula, `&lt;` would be an error, and a space does no harm.
        """
        before = self._text[max(0, token.start() - _LOOK_BACK) : token.start()].rpartition("\n")[2]
        if _MARKS.fullmatch(before):  # a block of HTML needs no `>`
            return "&lt;"
        if token.start() > self._last_bracket:
            return token[0]
        is_formula = self._in_maths and re.match(r"[A-Za-z](?![A-Za-z>])", self._text[token.end() : token.end() + 2])
        return "< " if is_formula else "&lt;"
