"""Finds the questions that best fit a plain sentence. Unlike in a search, not every word must occur."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..common.values import to_utf8
from ..index.schema import TextField
from ..index.stored_log import StoredLog
from .matching import start_of_answer, title_of
from .ranking import is_whole_word, rarity

_MOST_WORDS = 14
_LEAST_SHARE_OF_BEST = 0.45
_IN_ANSWER = 0.6
_IN_TOOLS = 0.6
_USUAL_BYTES = 4000
_VAGUE = 0.15
_NAMED = 2
_WORDS_SOUGHT_IN_TOOLS = 2
_PLACES_TRIED = 20

_WORD = re.compile(r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]+(?:[-.+#/][^\W\u3400-\u9fff]+)*[+#]*")
_FILLERS = frozenset(
    """a about after again ago all already also am an and any are as at be been before but by can could did didn do does
    doing done don earlier ever for from get got had has have here how i if in into is it its just last me my no not of
    on once one or our out previous previously recall remember s same should so some t than that the their them then
    there these they this those time to up us was way we were what when where which while who why will with
    would you your""".split()
)
_CHINESE_FILLERS = re.compile(
    "上一?次|之前|以前|当时|怎么样?|如何|为什么|什么|我们|你们|这个|那个|是不是|有没有|一下|时候|记得|[的了吗呢吧啊我你是在和把被过]"
)
_VAGUE_WORDS = frozenset(
    """bug change code error fail fix handl handle issue make problem solv solve thing use used work
    解决 修复 问题 处理 报错 错误""".split()
)
"""Words that fit nearly any question. They add a little, but find nothing alone."""
_NAME = re.compile(r"[A-Za-z][_.][A-Za-z]|[A-Z]{5}|[a-z][A-Z]|[A-Za-z][0-9]{3}")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|ies|(?<=[sxh])es|(?<![su])s)$")


class Word(NamedTuple):
    text: bytes
    is_vague: bool
    is_a_name: bool
    """Whether it was typed like an identifier or an error's code, which may stand only in a tool's output."""

    def is_in(self, text: bytes) -> bool:
        """Whether a word begins with it; if it is short, whether a word is just it."""
        at = -1
        for _ in range(_PLACES_TRIED):
            if (at := text.find(self.text, at + 1)) < 0:
                return False
            if is_whole_word(text, at, at + len(self.text) if len(self.text) < 4 and not self.is_vague else at):
                return True
        return False


def words_of(sentence: str) -> list[Word]:
    """The words that carry a sentence's meaning, less their endings. Chinese is cut into overlapping pairs."""
    words = []
    names = {word.casefold() for word in _WORD.findall(sentence) if _NAME.search(word)}
    for word in _WORD.findall(_CHINESE_FILLERS.sub(" ", sentence.casefold())):
        if "\u3400" <= word[0] <= "\u9fff":
            words += [word[at : at + 2] for at in range(max(1, len(word) - 1))]
        elif word in names:
            words.append(word)
        elif word not in _FILLERS:
            stem = _ENDING.sub("", word)
            words.append(stem if len(stem) > 3 or stem in _VAGUE_WORDS else word)
    distinct = [Word(to_utf8(word), word in _VAGUE_WORDS, word in names) for word in dict.fromkeys(words)]
    return sorted(distinct, key=lambda word: (word.is_vague, -len(word.text)))[:_MOST_WORDS]


@dataclass(slots=True)
class Fit:
    log: int
    number: int
    strengths: list[float]
    """How strongly it holds each word."""
    score: float = 0


Read = Callable[[int, Callable[[StoredLog], list[Fit]]], list[Fit]]
"""Calls a function on the log with this id."""


def fitting(logs: dict[int, StoredLog], read: Read, words: list[Word]) -> list[Fit]:
    """The questions that fit well, scored. Tool text is slow to read, so only what the talk lacks is sought there."""
    fits = {(fit.log, fit.number): fit for log in logs for fit in read(log, partial(_in_talk, words=words))}
    held = {word for fit in fits.values() for word, strength in zip(words, fit.strengths, strict=True) if strength}
    lacking = [word for word in _telling(words) if word not in held]
    is_mostly_lacking = 2 * len(lacking) > len(_telling(words))
    if sought := [word for word in lacking if word.is_a_name or is_mostly_lacking][:_WORDS_SOUGHT_IN_TOOLS]:
        for fit in (fit for log in logs for fit in read(log, partial(_in_tools, words=words, sought=sought))):
            known = fits.setdefault((fit.log, fit.number), fit)
            known.strengths = list(map(max, known.strengths, fit.strengths))
    return _scored(list(fits.values()), words, sum(len(log.all_numbers) for log in logs.values()))


def _scored(fits: list[Fit], words: list[Word], among: int) -> list[Fit]:
    holding = [sum(fit.strengths[index] > 0 for fit in fits) for index in range(len(words))]
    weights = [rarity(count, among) * _importance(word) for count, word in zip(holding, words, strict=True)]
    for fit in fits:
        fit.score = sum(strength * weight for strength, weight in zip(fit.strengths, weights, strict=True))
    least = _LEAST_SHARE_OF_BEST * max((fit.score for fit in fits), default=0)
    return [fit for fit in fits if fit.score and fit.score >= least]


def _importance(word: Word) -> float:
    if word.is_vague:
        return _VAGUE
    return _NAMED if word.is_a_name else 1


def _in_talk(log: StoredLog, words: list[Word]) -> list[Fit]:
    fits, telling = [], _telling(words)
    for number, sections in enumerate(log.folded_texts(TextField.TALK), 1):
        talk = b"\n".join([section.text for section in sections])
        title = title_of(log.summary(), number)
        held = [word for word in telling if word.is_in(talk) or word.is_in(title)]
        if held:
            held += [word for word in words if word not in telling and word.is_in(talk)]
            prompt = title + talk[: start_of_answer(talk)]
            fits.append(
                Fit(log.entry.id, number, [_strength(word, prompt, talk) if word in held else 0 for word in words])
            )
    return fits


def _strength(word: Word, prompt: bytes, talk: bytes) -> float:
    weight, text = (1, prompt) if word.is_in(prompt) else (_IN_ANSWER, talk)
    return weight * min(1, math.pow(_USUAL_BYTES / (len(text) + 1), 0.3))  # a long text holds many words by chance


def _telling(words: list[Word]) -> list[Word]:
    return [word for word in words if not word.is_vague] or words


def _in_tools(log: StoredLog, words: list[Word], sought: list[Word]) -> list[Fit]:
    fits = []
    for number, sections in enumerate(log.folded_texts(TextField.TOOLS), 1):
        if held := [word for word in sought if any(word.is_in(section.text) for section in sections)]:
            fits.append(Fit(log.entry.id, number, [_IN_TOOLS * (word in held) for word in words]))
    return fits
