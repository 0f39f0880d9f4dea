"""A digest as Markdown, with its credentials masked."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..common.markdown.escaping import plain
from ..common.periods import Period, QueryError
from ..common.previews import shortened, without_cut_word
from ..common.times import now
from ..costs.pricing import Pricing
from ..costs.rates import Currency
from ..costs.selection import select
from ..replies.actions import ActionRow
from ..replies.money import Cost
from ..sessions.entry import Entry
from ..sessions.indexed import IndexedLogs, with_indexed_logs
from ..sessions.library import Library
from ..sessions.quoting import redactor_for_quotes
from .digest import Asked, Digest, Project, gather

_LANGUAGES = ("en", "zh")
_LEARNT_WHOLE_BYTES = 512 * 1024
_QUOTE_CHARACTERS = 90
_MOST_COMMITS = 4
_MOST_FILES = 5
_MOST_TROUBLES = 2
_MOST_OTHER_PROJECTS = 10
_BEFORE_DSH = 10**12
_SIGNS = {"USD": "$", "CNY": "¥"}
_ENDS = ("completed", "error", "blocked", "aborted", "max-tokens", "working", "waiting")
_WORDS = {
    "title": ("Work with DSH, {} to {}", "DSH 工作摘要：{} 至 {}"),
    "nothing": ("No session worked in this period.", "这段时间没有会话在工作。"),
    "incomplete": ("Some logs had not been read yet, so this is not all.", "有些日志尚未读完，因此内容不全。"),
    "figures": ("Sessions: {} · Tokens: {:,} · Cost: {}", "会话：{} · Token：{:,} · 费用：{}"),
    "no folder": ("No folder", "无目录"),
    "more": ("and {:,} more", "另有 {:,} 项"),
    "commits": ("Commits ({:,}): {}", "提交（{:,}）：{}"),
    "files": ("Files changed ({:,}): {}", "改动的文件（{:,}）：{}"),
    "outcome unknown": ("{} (outcome unknown)", "{}（结果未知）"),
    "went on": ("Went on with “{}”", "继续了“{}”"),
    "also": ("Also ran: {}", "还执行了：{}"),
    "others": ("Other projects", "其他项目"),
    "waits": ("**Waits:** {}: {}", "**等待中：** {}：{}"),
    "has failed": ("**Failed:** {}: {}", "**失败：** {}：{}"),
    "last turn": ("its last turn", "最后一轮"),
    "more troubles": ("and {:,} more that failed or wait", "另有 {:,} 项失败或等待中"),
    "no text": ("A prompt without text", "没有文字的提问"),
    "completed": ("finished", "已完成"),
    "error": ("failed", "失败"),
    "blocked": ("blocked", "被阻止"),
    "aborted": ("stopped", "已停止"),
    "max-tokens": ("cut off", "被截断"),
    "unfinished": ("unfinished", "未完成"),
    "working": ("still running", "仍在运行"),
    "waiting": ("waiting", "等待中"),
    "steered": ("steered by the next prompt", "由下一条提问接续"),
    "force_push": ("force push", "强制推送"),
    "discard": ("discard", "丢弃改动"),
    "delete": ("recursive delete", "递归删除"),
    "escalated": ("beyond the sandbox", "越出沙箱"),
    "outside": ("edit outside the project", "改动项目外的文件"),
    "kill": ("kill", "结束进程"),
    "push": ("push", "推送"),
    "commit": ("commit", "提交"),
    "install": ("install", "安装"),
}


class _Trouble(NamedTuple):
    sid: str
    wording: str
    what: str
    why: str


def digest_text(library: Library, period: Period, project: str | None, pricing: Pricing, language: str) -> str:
    """Raises QueryError."""
    if language not in _LANGUAGES:
        raise QueryError(f"language must be one of {', '.join(_LANGUAGES)}.")

    def write(logs: IndexedLogs) -> str:
        selection = select(library, period, project, pricing)
        return "\n".join(_Writer(gather(logs, selection), logs, pricing.currency, language).lines()) + "\n"

    return with_indexed_logs(library, write, wait=True)


def _title_of(session: Entry) -> str:
    summary = session.summary
    return (summary and (summary.title or summary.first_question)) or session.sid


def _commits_of(project: Project) -> list[ActionRow]:
    return [each for each in project.actions if each.kind == "commit" and not each.failed]


def _only_continued(project: Project) -> list[Entry]:
    """Some of the sessions that worked on what was asked before the period."""
    sessions = project.continued if project.asked or project.more_asked else project.sessions
    return list(sessions.values())[:_MOST_FILES]


def _unmended(actions: list[ActionRow]) -> Iterator[ActionRow]:
    """The failed actions, the latest first, but for those that their session then ran with success."""
    done = defaultdict[tuple[str, str], set[str]](set)
    for action in reversed(actions):
        later = done[action.sid, action.kind]
        if action.outcome == "done":
            words = action.text.split()  # a bare `git push` is mended by `git push -u origin dev`
            later.update([action.text, *(" ".join(words[:count]) for count in (0, 1) if "push" in action.kind)])
        elif action.failed and action.text not in later:
            yield action


def _words_of(asked: Asked) -> str:
    return asked.row.text or asked.row.command or ""


def _name_of(project: Project) -> str:
    return (project.folder or "").replace("\\", "/").rstrip("/").rpartition("/")[2]


class _Writer:
    def __init__(self, digest: Digest, logs: IndexedLogs, currency: Currency, language: str) -> None:
        self._digest = digest
        self._currency = currency
        self._column = _LANGUAGES.index(language)
        quotes = defaultdict[str, list[str]](list)
        for project in digest.projects:
            for sid, text in self._quotes_of(project):
                quotes[sid].append(text)
        for trouble in self._troubles_in(digest.others)[:_MOST_TROUBLES]:
            quotes[trouble.sid] += [trouble.what, trouble.why]
        self._redactor = redactor_for_quotes(logs, quotes, _LEARNT_WHOLE_BYTES)

    def _quotes_of(self, project: Project) -> Iterator[tuple[str, str]]:
        yield from ((each.sid, _words_of(each)) for each in project.asked)
        yield from ((each.sid, each.text) for each in _commits_of(project)[-_MOST_COMMITS:])
        yield from ((each.sid, _title_of(each)) for each in _only_continued(project))
        yield from ((project.changers[name], name) for name, _ in project.files.most_common(_MOST_FILES))
        for trouble in self._troubles_of(project)[:_MOST_TROUBLES]:
            yield from ((trouble.sid, trouble.what), (trouble.sid, trouble.why))

    def _say(self, key: str, *values: object) -> str:
        return _WORDS[key][self._column].format(*values)

    def _quote(self, text: str) -> str:
        masked = " ".join(self._redactor.masked(without_cut_word(text)).split())
        return plain(shortened(masked, _QUOTE_CHARACTERS))

    def lines(self) -> Iterator[str]:
        digest, period = self._digest, self._digest.period
        last = period.day_of(min(now(), period.end - 1) if period.end else now())
        yield f"# {self._say('title', period.day_of(max(period.start or 0, self._first_session())) or '…', last)}"
        everything = digest.projects + digest.others
        yield from ["", self._figures(everything) if everything else self._say("nothing")]
        yield from [] if digest.complete else ["", self._say("incomplete")]
        for project in digest.projects:
            yield from ["", f"## {self._name(project)}", self._figures([project]), ""]
            yield from (f"- {line}" for line in self._items(project))
        if digest.others:
            names = [self._name(project) for project in digest.others[:_MOST_OTHER_PROJECTS]]
            yield from ["", f"## {self._say('others')}", self._figures(digest.others), ""]
            yield f"- {self._listed(names, len(digest.others))}"
            yield from (f"- {line}" for line in self._trouble_lines(digest.others))

    def _first_session(self) -> int:
        """When the earliest of the sessions was created, if the period reaches back before DSH."""
        sessions = [
            each for project in self._digest.projects + self._digest.others for each in project.sessions.values()
        ]
        is_open = (self._digest.period.start or 0) < _BEFORE_DSH
        return min((each.header.created or now() for each in sessions), default=now()) if is_open else 0

    def _name(self, project: Project) -> str:
        return self._quote(_name_of(project)) or self._say("no folder")

    def _figures(self, projects: list[Project]) -> str:
        cost = Cost.sum(each for project in projects for each in project.costs)
        decimals = 4 if 0 < (cost.amount or 0) < 0.01 else 2
        amount = "–" if cost.amount is None else f"{_SIGNS[self._currency]}{cost.amount:,.{decimals}f}"
        marked = "≈" * bool(cost.estimated_tokens) + amount + "+" * bool(cost.unpriced_tokens and cost.amount)
        sessions, tokens = sum(each.session_count for each in projects), sum(each.tokens for each in projects)
        return self._say("figures", sessions, tokens, marked)

    def _listed(self, shown: list[str], count: int) -> str:
        return "; ".join(shown + [self._say("more", count - len(shown))] * (count > len(shown)))

    def _items(self, project: Project) -> Iterator[str]:
        for asked in project.asked:
            end = "steered" if asked.end is None else asked.end if asked.end in _ENDS else "unfinished"
            words = self._quote(_words_of(asked))
            yield f"{f'“{words}”' if words else self._say('no text')} ({self._say(end)})"
        for session in _only_continued(project):
            yield self._say("went on", self._quote(_title_of(session)))
        if project.more_asked:
            yield self._say("more", project.more_asked)
        if commits := _commits_of(project):
            subjects = [self._commit(each) for each in commits[-_MOST_COMMITS:]]
            yield self._say("commits", len(commits), self._listed(subjects, len(commits)))
        if project.files:
            names = [self._quote(name) for name, _ in project.files.most_common(_MOST_FILES)]
            yield self._say("files", len(project.files), self._listed(names, len(project.files)))
        if counts := Counter(each.kind for each in project.actions if each.kind != "commit" and not each.failed):
            yield self._say("also", "; ".join(f"{self._say(kind)} ×{count}" for kind, count in counts.items()))
        yield from self._trouble_lines([project])

    def _commit(self, commit: ActionRow) -> str:
        subject = self._quote(commit.text) or "?"
        return subject if commit.outcome == "done" else self._say("outcome unknown", subject)

    def _trouble_lines(self, projects: list[Project]) -> Iterator[str]:
        troubles = self._troubles_in(projects)
        for trouble in troubles[:_MOST_TROUBLES]:
            yield self._say(trouble.wording, self._quote(trouble.what), self._quote(trouble.why))
        if len(troubles) > _MOST_TROUBLES:
            yield self._say("more troubles", len(troubles) - _MOST_TROUBLES)

    def _troubles_in(self, projects: list[Project]) -> list[_Trouble]:
        return [trouble for project in projects for trouble in self._troubles_of(project)]

    def _troubles_of(self, project: Project) -> list[_Trouble]:
        """What still waits, then the sessions that have failed, then the actions that did, the latest first."""
        waits, failures = [], []
        for session in [*project.sessions.values(), *(each for each in project.subagents if each.state == "waiting")]:
            summary, state = session.summary, session.state
            if summary and summary.wait and state == "waiting":
                waits.append(_Trouble(session.sid, "waits", _title_of(session), summary.wait.text))
            elif summary and state == "failed" and self._digest.period.holds(summary.last_time):
                why = summary.last_error or self._say("last turn")
                failures.append(_Trouble(session.sid, "has failed", _title_of(session), why))
        actions = [
            _Trouble(each.sid, "has failed", f"{self._say(each.kind)} {each.text}", each.error or "?")
            for each in _unmended(project.actions)
        ]
        return waits + failures + actions
