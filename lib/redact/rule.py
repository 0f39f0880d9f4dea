"""The types of the rules, and the helpers that build them.

A rule is tried only where one of its cues stands, and looks at a bounded stretch of text from there. That keeps time
linear, whatever the text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from .names import Name
from .spans import SecretKind, Span, starts_word
from .values import is_literal, is_variable

Finder = Callable[[str, int], Iterable[Span]]
"""Takes a text, and where the cue begins in it."""

UNQUOTED = r"(?P<value>(?:[!#-%(-:=?-_a-{}~]|&(?=\w)){1,2000}+)"
VALUE = rf"""(?:\\?"(?P<double>[^"\n]{{1,2000}}?)\\?"|'(?P<single>[^'\n]{{1,2000}}+)'|{UNQUOTED})"""
"""A pattern for one word of a command: in quotes, or up to a space or a sign that the shell would act on."""


class Rule(NamedTuple):
    cues: str
    """The texts at which the rule is tried, in lower case, with `|` between them."""
    find: Finder
    catches: str
    """An example, with what is masked in «these marks»."""
    leaves: str


class NameRule(NamedTuple):
    """A rule whose cue is any name of a secret, such as `DB_PASSWORD`, `apiKey` or `密码`."""

    find: Callable[[Name], Iterable[Span]]
    catches: str
    leaves: str


def matching(pattern: str, kind: SecretKind, accepts: Callable[[str], object] = is_literal) -> Finder:
    """A finder for a pattern that begins at the cue, at the start of a word, and holds `VALUE` or a group `value`."""
    compiled = re.compile(pattern)

    def find(text: str, at: int) -> Iterator[Span]:
        if (match := compiled.match(text, at)) and starts_word(text, at):
            yield from value_in(match, kind, accepts)

    return find


def after_name(pattern: str, accepts: Callable[[str, Name], object]) -> Callable[[Name], Iterator[Span]]:
    """As `matching`, for a pattern that begins where a secret's name ends."""
    compiled = re.compile(pattern)

    def find(name: Name) -> Iterator[Span]:
        if match := compiled.match(name.text, name.end):
            yield from value_in(match, name.kind, lambda value: accepts(value, name))

    return find


def value_in(match: re.Match[str], kind: SecretKind, accepts: Callable[[str], object]) -> Iterator[Span]:
    """The span of the value in a match, if `accepts` takes it. Its group says how it is read, as a shell would.

    `single` is taken as it stands. `double` is too, unless it is a variable. `value` also loses closing punctuation.
    """
    groups = match.groupdict()
    group = next(group for group in ("double", "single", "value") if groups.get(group))
    value = groups[group]
    has_own_dot = value.endswith(".") and re.match(" [a-z-]", match.string[match.end(group) : match.end(group) + 2])
    if group == "value" and not has_own_dot:
        value = without_closers(value)
    is_expanded = group != "single" and is_variable(value)
    if value and not is_expanded and accepts(value):
        yield Span.of(match.start(group), value, kind)


def without_closers(value: str) -> str:
    """A value without quotes, less the punctuation of the sentence or the code around it."""
    value = value.rstrip(".,;:\\").removesuffix("**")
    for opener, closer in "{}", "[]", "()", "<>":
        surplus = min(value.count(closer) - value.count(opener), len(value) - len(value.rstrip(closer)))
        if surplus > 0:
            value = value[:-surplus].rstrip(".,;:")
    return value
