"""The digest of a period."""

import pytest

from lib.activity import digest_text
from lib.activity.prompts import is_nudge
from lib.demo.builder import LogBuilder, Tool
from lib.demo.disk import Disk
from lib.dsh import Home

from ..support import BUSY, ago, run_cli
from .test_actions import REJECTED, at, bash, escalating, family

KEY = "ghp_" + "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"
PASSWORD = "Quartz7Meadow"


def digest_of(home, **options):
    with Home(home) as viewer:
        return viewer.digest(**options)


def test_a_week_by_project(home):
    for log in family(time=at("2026-12-26T12:00+00:00")):
        log.write(home)
    failing = LogBuilder("f", cwd="C:\\code\\site", time=at("2026-12-26T13:00+00:00"))
    failing.ask("Deploy <b>it</b>\n# now").end("error", error=dict(BUSY)).write(home)
    LogBuilder("old", time=at("2026-12-01T12:00+00:00")).exchange("Long ago?", "Yes.").write(home)
    with Home(home) as viewer:
        total = viewer.usage(since="2026-12-21").total
    figures = f"Tokens: {total.tokens:,} · Cost: ${total.cost:.4f}"
    assert digest_of(home, since="2026-12-21", until="2026-12-27").splitlines() == [
        "# Work with DSH, 2026-12-21 to 2026-12-27",
        "",
        f"Sessions: 3 · {figures}",
        "",
        "## app",
        f"Sessions: 2 · {figures}",
        "",
        "- “Fix the totals.” (finished)",
        "- Commits (1): Fix totals",
        "- Files changed (1): cart.py",
        "- Also ran: recursive delete ×1; force push ×1",
        "- **Failed:** push origin main: " + REJECTED.replace("[", "\\[").replace("]", "\\]").replace(">", "\\>"),
        "",
        "## site",
        "Sessions: 1 · Tokens: 0 · Cost: –",
        "",
        "- “Deploy \\<b\\>it\\</b\\> # now” (failed)",
        f"- **Failed:** Deploy \\<b\\>it\\</b\\> # now: {BUSY['message']}",
    ]


def test_the_command_and_the_route_default_to_a_week_and_say_what_waits(home, serve):
    LogBuilder("s", time=ago(5)).ask("发布。").reply(tools=[escalating("git push", None, None)]).write(home)
    LogBuilder("old", time=ago(9 * 24 * 60)).exchange("Long ago?", "Yes.").write(home)
    printed = run_cli("digest", "--home", home, "--language", "zh", "--currency", "CNY").stdout
    assert printed == serve(home).ask("digest", language="zh", currency="CNY").body.decode()
    assert "“发布。” (等待中)" in printed
    assert "**等待中：** 发布。：escalate sandbox to danger-full-access: It needs the network." in printed
    assert "Long ago" not in printed
    assert "No session worked" in digest_of(home, project="/elsewhere")


def test_a_busy_week_fits_two_screens_and_counts_what_it_leaves_out(home):
    for number in range(60):
        log = LogBuilder(f"s{number}", cwd=f"/code/p{number % 12}", time=ago(600))
        for turn in range(4):
            tools = [
                Disk(log.cwd).write(f"{number}-{turn}.py", "x"),
                bash(f"git commit -m C{turn}; git push", "fatal: remote"),
            ]
            log.ask(f"Task {turn} of {number}: " + "long " * 80).reply(tools=tools).reply("Done.").end()
        log.write(home)
    lines = digest_of(home).splitlines()
    assert len(lines) <= 105
    assert max(len(line) for line in lines if line.startswith("- “")) <= 110
    assert (lines.count("- and 15 more"), sum(line.startswith("- Commits (20)") for line in lines)) == (6, 6)
    assert "## Other projects" in lines


