"""The few earlier questions that best fit a sentence, each with the heart of its answer. Credentials are masked."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from ..common.paths import is_inside, path_identity
from ..common.periods import QueryError
from ..common.previews import shortened, without_thought
from ..common.values import to_utf8
from ..fold.items import TextItem
from ..fold.keys import Key
from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..replies.question_rows import QuestionRow
from ..search.query import MAX_QUERY_CHARACTERS
from ..search.recalling import Fit, Word, fitting, words_of
from ..sessions.copies import once_each
from ..sessions.entry import Entry
from ..sessions.family import descendants
from ..sessions.indexed import IndexedLogs, with_indexed_logs
from ..sessions.library import Library
from ..sessions.quoting import redactor_for_quotes
from .prompts import says_nothing_new

_MOST_FOUND = 4
_IN_THIS_PROJECT = 1.6
_BY_A_SUBAGENT = 0.8
_LEARNT_WHOLE_BYTES = 1024 * 1024
_QUESTION_CHARACTERS = 200
_HEART_CHARACTERS = 600
_UNCUT_CHARACTERS = 3000
"""How much of a text is masked, so that a credential at the place of the later cut is still known as one."""


@dataclass(slots=True)
class Recalled:
    sid: str
    seq: Key
    time: int | None
    project: str | None
    question: str
    answer: str
    end: str | None


def recall(library: Library, sentence: str, folder: str | None, asking: str | None) -> list[Recalled]:
    """`asking` is the logged id of a session to leave out, with its subagents. Raises QueryError."""
    if len(sentence) > MAX_QUERY_CHARACTERS:
        raise QueryError(f"The text may have at most {MAX_QUERY_CHARACTERS} characters.")
    words = words_of(sentence)

    def build(logs: IndexedLogs) -> list[Recalled]:
        subagents = {each.entry.sid for each in descendants(library, asking, asking)} if asking else set()
        own = {
            log for log, each in logs.sessions.items() if each.sid in subagents or (asking and each.header.id == asking)
        }
        others = {log: logs.stored(log) for log in logs.sessions if log not in own}
        fits = _once_each(logs, fitting(others, logs.read, words), own)

        def rank(fit: Fit) -> tuple[float, int, int]:
            session = logs.sessions[fit.log]
            return round(fit.score * _preference(session, folder), 2), session.updated() or 0, fit.number

        found: dict[tuple[int, int], Recalled] = {}
        for fit in sorted(fits, key=rank, reverse=True):
            rows = logs.read(fit.log, partial(_with_continuations, number=fit.number))
            if (fit.log, rows[0].number) not in found:
                read = partial(_recalled, logs.sessions[fit.log], rows, words)
                found[fit.log, rows[0].number] = logs.read(fit.log, read)
            if len(found) == _MOST_FOUND:
                break
        return _masked_and_cut(logs, list(found.values()))

    return with_indexed_logs(library, build, wait=True)


def _once_each(logs: IndexedLogs, fits: list[Fit], own: set[int]) -> list[Fit]:
    """The fits without their copies, and without what forks have inherited from the asking session's `own` logs."""
    identities = {
        (log, number): each for log, number, each in logs.rows("SELECT log, question, identity FROM questions")
    }
    asked = {identity for (log, _), identity in identities.items() if log in own}
    return once_each(
        [fit for fit in fits if identities.get((fit.log, fit.number)) not in asked],
        lambda fit: identities.get((fit.log, fit.number), id(fit)),
        lambda fit: logs.holder(fit.log, fit.number <= logs.stored(fit.log).summary().inherited_count),
    )


def _preference(session: Entry, folder: str | None) -> float:
    cwd = session.header.cwd
    is_here = folder and cwd and (path_identity(folder) == path_identity(cwd) or is_inside(folder, cwd))
    return (_IN_THIS_PROJECT if is_here else 1) * (_BY_A_SUBAGENT if session.header.subagent else 1)


def _with_continuations(log: StoredLog, number: int) -> list[QuestionRow]:
    """The question that this one is or goes on with, and those after it that only say to go on."""
    rows = log.question_rows()
    first = last = number - 1
    while first > 0 and says_nothing_new(rows[first]):
        first -= 1
    while last + 1 < len(rows) and says_nothing_new(rows[last + 1]):
        last += 1
    return rows[first : last + 1]


def _recalled(session: Entry, rows: list[QuestionRow], words: list[Word], log: StoredLog) -> Recalled:
    prompt = log.pieces(TextField.TALK, rows[0].number, 0)[0].as_written or rows[0].command or ""
    # The reply to a mere "thanks" must not take the place of the answer.
    worked = [row for before, row in pairwise(rows) if row.call_count or before.end != "completed"]
    row = next((row for row in reversed(worked) if row.answer_length), rows[0])
    question = log.question(row.seq)
    heart = _heart_of([without_thought(item.text) for item in question.items_of(TextItem)], words) if question else ""
    return Recalled(session.sid, row.seq, row.time, session.header.cwd, prompt[:_UNCUT_CHARACTERS], heart, row.end)


def _heart_of(texts: list[str], words: list[Word]) -> str:
    """The answer from its paragraph with most of the words on. The closing reply wins a tie, and is whole if short."""
    candidates = []
    texts = list(filter(None, map(str.strip, texts)))
    for index, text in enumerate(texts):
        for start, paragraph in enumerate(text.split("\n\n")):
            folded = to_utf8(paragraph.casefold())
            held = sum(word.is_in(folded) for word in words if not word.is_vague)
            candidates.append((held + 1.5 * (index == len(texts) - 1), index, -start))
    if not candidates:
        return ""
    _, index, minus_start = max(candidates)
    text = texts[index]
    if len(text) <= _HEART_CHARACTERS or minus_start == 0:
        return text[:_UNCUT_CHARACTERS]
    return "… " + "\n\n".join(text.split("\n\n")[-minus_start:])[:_UNCUT_CHARACTERS]


def _masked_and_cut(logs: IndexedLogs, found: list[Recalled]) -> list[Recalled]:
    quotes = defaultdict[str, list[str]](list)
    for each in found:
        quotes[each.sid] += [each.question, each.answer]
    redactor = redactor_for_quotes(logs, quotes, _LEARNT_WHOLE_BYTES)
    for each in found:
        each.project = redactor.masked(each.project)
        each.question = shortened(" ".join(redactor.masked(each.question).split()), _QUESTION_CHARACTERS)
        each.answer = shortened(redactor.masked(each.answer), _HEART_CHARACTERS)
    return found
