"""The hand-over of a session."""

import random

import pytest

from lib.activity import handoff_text
from lib.demo.builder import LogBuilder, Tool
from lib.demo.disk import Disk
from lib.dsh import Home, QueryError

from ..support import BUSY, put, rows_of, run_cli
from .test_actions import REJECTED, bash, escalating, family, in_code
from .test_digest import KEY, PASSWORD, waiting_family


def handoff_of(home, *logs, **options):
    for log in logs:
        log.write(home)
    with Home(home) as viewer:
        return viewer.handoff("s", **options)


def long_session(reply="The parser is half done."):
    todos = [
        {"content": "Write the lexer", "status": "completed"},
        {"content": "Write the parser", "status": "pending"},
    ]
    log = LogBuilder("s").title("A parser").ask("Write a parser.\n\n## No regex <b>please</b>")
    log.reply(tools=[Disk("/code/app").write("lexer.py", "x"), bash("git commit -am Lexer")]).reply("Lexed.").end()
    last = rows_of(log, "assistant/message")[-1]["seq"]
    log.compact("Old summary.", last, last).compact("The lexer is done.", last, last)
    log.exchange("continue", "Going on.").ask("只用标准库。")
    log.reply(tools=[Tool("todo_write", {}, during=[("todo/write", {"todos": todos})])])
    log.reply("Trying.", tools=[bash("pytest -q", "E  SyntaxError\n[exit code: 2]"), bash("ls")])
    return log.reply(reply, tools=[escalating("pip install x", None, None)])


def test_it_has_each_part_in_the_logs_own_words(home):
    _, _, _, _, *lines = handoff_of(home, long_session()).splitlines()
    assert [line for line in lines if line and not line.startswith("```")] == [
        "## First request",
        "Write a parser.",
        "## No regex <b>please</b>",
        "## Later instructions",
        "只用标准库。",
        "## The last compaction summary",
        "The lexer is done.",
        "## Open todos",
        "- Write the parser",
        "## Files changed",
        "- `lexer.py`",
        "## Commits",
        "- Lexer",
        "## What last failed",
        "bash, exit 2, in question 3 of 3.",
        *["pytest -q", "E  SyntaxError", "[exit code: 2]"],
        "## The last reply",
        "The parser is half done.",
        "## It waits for an approval",
        "escalate sandbox to danger-full-access: It needs the network.",
        "pip install x",
    ]


def test_a_push_that_failed_behind_exit_0_and_a_failed_turn_are_told(home):
    log, child = family()
    text = handoff_of(home, log.ask("Again.").end("error", error=dict(BUSY)), child)
    assert "git push origin main 2>&1; echo done" in text
    assert REJECTED in text
    assert text.endswith(f"## The last turn failed\n\n```text\n{BUSY['message']}\n```\n")


def test_of_a_programs_commands_the_one_whose_push_failed_is_told(home):
    program = in_code("git push; true", "whoami", outputs=[REJECTED, "alice"])
    text = handoff_of(home, LogBuilder("s").ask("Go.").reply(tools=[program]).end())
    assert "git push; true" in text
    assert REJECTED in text
    assert "whoami" not in text


def test_a_fork_has_the_commits_and_the_users_answers_that_it_inherited(home):
    asked = {"questions": [{"id": "db", "question": "Which database?"}]}
    answered = '{"answers":[{"id":"db","selected":["Postgres"],"custom":"never touch prod"}]}'
    log = LogBuilder("parent").ask("Go.").reply(tools=[Tool("ask_user_question", asked, answered)])
    log.reply(tools=[bash("git commit -m A"), bash("git commit -m B | tail -0")]).end()
    text = handoff_of(home, log, log.fork("s"))
    assert "Q: Which database?\nA: Postgres; never touch prod" in text
    assert "- B (outcome unknown)\n- A\n" in text


