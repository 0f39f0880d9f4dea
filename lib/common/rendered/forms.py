"""The forms in which a reader may know a text, and so may search for it."""

import unicodedata
from enum import Enum, auto

from .escapes import unescaped
from .markdown import without_marks
from .terminal import without_codes

_BETWEEN_PARAGRAPHS = "\n\n"


class Markup(Enum):
    PLAIN = auto()
    MARKDOWN = auto()
    DATA = auto()
    """Tool arguments and output, which may hold JSON."""


def forms_of(text: str, markup: Markup) -> tuple[str, ...]:
    """A text's forms, with the best one to show first. All are in Unicode's composed form, without terminal codes."""
    plain = unicodedata.normalize("NFC", without_codes(text))
    if markup is Markup.DATA and (decoded := unescaped(plain)) is not plain:
        return plain, unicodedata.normalize("NFC", without_codes(decoded))
    if markup is Markup.MARKDOWN and (words := without_marks(plain)) != plain:
        return words, plain
    return (plain,)


def passages_shown_otherwise(text: str, markup: Markup) -> list[str]:
    """The paragraphs that look different once rendered, in their rendered forms. Most text has none."""
    forms = forms_of(text, markup)
    if forms == (text,):
        return []
    known = set(text.split(_BETWEEN_PARAGRAPHS))
    passages = []
    for form in forms:
        paragraphs = [each for each in form.split(_BETWEEN_PARAGRAPHS) if each not in known]
        known.update(paragraphs)
        passages += paragraphs
    return passages
