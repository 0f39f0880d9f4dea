"""The overview, what needs the reader, and costs on the page."""

import re

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from ..support import ago
from .reading import both_modes, moving, switch_to

DAY = 24 * 60
RATES = """version = 1
[[price]]
providers = "deepseek-official"
models = ["small", "large"]
usd = { input = 1 }
cny = { input = 7 }
"""
QUESTION = Tool("ask_user_question", {"questions": [{"question": "Which?", "options": [{"label": "This"}]}]}, None)
RECORD_NOTIFICATIONS = """
  window.shown = [];
  window.Notification = class {
    static permission = "default";
    static requestPermission = async () => (Notification.permission = "granted");
    constructor(title, { body }) { shown.push(`${title}: ${body}`); }
  };
"""


def spending(sid, millions, days_ago, model="small", **options):
    log = LogBuilder(sid, time=ago(days_ago * DAY), model=model, **options).title(sid.capitalize())
    return log.ask(f"{sid}?").reply("a", usage={"inputTokens": millions * 1_000_000}).end()


@pytest.fixture
def viewer(home, serve, tmp_path):
    for log in [
        spending("alpha", 1, 3),
        spending("helper", 2, 2, parentSession="alpha", origin="subagent"),
        spending("beta", 4, 10, "large", cwd="/code/site"),
        spending("gamma", 8, 50),
        spending("delta", 16, 10, "unknown"),
    ]:
        log.write(home)
    (tmp_path / "prices.toml").write_text(RATES)
    return serve(home, prices=tmp_path / "prices.toml")


def test_figures_follow_the_period_and_project_and_lead_to_what_is_behind_them(viewer, visit):
    page = visit(viewer.url)
    expect(page.locator(".headline")).to_have_text("$7.00+23M tokens4 sessions4 questions")
    expect(page.locator(".usage > footer")).to_contain_text("16M tokens of deepseek-official / unknown")
    expect(page.locator("a.usage-row")).to_have_text(["site114M–$4.00", "app3319M–$3.00+"])
    expect(page.locator(".costliest section").first.locator(".cost")).to_have_text(["$4.00", "$3.00", "–"])
    expect(page.locator(".day")).to_have_count(30)

    page.locator("a.day").last.click()
    expect(page.locator(".hit .snippet")).to_have_text(["helper?"])
    page.get_by_role("link", name="Model", exact=True).click()
    page.locator("a.usage-row", has_text="large").click()
    expect(page.locator(".hit .snippet")).to_have_text(["beta?"])

    with moving(page):
        page.locator(".overview").get_by_label("Time", exact=True).select_option(label="All time")
    page.locator(".overview").get_by_label("Project").select_option(label="app")
    expect(page.locator(".headline strong")).to_have_text("$11.00+")
    page.locator(".costly-row", has_text="gamma?").click()
    expect(page.locator(".question")).to_have_text("gamma?")
    page.go_back()
    expect(page.locator(".headline strong")).to_have_text("$11.00+")
    page.locator(".brand").click()
    expect(page.locator(".headline strong")).to_have_text("$7.00+")


def test_chinese_starts_with_yuan_and_the_choice_is_remembered(viewer, visit):
    page = visit(viewer.url, locale="zh-CN")
    expect(page.locator(".headline strong")).to_have_text("¥49.00+")
    page.get_by_label("USD").click()
    expect(page.locator(".headline strong")).to_have_text("$7.00+")
    page.goto(f"{viewer.url}#/beta")
    page.reload()
    for place in ".session[aria-current]", "#session-head", ".question-row", ".exchange-head":
        expect(page.locator(f"{place} .cost")).to_have_text("$4.00")


def test_the_list_the_header_and_the_workflow_have_one_total(viewer, visit):
    page = visit(f"{viewer.url}#/alpha/workflow")
    expect(page.locator(".session[aria-current] .facts")).to_contain_text("3M tok$3.00")
    expect(page.locator("#session-head .facts")).to_contain_text("3M tokens (replies 1M + subagents 2M)$3.00")
    expect(page.locator(".tile dd")).to_contain_text(["3M", "$3.00"])


def test_it_fills_in_as_logs_come(home, viewer, visit):
    page = visit(f"{viewer.url}#/?since=0d")
    expect(page.locator(".overview .empty")).to_contain_text("No tokens were spent")
    spending("today", 32, 0).write(home)
    expect(page.locator(".headline strong")).to_have_text("$32.00")


