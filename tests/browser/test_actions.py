"""What the agent did, in the page: under a question, in the overview, as a filter and in the digest."""

import re

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder
from lib.demo.disk import Disk

from ..activity.test_actions import REJECTED, at, bash, family, in_code
from ..support import BUSY, age, ago
from .reading import moving
from .test_legibility import audit

LINE = ["committed “Fix totals”", "deleted /tmp/old, outside the project", "failed: push origin main", "1 file"]


@pytest.fixture
def viewer(home, serve):
    failing = LogBuilder("f", time=ago(120)).title("Deploy").ask("Deploy.").end("error", error=dict(BUSY))
    old = LogBuilder("old", time=ago(3 * 24 * 60)).exchange("Long ago?", "Yes.")
    for log in [*family(time=ago(60)), failing, old]:
        log.write(home)
    return serve(home)


@pytest.mark.parametrize("mode", ["Answer", "In order"])
def test_each_part_of_the_line_leads_to_its_call(viewer, visit, mode):
    page = visit(f"{viewer.url}#/s")
    page.get_by_role("button", name=mode, exact=True).click()
    line = page.locator(".did").first
    expect(line.locator("a")).to_have_text(LINE)
    expect(line.locator("[data-weighty]")).to_have_text([LINE[1]])
    expect(line.locator("code")).to_have_text(REJECTED)
    expect(page.locator(".question-row .badge")).to_have_text(["delete outside", "force push"])

    line.get_by_text(LINE[0]).click()
    expect(page.locator(".card[open] > summary .line")).to_have_text("Commit git commit -am 'Fix totals'")
    line.get_by_text(LINE[2]).click()
    expect(page.locator(".card[open] > summary .badge")).to_have_text("failed: push")
    with moving(page):
        line.get_by_text(LINE[1]).click()
    expect(page).to_have_url(re.compile("#/child/"))
    expect(page.locator(".card[open]")).to_contain_text("rm -rf /tmp/old")


def test_failed_only_keeps_a_push_that_failed_behind_exit_0(show):
    program = in_code("git push; true", "whoami", outputs=[REJECTED, "alice"])
    tools = [bash("ls"), bash("git push; true", REJECTED), program]
    page = show(LogBuilder("s").ask("Go.").reply(tools=tools).end())
    page.locator(".calls > summary").click()
    page.get_by_label("Failed only").check()
    expect(page.locator(".card:visible .card-name")).to_have_text(["bash", "run_code"])
    expect(page.locator(".card:visible .badge")).to_have_text(["failed: push", "1 inner call failed"])


def test_a_long_line_keeps_the_weightiest_in_sight(show):
    tools = [bash(f"git commit -m C{number}") for number in range(12)] + [bash("git reset --hard")]
    page = show(LogBuilder("s").ask("Go.").reply(tools=tools).end())
    expect(page.locator(".did a").last).to_have_text("ran git reset --hard")
    page.get_by_role("button", name="7 more").click()
    expect(page.locator(".did a")).to_have_count(13)


def test_each_kind_that_is_hard_to_undo_stays_in_sight(show):
    commands = ["rm -rf /var/tmp/x", "npm i a", "git commit -m C", "rm -rf build", "pkill node", "git push origin dev"]
    commands += ["git reset --hard", "git push -f"]
    page = show(LogBuilder("s").ask("Go.").reply(tools=list(map(bash, commands))).end())
    expect(page.locator(".did [data-weighty]")).to_have_count(3)
    expect(page.get_by_role("button", name="2 more")).to_be_visible()


