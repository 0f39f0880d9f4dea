"""`usage` against a count of the logs' own rows that uses none of the viewer's code."""

import json
import re
from collections import Counter
from datetime import UTC, datetime

import pytest

from lib.dsh import Home
from lib.log.codec import zstd

from ..support import ago, run_cli
from .shared import CORPORA, SHARED

NAMES = {
    "uncached_input": "inputTokens",
    "cache_read": "cacheReadTokens",
    "cache_write": "cacheWriteTokens",
    "output": "outputTokens",
}
# USD per million since 10 September 2026, which is before any corpus was recorded.
FLASH = {"cache_read": 0.003, "uncached_input": 0.15, "output": 0.60}
PRO = {"cache_read": 0.022, "uncached_input": 0.66, "output": 1.98}


def newest_log(folder):
    logs = [path for path in folder.iterdir() if re.fullmatch(r"session(\.v\d)?\.jsonl(\.zstd)?", path.name)]
    return max(logs, key=lambda path: path.name.replace("session.jsonl", "session.v0"))


def rows_in(path):
    data = zstd.decompress(path.read_bytes()) if path.suffix == ".zstd" else path.read_bytes()
    return [json.loads(line) for line in data.split(b"\n") if line]


def own_rows(header, rows):
    markers = [row["seq"] for row in rows if row["type"] == "session/end-seed" and row["data"].get("inherited")]
    first_own = max([header.get("seedLength", 0), *markers])
    return [row for row in rows if row.get("seq", -1) >= first_own]


def model_calls(rows):
    """Each usage with its model and time. Up to v1, a failed attempt's is a chunk that no message repeats."""
    model = streamed = None
    for row in rows:
        kind, data = row["type"], row["data"]
        chunks = [data["chunk"]] if kind == "assistant/chunk" else []
        if kind == "assistant/attempt":
            chunks = [record["chunk"] for record in data["stream"] if "chunk" in record]
        if kind == "request/header":
            model = data["header"]["config"]["model"]
        elif kind == "assistant/message":
            streamed = None
            yield data.get("usage"), data["message"]["source"]["model"], row["time"]
        elif kind == "compaction/summary":
            yield data.get("usage"), data["model"], row["time"]
        for chunk in chunks:
            if chunk["type"] == "usage":
                streamed = chunk["usage"]
            elif chunk["type"] == "finish" and chunk["reason"]["kind"] == "error":
                yield streamed, model, row["time"]
                streamed = None


def dollars(usage, model, time):
    moment = datetime.fromtimestamp(time / 1000, UTC)
    assert moment > datetime(2026, 9, 11, tzinfo=UTC)
    factor = 2 if moment.weekday() < 5 and moment.hour in (1, 2, 3, 6, 7, 8, 9) else 1
    rates = PRO if model == "deepseek-v4-pro" else FLASH
    return factor * sum(usage.get(NAMES[name], 0) * rate for name, rate in rates.items()) / 1e6


@pytest.mark.parametrize("name", CORPORA)
@pytest.mark.parametrize("by", ["session", "model", "project", "day"])
def test_usage_equals_the_logs_own_rows(name, by):
    home = SHARED / "corpus" / name / "home"
    tokens, costs = Counter(), Counter()
    for folder in home.glob("sessions/*/*"):
        header, *rows = rows_in(newest_log(folder))
        for usage, model, time in model_calls(own_rows(header, rows)):
            if usage:
                day = datetime.fromtimestamp(time / 1000).date().isoformat()
                key = {"session": header["id"], "model": model, "project": header["cwd"], "day": day}[by]
                tokens.update({(key, ours): usage.get(logged, 0) for ours, logged in NAMES.items()})
                costs[key] += dollars(usage, model, time)
    report = json.loads(run_cli("usage", "--by", by, "--json", "--home", home).stdout)
    assert {(row["key"], part): row["usage"][part] or 0 for row in report["rows"] for part in NAMES} == dict(tokens)
    assert {row["key"]: row["cost"] for row in report["rows"]} == pytest.approx(dict(costs))
    assert (report["total"]["tokens"], report["complete"]) == (tokens.total(), True)
    assert report["total"]["cost"] == pytest.approx(costs.total())


@pytest.mark.parametrize(
    ("last_seq", "expected"),
    [(17, ("question", "导出成什么格式？")), (28, ("approval", "目标在工作区之外。")), (18, None), (29, None)],
)
def test_a_recorded_session_that_is_cut_where_it_waited(tmp_path, last_seq, expected):
    (folder,) = (SHARED / "corpus/v4/home").glob("sessions/*/session-d62d91ad-*")
    header, *rows = rows_in(newest_log(folder))
    shift = ago(5) - rows[last_seq]["time"]
    kept = [header, *(row | {"time": row["time"] + shift} for row in rows[: last_seq + 1])]
    (tmp_path / "session.v4.jsonl").write_text("".join(json.dumps(row) + "\n" for row in kept))
    chat = Home(tmp_path / "session.v4.jsonl").session(header["id"]).chat()
    assert chat.state == ("waiting" if expected else "working")
    assert expected is None or (chat.waiting_for.kind == expected[0] and expected[1] in chat.waiting_for.text)


def test_the_only_action_in_the_corpus_is_the_escalation_that_was_allowed():
    with Home(SHARED / "corpus" / "v4" / "home") as home:
        assert [(each.kind, each.text) for each in home.actions().actions] == [("escalated", "目标在工作区之外。")]
