"""Each figure is the sum of what it leads to, in homes made at random."""

import random
from collections import defaultdict

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Filters, Home, Usage

from ..replies.test_explain import prune
from ..support import BUSY, rows_of
from .test_prices import at

ROUTES = [
    ("deepseek-official", "deepseek-flash"),
    ("deepseek-official", "deepseek-v4-pro"),
    ("shop", "gpt-5.6-terra"),
    ("openai", "gpt-5.6-sol"),
    ("ollama", "qwen3"),
]
HOUR = 3_600_000


class RandomHome:
    """Sessions with steers, retries, compactions, subagents and forks, over several days and models."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.logs = []
        for number in range(3):
            start = at("2026-12-22T22:00") + number * 7 * HOUR
            log = self.session(LogBuilder(f"s{number}", cwd=f"/code/{number % 2}", time=start), depth=0)
            if self.rng.random() < 0.5:
                self.session(log.fork(f"fork{number}"), depth=0)

    def usage(self):
        prompt = self.rng.choice([9000, 40_000, 280_000])
        cached = self.rng.choice([0, prompt - 500, prompt - 500])
        return {"inputTokens": prompt - cached, "cacheReadTokens": cached, "outputTokens": self.rng.randrange(900)}

    def session(self, log, depth):
        self.logs.append(log)
        for _ in range(self.rng.randint(1, 4 - depth)):
            self.turn(log, depth)
            if self.rng.random() < 0.3:
                replies = rows_of(log, "assistant/message")
                log.compact("So far.", replies[-1]["seq"], replies[-1]["seq"])
        return log

    def turn(self, log, depth):
        rng = self.rng
        log.provider, log.model = rng.choice(ROUTES)
        log.ask(f"Question of {log.id}?")
        for _ in range(rng.randint(1, 5)):
            log.time += rng.choice([0, 0, 9 * HOUR])
            if rng.random() < 0.2:
                log.attempt("Half", dict(BUSY), retry=70, usage=self.usage())
            tools = [Tool("read", {"file_path": "big"}, "x" * rng.choice([10, 20_000, 40_000]))]
            tools += [Tool("bash", {"command": "make"}, "[exit code: 2]")] * rng.randint(0, 2)
            log.reply("Working.", tools=tools, usage=self.usage())
            if rng.random() < 0.2:
                prune(log, rng.choice(rows_of(log, "tool/result")[-1:]))
            if depth < 2 and rng.random() < 0.2:
                header = {"parentSession": log.id, "origin": "subagent", "cwd": log.cwd, "time": log.time}
                self.session(LogBuilder(f"{log.id}-{log.seq}", **header), depth + 1)
            if rng.random() < 0.2:
                log.start_step()
                log.say("And this.")
        log.reply("Done.", usage=self.usage()).end()

    def logged_tokens(self):
        """Counted from the rows alone. A fork's copies of rows have the same time and data."""
        usages = {}
        for log in self.logs:
            for row in log.rows[1:]:
                chunks = [record.get("chunk", {}) for record in row["data"].get("stream", [])]
                for holder in [row["data"]] if "usage" in row["data"] else chunks:
                    if "usage" in holder:
                        usages[row["time"], str(row["data"])] = holder["usage"]
        return sum(sum(usage.values()) for usage in usages.values())


def money(*parts):
    """The summed cost, unpriced and estimated tokens of some replies."""
    known = [part for part in parts if part]
    cost = sum(part.cost or 0 for part in known)
    counts = sum(part.unpriced_tokens for part in known), sum(part.estimated_tokens for part in known)
    return pytest.approx((cost, *counts), abs=1e-7)


def figures(*parts):
    return sum(part.tokens or 0 for part in parts if part), money(*parts).expected


def assert_is_sum(whole, parts):
    assert figures(*whole)[0] == figures(*parts)[0]
    assert money(*whole).expected == money(*parts)


@pytest.fixture(params=range(6), ids=lambda seed: f"seed{seed}")
def made(request, home, tmp_path):
    made = RandomHome(request.param)
    for log in made.logs:
        log.write(home)
    with Home(home, cache_dir=tmp_path / "cache") as first:
        first.read_all()
    with Home(home, cache_dir=tmp_path / "cache") as made.viewer:
        made.currency = "CNY" if request.param % 2 else "USD"
        made.session_of = lambda sid: made.viewer.session(sid, currency=made.currency)
        made.overview = made.viewer.overview(currency=made.currency)
        yield made


def test_the_overviews_figures_are_those_of_the_questions_that_they_list(made):
    overview, viewer = made.overview, made.viewer
    assert overview.total.tokens == made.logged_tokens()
    for rows in overview.days, overview.projects, overview.models, viewer.chats(currency=made.currency):
        assert_is_sum([overview.total], rows)

    narrowed = [(row, {"since": row.key, "until": row.key}) for row in overview.days]
    narrowed += [(row, {"model": row.key}) for row in overview.models if row.key]
    narrowed += [(row, {"project": row.key}) for row in overview.projects]
    for row, filters in [*narrowed, (overview.total, {})]:
        hits = viewer.search(filters=Filters(spent=True, **filters), currency=made.currency, limit=2000).hits
        assert len(hits) == row.questions
        assert_is_sum([row], [hit.spent for hit in hits])


