"""Sessions, questions, addresses, keys and the layout."""

import re
import threading

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool
from lib.index.open_log import OpenLog

from ..support import BUSY, rows_of, simple_log


def test_sessions_by_workspace_with_subagents_forks_and_the_archive(demo, visit):
    page = visit(demo.url)
    titles = page.locator(".session .row-title")
    expect(titles).to_contain_text(["Fix the rate", "Try a sliding", "Upgrade", "四月销量"])
    expect(page.locator(".full-path")).to_have_text(["/srv/api-gateway", "D:\\项目\\销售分析"])
    expect(page.locator(".session").nth(1)).to_contain_text("Fork of Fix the rate limiter's burst")
    page.get_by_role("button", name="1 subagent").click()
    page.get_by_role("button", name="Archived").click()
    expect(titles).to_contain_text(["Fix the rate", "Audit the callers", "Try", "Upgrade", "四月销量", "CSV 乱码"])
    page.get_by_label("Filter sessions").fill("乱")
    expect(titles).to_contain_text(["CSV 乱码"])
    expect(titles).to_have_count(1)


def test_a_subagent_whose_parent_is_gone_or_itself_stays_reachable(show):
    orphan, loop = (
        simple_log(sid, parentSession=parent, origin="subagent") for sid, parent in (("a", "gone"), ("b", "b"))
    )
    page = show(simple_log(), orphan, loop)
    page.get_by_role("button", name="2 subagents whose parent is gone").click()
    expect(page.locator(".session")).to_have_count(3)


def test_a_question_row_and_why_its_turn_failed(demo, visit):
    page = visit(demo.url + "#/session-3f9a1c52-limiter")
    expect(page.locator(".question-row").first).to_contain_text(
        re.compile("reasoning.*7 tools.*1 failed.*1 file.*3 todos")
    )
    expect(page.locator(".question-row .badge")).to_have_text(["auto", "steer"])
    page.locator(".reasoning > summary").click()
    expect(page.locator(".thought h3")).to_have_text(["Step 1", "Step 3"])
    page.locator(".question-row").nth(2).click()
    page.get_by_text("Compaction summary").click()
    expect(page.locator(".compaction li")).to_have_count(2)
    page.get_by_text("Upgrade the TLS library").click()
    expect(page.locator(".outcome")).to_contain_text(re.compile("The turn failed.*Insufficient Balance.*busy.*retry 1"))


def test_inherited_questions_are_folded_away(show):
    page = show(simple_log("p").fork("s").exchange("own", "yes"))
    expect(page.locator(".question-row")).to_have_count(1)
    page.get_by_role("button", name="3 inherited questions").click()
    expect(page.locator(".question-row .badge")).to_have_text(["inherited"] * 3)


def test_reload_back_forward_and_the_message_id_wins(show):
    log = simple_log()
    second = rows_of(log, "user/message")[1]
    page = show(log, at=f"/2?m={second['data']['id']}")
    expect(page.locator(".answer")).to_have_text("answer 2")
    assert f"#/s/{second['seq']}?m=" in page.url
    page.locator(".question-row").last.click()
    for move, expected in (page.reload, 3), (page.go_back, 2), (page.go_forward, 3):
        move()
        expect(page.locator(".answer")).to_have_text(f"answer {expected}")
    page.evaluate("location.hash = '#/s/999'")
    expect(page.get_by_text("This session has no question 999")).to_be_visible()


def test_it_says_that_it_is_reading(show, monkeypatch):
    release, read = threading.Event(), OpenLog._read
    monkeypatch.setattr(OpenLog, "_read", lambda log: (release.wait(60), read(log)))
    page = show(simple_log())
    expect(page.locator("#questions")).to_contain_text("Reading the log…")
    release.set()
    expect(page.locator(".question-row")).to_have_count(3)


def test_with_no_home_it_says_where_it_looked(tmp_path, serve, visit):
    page = visit(serve(tmp_path / "nowhere").url)
    expect(page.locator("#reader")).to_contain_text(re.compile("No DSH home.*nowhere.*--home.*--demo", re.DOTALL))


