"""The words of Markdown, without the marks inside its paragraphs.

This is no parser, and need not be: search looks at the text as written too. No pattern reads past the next mark of its
own kind, so the time is linear whatever the text.
"""

import html
import re

_MARKS = "*_`[~<>&\\#"
_FENCED = re.compile(r"^[ \t>]*+(?P<fence>`{3,}+(?![^\n`]*+`)|~{3,}+).*?(?:\n[ \t>]*+(?P=fence)|\Z)", re.M | re.S)
_LINE_MARK = re.compile(r"^ {0,3}(?:(?:> ?)++|#{1,6} )", re.M)
_BEFORE_AN_ITEM = re.compile(r"\n\n(?= {0,8}(?:[-*+]|\d{1,9}[.)]) )")

_CODE_SPAN = re.compile(r"`(?<!\\`)(?:`(?!`)((?:[^`]|`(?!`))++)``|([^`]++)`)")
_ESCAPED_MARK = re.compile(r"\\([*_`|#~<>$])")
_LINK = re.compile(r"!?\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\((?:[^()]|\([^()]*+\))*+\)")
_LINK_BY_REFERENCE = re.compile(r"\[(?<![A-Za-z0-9_)\]]\[)([^\[\]]++)\]\[[^\[\]]*+\]")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]++)>")
_ENTITY = re.compile(r"&(?:\w{2,31}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_EMPHASIS = (
    ("**", re.compile(r"\*\*(?![\s/])((?:[^*]|\*(?!\*))++)(?<!\s)\*\*")),
    # The stars in 2*3*4 or src/*/test/*.py are not emphasis.
    ("*", re.compile(r"\*(?<![A-Za-z0-9)\]/_*]\*)(?![\s./*])([^*]++)(?<![\s/])\*")),
    # The underscores in snake_case or __name__ are not emphasis.
    (
        "__",
        re.compile(
            r"__(?<![A-Za-z0-9_]__)(?!\s|[A-Za-z0-9][A-Za-z0-9_]{0,60}__)((?:[^_]|_(?!_))++)(?<!\s)__(?![A-Za-z0-9_(]|\.\w)"
        ),
    ),
    ("_", re.compile(r"_(?<!\w_)(?![\s_])([^_]++)(?<!\s)_(?!\w)")),
    ("~~", re.compile(r"~~(?!\s)((?:[^~]|~(?!~))++)(?<!\s)~~")),
)

_UNSPACED = r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
_BREAK_IN_UNSPACED_TEXT = re.compile(rf"\n(?:(?<={_UNSPACED}\n)|(?<={_UNSPACED}\r\n))[ \t]*+(?={_UNSPACED})")
"""Matches a line break inside Chinese or Japanese text. A reader who searches across it types no space there."""

_STAND_INS = {mark: chr(0xFDD0 + number) for number, mark in enumerate("*_`[]~<&\\")}
"""Noncharacters, which hide literal marks from the patterns."""


def without_marks(markdown: str) -> str:
    """The text without its Markdown marks. Fenced code stays as it is, and so do the blank lines outside lists."""
    if not _has_marks(markdown):
        return _join_unspaced_lines(markdown)
    pieces = []
    done = 0
    for fenced in _FENCED.finditer(markdown):
        pieces += [_prose(markdown[done : fenced.start()]), fenced[0]]
        done = fenced.end()
    pieces.append(_prose(markdown[done:]))
    return "".join(pieces)


def _has_marks(text: str) -> bool:
    return any(map(text.__contains__, _MARKS))


def _prose(text: str) -> str:
    paragraphs = [_paragraph(each) if _has_marks(each) else each for each in _tight(text).split("\n\n")]
    return _join_unspaced_lines("\n\n".join(paragraphs))


def _tight(text: str) -> str:
    """The text with each list as one paragraph, so that a phrase can match across items that have marks."""
    return _BEFORE_AN_ITEM.sub("\n", text)


def _join_unspaced_lines(text: str) -> str:
    if text.isascii() or not _BREAK_IN_UNSPACED_TEXT.search(text):
        return text
    return _BREAK_IN_UNSPACED_TEXT.sub("", text).replace("\r", "")


def _paragraph(text: str) -> str:
    text = _LINE_MARK.sub("", text)
    text = _CODE_SPAN.sub(_hidden, text)
    has_windows_path = ":\\" in text
    if not has_windows_path:
        text = _ESCAPED_MARK.sub(_hidden, text)
    if "](" in text:
        text = _LINK.sub(r"\1", text)
    text = _LINK_BY_REFERENCE.sub(r"\1", text)
    text = _AUTOLINK.sub(_hidden, text)
    for mark, emphasis in _EMPHASIS:
        if mark in text:
            text = emphasis.sub(r"\1", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    for mark, stand_in in _STAND_INS.items():
        text = text.replace(stand_in, mark)
    return text


def _hidden(literal: re.Match[str]) -> str:
    """The text of a match's group, with its marks replaced by stand-ins so that later patterns leave them alone."""
    text = literal[literal.lastindex or 0]
    for mark, stand_in in _STAND_INS.items():
        text = text.replace(mark, stand_in)
    return text