def test_a_subagent_in_the_background_moves_its_parent_and_its_files_count(home, serve, visit):
    disk = Disk("/code/app")
    parent = LogBuilder("s", time=ago(2 * 24 * 60)).ask("Go.").reply(tools=[disk.write("a", "x")]).reply("On.").end()
    child = LogBuilder("c", time=parent.time, parentSession="s", origin="subagent").ask("Push.")
    child.time = ago(60)
    child.reply(tools=[disk.write("a", "y"), disk.write("b", "y"), bash("git push -f origin main")]).end()
    for log in parent, child:
        log.write(home)
    page = visit(serve(home).url)
    expect(page.locator(".since .did a")).to_have_text(["force-pushed origin main"])
    page.locator(".moved-row").click()
    expect(page.locator(".exchange .did")).to_contain_text("2 files")
    page.go_back()
    expect(page.locator(".since")).to_contain_text("No session has ended since")


def test_what_has_moved_is_listed_until_it_is_opened_or_marked(viewer, visit):
    page = visit(viewer.url)
    rows = page.locator(".since .news-row")
    expect(rows.locator(".badge")).to_have_text(["finished", "failed"])
    expect(rows.locator(".pending")).to_have_text(["Forced", BUSY["message"]])
    expect(rows.first.locator(".did a")).to_have_text([*LINE[:3], "force-pushed origin main"])

    rows.get_by_text("Deploy", exact=True).click()
    expect(page.locator(".exchange")).to_be_visible()
    page.go_back()
    expect(rows).to_have_count(1)
    page.get_by_role("button", name="Mark all as seen").click()
    expect(rows).to_have_count(0)
    page.reload()
    expect(page.locator(".since")).to_contain_text("No session has ended since")


def test_now_says_when_it_is_not_kept_up(viewer, visit):
    page = visit(viewer.url)
    page.get_by_role("switch", name="Follow latest").click()
    expect(page.locator(".now")).to_contain_text("may be out of date")


def test_the_middle_pane_lists_the_periods_questions_and_filters_by_action(viewer, visit):
    page = visit(f"{viewer.url}#/?since=1d")
    expect(page.locator(".period-heading")).to_have_text("3 questions in this period")
    page.get_by_role("button", name="Filters").click()
    page.get_by_role("combobox", name="Action").select_option("force_push")
    expect(page.locator(".hit")).to_have_count(1)
    page.locator(".hit").click()
    expect(page.locator(".card[open]")).to_contain_text("git push -f")


def test_the_digest_is_copied_for_the_chosen_period_in_the_pages_language(viewer, visit, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Firefox lets no test read the clipboard")
    page = visit(f"{viewer.url}#/?since=1d", locale="zh-CN")
    page.get_by_role("button", name="复制摘要").click()
    expect(page.locator(".overview .copy")).to_have_text("已复制")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "提交（1）：Fix totals" in copied
    assert "Long ago" not in copied
    page.locator(".overview").get_by_role("combobox").first.select_option("last-month")
    expect(page).to_have_url(re.compile("since=last-month&until=last-month"))


@pytest.mark.parametrize(("zone", "day"), [("Asia/Shanghai", "Dec 25"), ("America/New_York", "Dec 24")])
def test_days_are_the_browsers(home, serve, browser, zone, day):
    for sid, time in ("a", "2026-12-24T20:00+00:00"), ("b", "2026-12-20T12:00+00:00"):
        age(LogBuilder(sid, time=at(time)).exchange(f"Question {sid}?", "Yes.").write(home))
    with browser.new_context(timezone_id=zone, locale="en-US") as context:
        page = context.new_page()
        page.goto(f"{serve(home).url}#/?since=all")
        expect(page.locator("a.day").last).to_have_attribute("title", re.compile(day))
        page.locator("a.day").last.click()
        expect(page.locator(".search-status")).to_have_text("1 result")


@pytest.mark.parametrize(("locale", "theme"), [("en-US", "light"), ("zh-CN", "dark")])
def test_they_are_legible(viewer, visit, locale, theme):
    for place in "", "#/s":
        page = visit(viewer.url + place, locale=locale, theme=theme, width=390)
        expect(page.locator(".did").first).to_be_attached()
        audit(page)
