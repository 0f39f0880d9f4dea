"""Secrets in a table: in a column or a row that is headed by a secret's name."""

import re
from collections.abc import Iterator

from .names import Name, meaning_of
from .prose import is_said_of_passwords
from .rule import NameRule, after_name
from .spans import Span, line_before
from .values import fits, is_random, is_technical, is_unlike_a_word

_LONGEST_LINE = 1000
_MOST_WORDS_IN_TITLE = 3
_LINE = re.compile(rf"(?:\d+: )?(?P<cells>[^\r\n]{{1,{_LONGEST_LINE}}}+)(?:\r?\n|\Z)")
_RULER = re.compile(r"[-+|:= ─┼├┤]*[-─]{3}[-+|:= ─┼├┤]*|(?:\| ?:?-+:? ?)+\|")
_BORDER = re.compile(r"""[*`" ]{0,40}+(?:[（(][^）)\n]{1,20}[）)] *)?(?:[|│,\t]|\r?\n)|  """)
_CSV_HEAD = re.compile(r'"?\w[\w .-]{0,30}"?(?:[,\t]"?\w[\w .-]{0,30}"?)+')
_BETWEEN_BARS = re.compile(r"(?:\\\||[^|│])+")
_BETWEEN_COMMAS = re.compile(r'(?:^|(?<=,))(?:"[^"]*"|[^,]*)')
_BETWEEN_TABS = re.compile(r"(?:^|(?<=\t))[^\t]*")
_BETWEEN_SPACES = re.compile(r"\S+")
_BETWEEN_GAPS = re.compile(r"\S+(?: \S+)*")
_NEXT_CELL = r"[*`]{0,2} {0,40}\| {0,40}[*`]{0,2}(?P<double>[!-_a-{}~]{1,200}?)[*`]{0,2} {0,80}\|"
_CONTENT = re.compile(r"""\s*(\*\*`|\*\*|`|"|)(?:\S+ / )?(?P<value>\S+?)(?:`\*\*|\1)\s*""")


def _column(name: Name) -> Iterator[Span]:
    text = name.text
    if not _BORDER.match(text, name.end):
        return
    head = _LINE.match(text, name.start - len(line_before(text, name.start, _LONGEST_LINE)))
    second = _LINE.match(text, head.end()) if head else None
    if head is None or second is None:
        return
    is_ruled = _RULER.fullmatch(second["cells"]) is not None
    cell = _cell_pattern(head["cells"], second["cells"] if is_ruled else None)
    if cell is None:
        return
    titles = list(cell.finditer(head["cells"]))
    column = sum(head.start("cells") + title.end() <= name.start for title in titles)
    is_a_title = column < len(titles) and len(titles[column][0].split()) <= _MOST_WORDS_IN_TITLE
    if is_a_title and len(titles) > 1:
        yield from _cells_below(name, second.end() if is_ruled else head.end(), cell, column, len(titles))


def _cell_pattern(head: str, ruler: str | None) -> re.Pattern[str] | None:
    """The pattern for one cell of the table with this first line, or None if the line begins no table."""
    if ruler is None:
        if not _CSV_HEAD.fullmatch(head):
            return None
        return _BETWEEN_TABS if "\t" in head else _BETWEEN_COMMAS
    if re.search("[|│]", head):
        return _BETWEEN_BARS
    # PowerShell may leave only one space between columns, but then it underlines each title.
    return _BETWEEN_SPACES if len(head.split()) == len(ruler.split()) else _BETWEEN_GAPS


def _cells_below(name: Name, at: int, cell: re.Pattern[str], column: int, width: int) -> Iterator[Span]:
    while (line := _LINE.match(name.text, at)) and len(cells := list(cell.finditer(line["cells"]))) == width:
        content = _CONTENT.fullmatch(cells[column][0])
        value = content["value"] if content else ""
        if _RULER.fullmatch(line["cells"]) or (value.isalpha() and not fits(value, name) and meaning_of(value)):
            return  # another table begins, whose own head finds its cells
        if content and fits(value, name) and not (is_technical(value) or is_said_of_passwords(value)):
            yield Span.of(line.start("cells") + cells[column].start() + content.start("value"), value, name.kind)
        at = line.end()


def _is_in_next_cell(value: str, name: Name) -> bool:
    """Whether the cell after a secret's name holds a secret. A plain word is none: the row may describe a field."""
    looks_secret = is_unlike_a_word(value) if name.kind == "password" else is_random(value)
    return looks_secret and "| " in name.lead and not re.fullmatch(r"\w+[(\[<].*[)\]>]", value) and fits(value, name)


RULES = [
    NameRule(
        _column,
        "| User | Password |\n|---|---|\n| editor | «Moss3Garden» |\n| guest | `«swordfish»` |",
        "| Role | Password |\n|---|---|\n| editor | required |\n| guest | 无 |",
    ),
    NameRule(
        after_name(_NEXT_CELL, _is_in_next_cell),
        "| 密码 | «Moss3Garden» |",
        "| password | varchar(255) | NO |",
    ),
]