@pytest.mark.parametrize("password", [PASSWORD, "Zhang.San.88", "correct-horse-battery"])
def test_a_password_that_only_another_session_gives_away_is_masked(home, password):
    other = (
        LogBuilder("other", cwd="/elsewhere").ask("Look.").reply(tools=[bash("cat .env", f"DB_PASSWORD={password}")])
    )
    log = LogBuilder("s").ask(f"Deploy with {password}.").reply(tools=[Disk("/code/app").write(f"{password}.txt", "")])
    assert password not in handoff_of(home, other, log)
    with Home(home) as viewer:
        assert password not in viewer.digest(since="2026-01-01", project="app") + viewer.recall("deploy")[0].question


@pytest.mark.parametrize("header", [{}, {"parentSession": "other", "origin": "subagent"}], ids=["stranger", "parent"])
def test_a_password_is_masked_also_if_the_log_that_gives_it_away_is_large_and_not_indexed(home, header):
    dump = random.Random(1).randbytes(1_200_000).hex()
    tools = [bash("cat .env", f"DB_PASSWORD={PASSWORD}"), bash("cat dump", dump)]
    other = LogBuilder("other").ask("Look.").reply(tools=tools).end()
    text = handoff_of(home, other, LogBuilder("s", **header).ask(f"Deploy with {PASSWORD}."))
    assert "Deploy with" in text
    assert PASSWORD not in text


def test_the_agents_words_are_shortened_before_the_users(home):
    log = long_session("agent " * 3000).end("aborted")
    wish = "user " * 300 + "end"
    text = handoff_of(home, log.ask(wish), max_chars=3000)
    assert 2700 < len(text) <= 3000
    assert wish in text
    assert text.endswith("Left out or shortened to fit: the last reply.\n")


@pytest.mark.parametrize("max_chars", [200, 350, 700, 1500, 5000, 16_000, 100_000])
def test_any_budget_holds_and_what_is_left_out_is_said(home, max_chars):
    log = long_session("<中> `\n" * 20_000).end("aborted")
    for number in range(300):
        log.ask(f"Instruction {number}: " + "很长 " * 200).end()
    text = handoff_of(home, log, max_chars=max_chars)
    assert len(text) <= max_chars
    assert text.count("\n```") % 2 == 0
    assert "left out" in text.splitlines()[-1].lower()
    assert max_chars < 700 or ("Write a parser." in text and "Instruction 299" in text)


@pytest.mark.parametrize("whole_bytes", [0, 10**9], ids=["large log", "small log"])
def test_credentials_are_masked_wherever_the_text_is_cut(home, monkeypatch, whole_bytes):
    monkeypatch.setattr(handoff_text, "_LEARNT_WHOLE_BYTES", whole_bytes)
    log = LogBuilder("s").title(f"Use {KEY}").ask("Log in.")
    log.reply(tools=[Tool("read", {"file_path": ".env"}, f"1: DB_PASSWORD={PASSWORD}")])
    log.reply(tools=[bash(f"login {PASSWORD}", f"{KEY} " * 100 + "\n[exit code: 1]")])
    log.reply(f"It is {PASSWORD} or {KEY}. " * 100).end().write(home)
    with Home(home) as viewer:
        texts = [viewer.handoff("s", max_chars) for max_chars in [*range(600, 3000, 97), 16_000]]
    assert "It is REDACTED_PASSWORD_1 or REDACTED_KEY_1." in texts[-1]
    assert not any(part in text for text in texts for part in (PASSWORD[:4], PASSWORD[-5:], KEY[4:9], KEY[-5:]))


