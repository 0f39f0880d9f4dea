"""Sums across sessions, and the cost beside each count of tokens."""

import csv
import io
import json
import shutil
from datetime import datetime

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home

from ..readings import READINGS, open_home
from ..support import BUSY, rows_of, run_cli

MILLION = 1_000_000


def at(*moment):
    return int(datetime(*moment).timestamp() * 1000)


def millions(count):
    """Uncached. Before 16 August they cost $0.14 or ¥1 each with Flash, and $0.435 or ¥3 with Pro."""
    return {"inputTokens": count * MILLION, "outputTokens": 0}


@pytest.fixture
def logs(home, version):
    main = LogBuilder("main", version=version, time=at(2026, 7, 1, 23, 59, 50)).ask("First")
    main.reply(tools=[Tool("bash", {}, milliseconds=60_000)], usage=millions(1)).reply("a", usage=millions(2)).end()
    main.ask("Second").attempt("", dict(BUSY), retry=1, usage=millions(4)).reply("a", usage=millions(8)).end()
    main.compact("summary", 2, 2)
    rows_of(main, "compaction/summary")[0]["data"]["usage"] = millions(16)
    folder = main.write(home).parent
    shutil.copytree(folder, folder.with_name("a copy"))
    if version:  # an older generation, which the newer one repeats
        LogBuilder("main", version=0).ask("First").reply("a", usage=millions(1000)).end().write(home)

    fork = main.fork("fork")
    fork.model = "deepseek-v4-pro"
    fork.ask("Own").reply("a", usage=millions(32)).end().write(home)
    child = LogBuilder("child", time=at(2026, 7, 2, 12), parentSession="main", origin="subagent")
    child.ask("Task").reply("a", usage=millions(64)).end().write(home)
    for sid, cwd in ("other", "C:\\Work"), ("another", "c:/work/"):
        other = LogBuilder(sid, cwd=cwd, time=at(2026, 7, 5, 12), model="=unknown")
        other.ask("q").reply("a", usage=millions(128)).end().write(home)
    return home