@pytest.mark.parametrize("whole_bytes", [0, 10**9], ids=["large logs", "small logs"])
def test_credentials_are_masked_also_where_only_a_tools_output_gives_them_away(home, monkeypatch, whole_bytes):
    monkeypatch.setattr(digest_text, "_LEARNT_WHOLE_BYTES", whole_bytes)
    child = LogBuilder("child", time=ago(60), parentSession="s", origin="subagent").ask("Look.")
    child.reply(tools=[Tool("read", {"file_path": ".env"}, f"1: DB_PASSWORD={PASSWORD}")]).end().write(home)
    log = (
        LogBuilder("s", time=ago(60)).ask(f"Log in with {PASSWORD}.").reply(tools=[bash(f"git commit -m 'Drop {KEY}'")])
    )
    log.end().ask("x" * 70 + f" {KEY}").reply(tools=[bash(f"git push https://me:{KEY}@example.org/x", "fatal: no")])
    log.end().write(home)
    text = digest_of(home)
    assert "Log in with REDACTED_PASSWORD_1." in text
    assert PASSWORD not in text
    assert KEY[:8] not in text.replace("\\", "")


def test_a_prompt_that_only_says_to_go_on_is_no_question():
    assert all(
        map(
            is_nudge,
            [
                "continue",
                "OK, go on!",
                "请继续",
                "好的，继续吧。",
                "yes please",
                "try again",
                "？",
                "",
                "请继续上面的任务",
            ],
        )
    )
    assert not any(map(is_nudge, ["continue with the tests", "继续写测试", "no", "2", "Google it", "don't"]))


def test_a_push_that_was_mended_is_no_failure_and_work_that_only_went_on_is_named(home):
    log = LogBuilder("s", time=ago(30 * 24 * 60)).title("Release").exchange("Release it.", "Soon.")
    log.time = ago(60)
    log.ask("continue").reply(tools=[bash("git push origin a; ls", "fatal: remote"), bash("git push origin a")]).end()
    log.write(home)
    assert digest_of(home).splitlines()[-2:] == ["- Went on with “Release”", "- Also ran: push ×1"]


def lines_of(home, *logs, **options):
    for log in logs:
        log.write(home)
    return [line[2:] for line in digest_of(home, **options).splitlines() if line.startswith("- ")]


def test_a_greeting_an_image_or_an_odd_end_does_not_rewrite_how_a_question_ended(home):
    log = LogBuilder("s", time=ago(60)).ask("Migrate.").end("error", error=dict(BUSY)).exchange("hello", "Hi.")
    log.exchange("Write the README.", "Done.").ask("thanks!").end("aborted")
    log.ask([{"type": "image", "attachment": {"attachmentId": "a", "mediaType": "image/png"}}]).end("aborted")
    log.ask("Odd.").end("outcome unknown")
    assert lines_of(home, log) == [
        "“Migrate.” (failed)",
        "“Write the README.” (finished)",
        "A prompt without text (stopped)",
        "“Odd.” (unfinished)",
    ]


def test_work_that_only_went_on_is_named_beside_new_questions(home):
    old = LogBuilder("old", time=ago(10 * 24 * 60)).exchange("Port the parser.", "Half.")
    old.time = ago(90)
    new = LogBuilder("new", time=ago(60)).exchange("Lint.", "Clean.")
    assert lines_of(home, old.exchange("continue", "Done."), new) == [
        "“Lint.” (finished)",
        "Went on with “Port the parser.”",
    ]


def waiting_family():
    parent = LogBuilder("s", time=ago(9)).exchange("Deploy.", "A subagent is at it.")
    child = LogBuilder("c", time=ago(8), parentSession="s", origin="subagent").ask("Tidy.")
    return parent, child.reply(tools=[escalating("rm -rf /srv/data", None, None)])


def test_a_subagent_that_waits_is_named(home):
    assert lines_of(home, *waiting_family())[-1].startswith("**Waits:** Tidy.: escalate sandbox")


def test_a_bare_push_is_mended_by_one_that_names_its_branch(home):
    tools = [bash("git push", "fatal: The current branch dev has no upstream branch."), bash("git push -u origin dev")]
    log = LogBuilder("s", time=ago(60)).ask("Push.").reply(tools=tools).end()
    assert lines_of(home, log) == ["“Push.” (finished)", "Also ran: push ×1"]