def test_the_costliest_are_what_their_sessions_and_questions_show(made):
    for row in made.overview.costliest_sessions:
        subagents = made.viewer.subagents(row.key, currency=made.currency)
        assert_is_sum([row], [made.session_of(row.key).chat(), subagents.total])
        assert_is_sum([subagents.total], subagents.subagents)

    tops = [chat for chat in made.viewer.chats() if not chat.subagent]
    rows = {(chat.id, row.number): row for chat in tops for row in made.session_of(chat.id).questions()}
    dearest = sorted((money(row, row.subagents).expected[0] for row in rows.values()), reverse=True)
    assert [each.cost or 0 for each in made.overview.costliest_questions] == pytest.approx(dearest[:5])
    for costly in made.overview.costliest_questions:
        assert costly.question == rows[costly.sid, costly.question.number]
        assert_is_sum([costly], [costly.question, costly.question.subagents])


def test_a_session_is_the_sum_of_its_questions_and_a_turn_of_its_own(made):
    for chat in made.viewer.chats(currency=made.currency):
        session = made.session_of(chat.id)
        workflow, rows = session.workflow(), [row for row in session.questions() if not row.inherited]
        subagents = made.viewer.subagents(chat.id, currency=made.currency).total
        assert_is_sum([chat], rows)
        assert_is_sum([subagents], [row.subagents for row in rows])
        assert money(workflow).expected == money(chat, subagents)
        own = [turn for turn in workflow.turns + workflow.between_turns if not turn.inherited]
        assert money(workflow).expected == money(*own)
        spent = Usage.sum([workflow.usage, workflow.retry_usage, workflow.compaction_usage])
        assert spent.total == chat.tokens == sum(turn.total_usage.total or 0 for turn in own)

        for turn in (turn for turn in workflow.turns if not turn.inherited):
            its = [row for row in rows if row.turn == turn.seq]
            after = [each for each in workflow.between_turns if each.after == turn.seq]
            assert sum(row.duration for row in its) == turn.duration
            assert money(turn, *after).expected == money(*its, *(row.subagents for row in its))
            assert money(turn).expected == money(*turn.steps, *turn.compactions, *(row.subagents for row in its))
        for row in rows:
            answer = session.answer(row.seq)
            assert (answer.cost, answer.duration, answer.subagents) == (row.cost, row.duration, row.subagents)
            assert Usage.sum([answer.usage, answer.retry_usage, answer.compaction_usage]).total == row.tokens


def test_waste_is_the_sum_of_the_findings_of_its_turns(made):
    findings = defaultdict(dict)
    for chat in made.viewer.chats():
        session = made.session_of(chat.id)
        for turn in session.workflow().turns:
            for finding in [] if turn.inherited else session.turn(turn.seq).findings:
                findings[finding.kind][chat.id, turn.seq] = finding

    by_cost = sorted(findings, key=lambda kind: -money(*findings[kind].values()).expected[0])
    assert [cause.kind for cause in made.overview.waste] == by_cost[:3]
    for cause in made.overview.waste:
        assert cause.turn_count == len(findings[cause.kind])
        assert_is_sum([cause], findings[cause.kind].values())
        assert_is_sum([cause], [*cause.turns, cause.others])
        for turn in cause.turns:
            assert_is_sum([turn], [findings[cause.kind][turn.sid, turn.seq]])


def test_waste_counts_once_and_in_the_period_in_which_its_turn_began(home, tmp_path):
    log = LogBuilder("s", time=at("2026-12-26T12:00")).ask("Read.")
    log.reply(tools=[Tool("read", {"file_path": "big"}, "x" * 100_000)], usage={"inputTokens": 1000})
    log.reply("Read.", usage={"inputTokens": 30_100, "cacheReadTokens": 1000}).end()
    log.time = at("2027-01-09T12:00")
    log.ask("More.").reply("Yes.", usage={"inputTokens": 100, "cacheReadTokens": 31_100}).end()
    log.write(home)
    log.write(tmp_path / "copy")
    with Home([home, tmp_path / "copy"]) as viewer:
        (cause,) = viewer.overview().waste
        assert (cause.kind, cause.turn_count, cause.tokens) == ("large_results", 1, 60_000)
        assert cause.cost == pytest.approx(30_000 * (0.15 + 0.003) / 1e6)
        assert viewer.overview(since="2027-01-01").waste == []
        assert viewer.overview(project="/elsewhere").waste == []


def test_usage_that_stands_only_in_the_stream_counts(home, version):
    usage = {"inputTokens": 1200, "outputTokens": 40, "cacheReadTokens": 8000}
    log = LogBuilder("s", version=version).ask("A prime?").reply("Seven.", usage=usage).end()
    del rows_of(log, "assistant/message")[0]["data"]["usage"]
    log.write(home)
    with Home(home) as viewer:
        assert (viewer.usage().total.tokens, viewer.session("s").workflow().usage.total) == (9240, 9240)
