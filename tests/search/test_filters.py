"""Narrowing a search, paging through it, and searching in several replies."""

import json
import socket
import threading
import time
from datetime import datetime

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Filters, Home
from lib.search import matching, scan

from ..support import TOKEN, eventually, rows_of, run_cli

DAY = 86_400_000


def at(*moment):
    return int(datetime(*moment).timestamp() * 1000)


def edit(path, **options):
    return Tool("edit", {"file_path": path, "old_string": "a", "new_string": "b"}, **options)


@pytest.fixture
def logs(home):
    shop = LogBuilder("shop", cwd="/code/shop", time=at(2026, 3, 1, 23, 59, 50), model="flash")
    commands = [Tool("bash", {"command": "ls"}, "word"), Tool("bash", {"command": "make"}, "[exit code: 2]")]
    shop.ask("word 1").reply(tools=commands).end()
    shop.time, shop.model = at(2026, 3, 2), "flash-vision"
    shop.ask("word 2").reply(tools=[edit("src/cart.ts"), edit("notes.md", is_error=True)]).end().write(home)
    other = LogBuilder("other", cwd="C:\\Code\\Shop-API", time=at(2026, 3, 3, 12), model="pro")
    other.ask("word 1").reply(tools=[edit("C:\\Code\\Shop-API\\src\\MyCart.ts"), Tool("read_image", {})]).end()
    other.ask("word 2").end("error", error={"message": "No balance"}).write(home)
    recent = LogBuilder("recent", cwd="/code/shop/web", time=int(time.time() * 1000) - 3 * DAY, model="pro")
    recent.ask("word 1").reply(tools=[Tool("read", {"file_path": "src/cart.ts"})]).end().write(home)
    return home


def places(found):
    return " ".join(f"{hit['sid']}{hit['number']}" for hit in found["hits"])


@pytest.mark.parametrize("text", ["", "word"])
@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"project": "/code/shop"}, "shop1 shop2"),
        ({"project": "shop"}, "shop1 shop2"),
        ({"project": "c:/code/shop-api/"}, "other1 other2"),
        ({"project": "api"}, "other1 other2"),
        ({"project": "/code"}, ""),
        ({"since": "2026-03-02", "until": "2026/3/3"}, "other1 other2 shop2"),
        ({"until": "2026-03-01"}, "shop1"),
        ({"since": "2026-03-02", "until": "2026-03-02"}, "shop2"),
        ({"since": "4d"}, "recent1"),
        ({"since": "1w"}, "recent1"),
        ({"since": "48h"}, ""),
        ({"since": "0001-01-01", "until": "9999-12-31", "model": "flash"}, "shop1"),
        ({"model": "VISION"}, "shop2"),
        ({"model": "none"}, ""),
        ({"tool": "read"}, "recent1"),
        ({"tool": "Edit"}, "other1 shop2"),
        ({"file": "cart.ts"}, "shop2"),
        ({"file": "/code/shop/src/cart.ts"}, "shop2"),
        ({"file": "src/mycart.ts"}, "other1"),
        ({"file": "cart"}, "other1 shop2"),
        ({"file": "notes.md"}, ""),
        ({"failed": 1}, "other2 shop1 shop2"),
        ({"failed": 1, "tool": "edit"}, "shop2"),
        ({"failed": 1, "project": "shop", "until": "2026-03-01", "sid": "shop"}, "shop1"),
        ({"project": "api", "sid": "shop"}, ""),
    ],
)
def test_filters_narrow_a_search_and_work_without_one(logs, serve, text, filters, expected):
    assert places(serve(logs).search(text, **filters)) == expected


@pytest.mark.parametrize(
    ("text", "scope", "filters", "expected"),
    [
        ("", "commands", Filters(failed=True), [("shop", 2, "make")]),
        ("", "commands", Filters(project="shop"), [("shop", 1, "ls")]),
        ("ls", "commands", Filters(failed=True), []),
        ("word", "tools", Filters(failed=True), []),
        ("word", "tools", Filters(tool="bash"), [("shop", 1, "word")]),
        ("cart.ts", "tools", Filters(tool="read"), [("recent", 1, "read src/cart.ts")]),
        ("", "all", Filters(file="cart.ts"), [("shop", 1, "edit src/cart.ts a b")]),
        ("", "all", Filters(failed=True, project="api"), [("other", None, "No balance")]),
        ("", "tools", Filters(failed=True, project="api"), []),
        ("", "all", Filters(since="1w"), [("recent", None, "word 1")]),
    ],
)
def test_a_filter_on_calls_applies_to_the_call_that_is_found(logs, text, scope, filters, expected):
    hits = Home(logs).search(text, scope, filters=filters).hits
    assert [(hit.sid, hit.call, hit.snippet) for hit in hits] == expected


def test_a_question_at_midnight_belongs_to_the_day_that_begins(home):
    log = LogBuilder("s", time=at(2026, 3, 1, 12)).exchange("last", "a").exchange("first", "b")
    for row, time_asked in zip(rows_of(log, "user/message"), [at(2026, 3, 2) - 1, at(2026, 3, 2)], strict=True):
        row["time"] = time_asked
    log.write(home)
    for period, expected in ({"until": "2026-03-01"}, ["last"]), ({"since": "2026-03-02"}, ["first"]):
        assert [hit.question for hit in Home(home).search(filters=Filters(**period)).hits] == expected