@pytest.mark.parametrize("word", ["sunshine", "PineRidgeGate", "ab12"])
@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("cat .env", "DB_PASSWORD={}"),
        ("cat .env", "\x1b[1mDB_PASSWORD\x1b[0m=\x1b[32m{}\x1b[0m"),
        ("cat a.xml", '<add key="Password" value="{}"/>'),
        ("cat notes", "访客密码是{}。"),
        ("env", "URL=postgres://app:{}@db/shop"),
        ("mysql -u shop -p{}", "ok"),
        ("echo {} | sudo -S true", ""),
    ],
)
def test_a_plain_word_that_a_large_log_gives_away_as_a_password_is_masked(home, monkeypatch, word, command, output):
    monkeypatch.setattr(handoff_text, "_LEARNT_WHOLE_BYTES", 0)
    tools = [bash("cat a.py", f"if not password: return\nprint({word})\n" * 50)]
    tools += [bash(command.format(word), output.format(word)), bash("ls", "notes")]
    log = LogBuilder("s").ask("Look.").reply(tools=tools).end().exchange("And?", f"Now {word} works; return soon.")
    assert "Now REDACTED_PASSWORD_1 works; return soon." in handoff_of(home, log)


def test_a_damaged_log_is_handed_over_by_the_route_and_the_command(home, serve):
    log = long_session()
    frames = log.chunks()
    put(log, home, b"".join([*frames[:2], b"garbage", *frames[3:]]))
    printed = run_cli("handoff", "s", "--home", home, "--max-chars", 900).stdout
    assert printed == serve(home).ask("chats", "s", "handoff", max_chars=900).body.decode()
    assert "Its log is damaged" in printed
    assert "只用标准库" in printed
    with Home(home) as viewer, pytest.raises(QueryError):
        viewer.handoff("s", 10)


def test_a_copy_in_a_second_home_learns_from_its_subagents_too(home, tmp_path):
    log = LogBuilder("s").exchange("Log in.", f"It is {PASSWORD}.")
    child = LogBuilder("child", parentSession="s", origin="subagent").ask("Look.")
    child.reply(tools=[Tool("read", {"file_path": ".env"}, f"1: DB_PASSWORD={PASSWORD}")]).write(tmp_path / "second")
    for each in home, tmp_path / "second":
        log.write(each)
    with Home([home, tmp_path / "second"]) as viewer:
        (copy,) = (chat.id for chat in viewer.chats() if chat.copy)
        assert "It is REDACTED_PASSWORD_1." in viewer.handoff(copy)
    assert "REDACTED_PASSWORD_1" in run_cli("export", copy, "--home", home, "--home", tmp_path / "second").stdout


def test_todos_that_were_cleared_are_not_open(home):
    log = LogBuilder("s")
    for todos in [{"content": "Drop the table", "status": "pending"}], []:
        log.ask("Plan.").reply(tools=[Tool("todo_write", {}, during=[("todo/write", {"todos": todos})])]).end()
    assert "Drop the table" not in handoff_of(home, log)


def test_it_names_a_waiting_subagent_and_its_command(home):
    ending = handoff_of(home, *waiting_family()).partition("## A subagent waits for an approval")[2]
    assert ending.endswith("```\nrm -rf /srv/data\n```\n")


def test_reasoning_at_the_start_of_a_reply_is_not_the_reply(home):
    log = LogBuilder("s").exchange("Why?", f"<think>{'Hm. ' * 900}</think>\n```js\nretry()\n```")
    text = handoff_of(home, log, max_chars=1000)
    assert ("retry()" in text, "Hm." in text) == (True, False)
    with Home(home) as viewer:
        assert viewer.session("s").chat().last_reply == "retry()"
        assert viewer.recall("retry")[0].answer == "```js\nretry()\n```"


@pytest.mark.parametrize("kept", [4, 9, 15])
def test_a_password_at_which_an_error_is_cut_is_left_out(home, kept):
    start = " proxy https://alice:"
    message = f"{'Failed. ' * 30}"[: 199 - kept - len(start)] + f"x{start}QdbVzyARiLMiRIIx@proxy.example.org refused"
    text = handoff_of(home, LogBuilder("s").ask("Fetch.").end("error", error={"message": message}))
    assert ("x proxy …" in text, "QdbV" in text) == (True, False)