@both_modes
@pytest.mark.parametrize(
    ("tool", "texts"),
    [
        (QUESTION, ["Waiting for your answer", "Which?", "This"]),
        (Tool("exit_plan_mode", {"plan": "Back **it** up."}, None), ["review the plan", "Back it up."]),
        (
            Tool("bash", {"command": "rm x"}, None, during=[("approval/asked", {"callId": "$call", "reason": "<b>"})]),
            ["Waiting for your approval", "<b>", "rm x"],
        ),
    ],
)
def test_what_is_pending_stands_unfolded_at_the_end_of_the_answer(home, show, mode, tool, texts):
    log = LogBuilder("s", time=ago(90)).ask("q").reply("One moment.", tools=[tool])
    page = switch_to(show(log), mode)
    for text in texts:
        expect(page.locator(".waiting").get_by_text(text).first).to_be_visible()
    expect(page.locator(".working")).to_have_count(0)
    log.end("aborted").write(home)
    expect(page.locator(".waiting")).to_have_count(0)
    expect(page.locator(".badge", has_text="waiting")).to_have_count(0)


def test_a_hidden_tab_counts_waiting_sessions_and_notifies_if_asked_to(home, serve, visit):
    parent = LogBuilder("parent", time=ago(1)).title("Parent").ask("q")
    parent.write(home)
    child = LogBuilder("child", time=ago(1), parentSession="parent", origin="subagent").title("Child").ask("Task")
    child.write(home)
    LogBuilder("earlier", time=ago(60)).title("Earlier").ask("q").reply(tools=[QUESTION]).write(home)
    page = visit(serve(home).url)
    page.add_init_script(RECORD_NOTIFICATIONS)
    page.reload()
    expect(page.locator(".live-row strong")).to_have_text(["Earlier", "Parent"])
    expect(page).to_have_title("(1) DSH Chat Viewer")
    page.get_by_label("Notify me").check()
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")

    child.reply(tools=[QUESTION]).write(home)
    expect(page).to_have_title("(2) DSH Chat Viewer")
    expect(page.locator(".fold-row.children .badge")).to_have_text("waiting")
    child.end().write(home)
    parent.end("error").write(home)
    expect(page).to_have_title("(1) DSH Chat Viewer")
    page.wait_for_function("() => shown.length > 1")
    assert page.evaluate("shown") == ["Child: Waiting for your answer\nWhich?", "Parent: It has failed."]


def test_the_menu_copies_the_id_the_folder_and_the_command(show, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test read the clipboard")
    page = show(LogBuilder("s").exchange("q", "a"))
    page.get_by_role("button", name="More").click()
    copied = []
    for name in "id", "folder", "command":
        page.locator(".menu").get_by_role("button", name=name).click()
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    assert copied[:2] == ["s", "/code/app"]
    assert "dsh --profile headless --session-id s " in copied[2]
    page.keyboard.press("Escape")
    expect(page.locator(".menu")).to_have_count(0)


def test_typing_a_date_adds_one_entry_to_the_history(home, serve, visit):
    spending("s", 1, 0).write(home)
    page = visit(serve(home).url)
    usage = page.locator(".overview")
    with moving(page):
        usage.get_by_label("Time", exact=True).select_option(label="Between dates")
    expect(page).to_have_url(re.compile("since=all"))
    usage.get_by_label("From", exact=True).press_sequentially("01152020", delay=40)
    expect(page).to_have_url(re.compile("since=2020-01-15"))
    with moving(page):
        page.keyboard.press("ArrowUp")
    expect(page).to_have_url(re.compile("since=2021-01-15"))
    page.go_back()
    expect(page).to_have_url(re.compile("since=all"))
    expect(usage.get_by_label("From", exact=True)).to_have_value("")


def test_a_fork_without_its_parent_says_that_its_figure_holds_what_it_inherited(home, serve, visit):
    parent = LogBuilder("gone", time=ago(60)).ask("Inherited?").reply("a", usage={"inputTokens": 9_000_000}).end()
    parent.fork("fork").ask("Own?").reply("b", usage={"inputTokens": 1_000_000}).end().write(home)
    sessions, questions = (visit(serve(home).url).locator(".costliest section").nth(number) for number in (0, 1))
    expect(sessions).to_contain_text("10M tok, with what it inherited")
    expect(questions.locator(".costly-row", has_text="Inherited?")).to_contain_text("9M tok, with what it inherited")
    expect(questions.locator(".costly-row").last).not_to_contain_text("inherited")