def test_the_language_follows_the_browser_and_the_switch_is_remembered(show):
    page = show(LogBuilder("s").ask("Search").attempt("", BUSY).end("error", error=BUSY), locale="zh-CN")
    expect(page.locator(".outcome")).to_contain_text("本轮失败")
    expect(page.locator(".question")).to_have_text("Search")
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.reload()
    expect(page.locator(".outcome")).to_contain_text("The turn failed")


def test_keys(show):
    page = show(simple_log())
    expect(page.locator(".answer")).to_have_text("answer 1")
    for key, number in ("j", 2), ("ArrowDown", 3), ("k", 2), ("ArrowUp", 1):
        page.keyboard.press(key)
        expect(page.locator(".answer")).to_have_text(f"answer {number}")
    shown = []
    for key in "Control+b", "Control+b", "Control+b", "Control+Shift+B", "/":
        page.keyboard.press(key)
        shown.append([page.locator(pane).is_visible() for pane in ("#sessions", "#questions")])
    assert shown == [[False, True], [False, False], [True, True], [True, False], [True, True]]
    expect(page.get_by_label("Search", exact=True)).to_be_focused()
    page.keyboard.press("Escape")
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: 'j', isComposing: true }))")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Ctrl+Shift+B")
    expect(page.locator(".answer")).to_have_text("answer 1")


def test_panes_resize_reset_and_are_remembered(show):
    page = show(simple_log())
    sash = page.get_by_role("separator").first
    sash.hover()
    page.mouse.down()
    page.mouse.move(400, 300)
    page.mouse.up()
    page.keyboard.press("Control+Shift+B")
    page.reload()
    assert abs(page.locator("#sessions").bounding_box()["width"] - 400) < 4
    expect(page.locator("#questions")).to_be_hidden()
    sash.dblclick()
    expect(page.locator("#sessions")).to_have_css("width", "288px")


def test_settings_of_version_1_are_honoured(show):
    page = show(simple_log())
    stored = '{"version":1,"language":"zh","follow":false,"sessionsWidth":333,"questionsFolded":true}'
    page.evaluate("value => localStorage.setItem('dsh-chat-viewer', value)", stored)
    page.reload()
    expect(page.get_by_role("switch", name="跟随最新")).not_to_be_checked()
    expect(page.locator("#sessions")).to_have_css("width", "333px")


def test_narrow_windows_have_drawers(show):
    page = show(simple_log(), width=900)
    expect(page.locator("#sessions")).to_be_hidden()
    page.get_by_label("Show or hide the sessions").click()
    expect(page.locator(".session")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#sessions")).to_be_hidden()
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator("#questions")).to_be_hidden()
    page.get_by_label("Show or hide the questions").click()
    page.locator(".question-row").last.click()
    expect(page.locator("#questions")).to_be_hidden()
    expect(page.locator(".answer")).to_have_text("answer 3")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_long_lists_keep_few_rows_in_the_page(show):
    log = LogBuilder("s")
    for number in range(500):
        log.exchange(f"question {number}", "a")
    page = show(log, at=f"/{rows_of(log, 'user/message')[400]['seq']}")
    expect(page.locator(".question-row[aria-current]")).to_be_in_viewport()
    expect(page.locator(".question-row[aria-current]")).to_contain_text("question 400")
    assert page.locator(".question-row").count() < 60


def test_back_returns_to_the_readers_place(show):
    page = show(LogBuilder("s").ask("q").reply("line\n\n" * 90, tools=[Tool("x", {})]).end())
    page.locator(".calls > summary").click()
    page.locator(".card > summary").click()
    page.evaluate("reader.scrollTop = 900")
    page.get_by_role("link", name="Workflow").click()
    expect(page.locator(".step")).to_be_visible()
    page.go_back()
    expect(page.locator(".card[open]")).to_have_count(1)
    expect(page.locator("#reader")).to_have_js_property("scrollTop", 900)


def test_correcting_an_address_never_undoes_the_readers_next_move(show):
    page = show(simple_log(), simple_log("t").title("The other"))
    expect(page.locator(".answer")).to_be_visible()
    page.evaluate("import('/static/core/store.js').then((m) => { location.hash = '#/t'; m.replaceAddress('#/s/2') })")
    expect(page.locator("h1")).to_have_text("The other")