def figures(rows):
    return [(row.key, row.tokens // MILLION, row.cost) for row in rows]


@pytest.mark.parametrize("reading", READINGS)
def test_each_token_counts_once_on_its_own_day_under_the_session_that_spent_it(logs, tmp_path, reading):
    with open_home(logs, reading, tmp_path / "cache") as viewer:
        by = {name: viewer.usage(name, currency="CNY") for name in ("day", "session", "model", "project")}
    assert figures(by["day"].rows) == [("2026-07-01", 1, 1), ("2026-07-02", 126, 190), ("2026-07-05", 256, None)]
    assert figures(by["session"].rows)[:3] == [("fork", 32, 96), ("child", 64, 64), ("main", 31, 31)]
    assert figures(by["model"].rows) == [
        ("deepseek-v4-pro", 32, 96),
        ("deepseek-flash", 95, 95),
        ("=unknown", 256, None),
    ]
    assert [(row.tokens // MILLION, row.sessions, row.questions) for row in by["project"].rows] == [
        (127, 3, 4),
        (256, 2, 2),
    ]
    total, (unpriced,) = by["day"].total, by["day"].unpriced
    assert (total.usage.uncached_input, total.cost, total.unpriced_tokens) == (383 * MILLION, 191, 256 * MILLION)
    assert (unpriced.provider, unpriced.model, unpriced.tokens) == ("deepseek-official", "=unknown", 256 * MILLION)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"until": "2026-07-01"}, (1, 0.14)),
        ({"since": "2026/07/02", "until": "2026-07-02"}, (126, 27.08)),
        ({"project": "work"}, (256, None)),
        ({"project": "/code/app", "currency": "CNY"}, (127, 191)),
        ({"since": "1d"}, (0, None)),
    ],
)
def test_the_route_takes_a_period_a_project_and_a_currency(logs, serve, query, expected):
    report = serve(logs).get("usage", **query)
    assert (report["total"]["tokens"] // MILLION, report["total"]["cost"]) == expected
    assert (report["complete"], report["currency"]) == (True, query.get("currency", "USD"))


@pytest.mark.parametrize(("name", "value"), [("by", "week"), ("currency", "EUR"), ("since", "then")])
def test_a_bad_parameter_is_refused_by_name(home, serve, name, value):
    reply = serve(home).ask("usage", **{name: value})
    assert (reply.status, name in json.loads(reply.body)["error"]["message"]) == (400, True)
    result = run_cli("usage", f"--{name}", value, "--home", home)
    assert (result.returncode, name in result.stderr.splitlines()[-1]) == (2, True)


def test_the_overview_counts_a_session_with_its_subagents(logs):
    overview = Home(logs).overview(currency="CNY")
    assert figures(overview.costliest_sessions)[:2] == [("fork", 32, 96), ("main", 95, 95)]
    costliest = [(each.sid, each.question.text, each.cost) for each in overview.costliest_questions]
    assert costliest[:3] == [("fork", "Own", 96), ("main", "Second", 28 + 64), ("main", "First", 3)]


def test_cost_stands_beside_every_count_of_tokens(logs, serve):
    viewer = serve(logs)

    def get(*parts):
        return viewer.get(*parts, currency="CNY")

    viewer.get("usage")
    listing, workflow = get("chats", "main", "questions"), get("chats", "main", "workflow")
    assert {chat["cost"] for chat in get("chats")["chats"]} == {31, 96, 64, None}
    assert (listing["chat"]["cost"], [row["cost"] for row in listing["questions"]]) == (31, [3, 28])
    assert get("turn", "main", listing["questions"][1]["seq"])["cost"] == 28
    assert [row["cost"] for row in get("chats", "fork", "questions")["questions"]] == [None, None, 96]
    assert (workflow["cost"], [turn["cost"] for turn in workflow["turns"]]) == (95, [3, 76])
    assert [step["cost"] for step in workflow["turns"][0]["steps"]] == [1, 2]
    assert get("chats", "main", "subagents")["total"]["cost"] == 64
    assert viewer.get("chats", "main", "questions")["chat"]["cost"] == 4.34


def test_a_failed_attempt_costs_its_own_models_price_wherever_it_is_shown(home):
    log = LogBuilder("s", time=at(2026, 8, 3), model="deepseek-v4-pro").ask("q").configure("system", [])
    log.attempt("", dict(BUSY), retry=1, usage=millions(1))
    log.model = "deepseek-v4-flash"
    log.reply("a", usage=millions(1)).end().write(home)
    session = Home(home).session("s")
    (turn,) = session.workflow().turns
    shown = [session.chat(), session.questions()[0], session.workflow(), turn, turn.steps[0], Home(home).usage().total]
    assert [each.cost for each in [*shown, session.step(turn.steps[0].seq).step]] == [0.575] * 7


def test_the_table_lines_up_with_chinese_and_says_what_it_leaves_out(home):
    for sid, cwd, model in ("a", "/代码/商店", "deepseek-flash"), ("b", "/x\x1b[2J", "big"):
        log = LogBuilder(sid, cwd=cwd, model=model, time=at(2026, 7, 1))
        log.ask("q").reply("a", usage=millions(10)).end().write(home)
    result = run_cli("usage", "--by", "project", "--home", home)
    assert result.stdout.splitlines() == [
        "Project          Input  Cache read  Cache write  Output      Tokens  Cost (USD)",
        "/代码/商店  10,000,000           -            -       0  10,000,000      1.4000",
        "/x\ufffd[2J      10,000,000           -            -       0  10,000,000           -",
        "Total       20,000,000           -            -       0  20,000,000    ≥ 1.4000",
    ]
    assert result.stderr.count("estimate") == 1
    assert "deepseek-official / big: 10,000,000" in result.stderr


def test_no_cell_of_the_csv_can_be_read_as_a_formula(home, tmp_path):
    models = ["=cmd|' /C calc'!A0", "+1", "-1", "@x", "\t=1", "\r=1", " =1", "＝1", "a\n=1", '中";=1']
    for number, model in enumerate(models):
        LogBuilder(f"s{number}", model=model).ask("q").reply("a", usage={"inputTokens": -5}).end().write(home)
    printed = run_cli("usage", "--by", "model", "--csv", "--home", home).stdout
    head, *rows = csv.reader(io.StringIO(printed))
    assert (head[0], head[-3:], len(rows)) == ("model", ["cost", "currency", "estimated_tokens"], len(models))
    assert {cell[:1] for row in rows for cell in row} == {"'", "a", "中", "U", "0", ""}
    run_cli("usage", "--by", "model", "--csv", tmp_path / "u.csv", "--home", home)
    assert (tmp_path / "u.csv").read_text(encoding="utf-8") == "\ufeff" + printed
    assert run_cli("usage", "--csv", home / "u.csv", "--home", home).returncode == 2