def test_a_turn_has_failed_if_it_ended_in_an_error_or_was_blocked(home):
    log = LogBuilder("s")
    for ending in "completed", "error", "aborted", "blocked", "max-tokens", "interrupted":
        log.ask(ending).reply("a").end(ending)
    log.write(home)
    assert [hit.question for hit in Home(home).search(filters=Filters(failed=True)).hits] == ["error", "blocked"]


def test_a_model_that_only_compacted_has_answered_nothing(home):
    log = LogBuilder("s", model="big").ask("first").reply("a").end()
    log.event("compaction/summary", {"summary": [], "model": "small", "usage": {"inputTokens": 50}})
    log.write(home)
    assert [Home(home).search(filters=Filters(model=model)).total for model in ("big", "small")] == [1, 0]
    assert Home(home).search_choices().models == ["big"]


def test_the_choices_are_the_models_and_tools_in_use(logs):
    choices = Home(logs).search_choices()
    assert (choices.models, choices.tools) == (["pro", "flash", "flash-vision"], ["edit", "bash", "read", "read_image"])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("since", "soon"),
        ("since", "2026-02-30"),
        ("until", "7x"),
        ("until", "2026-1/2"),
        ("since", "999999w"),
        ("failed", "maybe"),
        ("offset", "-1"),
        ("scope", "any"),
        ("file", "x" * 1001),
    ],
)
def test_a_bad_filter_is_refused_by_name(logs, serve, name, value):
    reply = serve(logs).ask("search", **{name: value})
    assert (reply.status, name in json.loads(reply.body)["error"]["message"]) == (400, True)
    result = run_cli("search", "word", f"--{name}={value}", "--home", logs)
    assert (result.returncode, name in result.stderr.splitlines()[-1]) == (2, True)


def test_dates_in_the_wrong_order_are_refused(logs, serve):
    reply = serve(logs).ask("search", q="word", since="2026-03-02", until="2026-03-01")
    assert (reply.status, b"since (2026-03-02) lies after until" in reply.body) == (400, True)


def test_the_command_takes_filters_alone_and_its_addresses_mark_the_match(logs):
    def lines(*arguments):
        return run_cli("search", *arguments, "--home", logs, "--port", 1).stdout.splitlines()

    _, hit, address, _ = lines("--scope", "commands", "--failed", "--until", "2026-03-05")
    assert (hit, address.endswith("&call=2")) == ("  2026-03-01 23:59  [bash: exit 2]  make", True)
    assert lines("MAKE", "--scope", "tools")[2].endswith("&find=%5B%22make%22%5D&in=tools&call=2")
    assert run_cli("search", "--home", logs).returncode == 2


def test_pages_reach_every_hit_once(logs, serve):
    viewer = serve(logs)
    pages = [viewer.search("word", limit=2, offset=offset) for offset in (0, 2, 4, 6)]
    assert [(places(page), page["total"], page["capped"]) for page in pages] == [
        ("recent1 other1", 5, True),
        ("other2 shop1", 5, True),
        ("shop2", 5, False),
        ("", 5, False),
    ]


@pytest.fixture
def searched(monkeypatch):
    """Makes each log a batch of its own, and lists the logs as they are searched."""
    monkeypatch.setattr(scan, "_BATCH_BYTES", 1)
    monkeypatch.setattr(scan, "FIRST_REPLY_BYTES", 1)
    paths, real = [], matching.Matcher.matching

    def listing(matcher, log, held):
        paths.append(log.entry.path)
        return real(matcher, log, held)

    monkeypatch.setattr(matching.Matcher, "matching", listing)
    return paths


def test_tool_text_gives_the_newest_hits_first_and_no_log_is_searched_twice(logs, serve, searched):
    viewer = serve(logs)
    replies = [viewer.get("search", q="cart", scope="tools") for _ in range(3)]
    assert [(places(reply), reply["complete"], reply["searched"]) for reply in replies] == [
        ("recent1", False, 1),
        ("recent1 other1 shop2", True, 3),
        ("recent1 other1 shop2", True, 3),
    ]
    assert len(searched) == 3


def test_a_search_stops_when_its_client_hangs_up(logs, serve, searched, monkeypatch):
    viewer = serve(logs)
    viewer.get("search", q="cart", scope="tools")
    has_hung_up, has_ended, real_run = threading.Event(), threading.Event(), scan.Scan.run

    def run(self, some, is_abandoned):
        eventually(is_abandoned)
        has_hung_up.set()
        unusable = real_run(self, some, is_abandoned)
        has_ended.set()
        return unusable

    monkeypatch.setattr(scan.Scan, "run", run)
    with socket.create_connection(("127.0.0.1", viewer.port)) as client:
        headers = f"Host: 127.0.0.1:{viewer.port}\r\nAuthorization: Bearer {TOKEN}\r\n"
        client.sendall(f"GET /api/search?q=cart&scope=tools HTTP/1.1\r\n{headers}\r\n".encode())
        assert not has_hung_up.wait(0.2)
    assert has_ended.wait(60)
    assert len(searched) == 2
