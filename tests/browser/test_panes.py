"""Sessions, questions, addresses, keys and the layout."""

import re
import threading

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool
from lib.index.open_log import OpenLog

from ..support import BUSY, Viewer, age, rows_of, simple_log


def test_sessions_by_workspace_with_subagents_forks_and_the_archive(demo, visit):
    page = visit(demo.url)
    titles = page.locator(".session .row-title")
    expect(titles).to_contain_text(["Fix the rate", "Try a sliding", "Upgrade", "四月销量"])
    expect(page.locator(".full-path")).to_have_text(["/srv/api-gateway", "D:\\项目\\销售分析", "/srv/handbook"])
    expect(page.locator(".session").nth(2)).to_contain_text("Fork of Fix the rate limiter's burst")
    page.get_by_role("button", name="1 subagent").click()
    page.get_by_role("button", name="Archived").click()
    expect(titles).to_contain_text(["Fix the rate", "Audit the callers", "Try", "Upgrade", "四月销量", "CSV 乱码"])
    page.get_by_label("Filter sessions").fill("乱")
    expect(titles).to_contain_text(["CSV 乱码"])
    expect(titles).to_have_count(1)


def test_a_question_row_and_why_its_turn_failed(demo, visit):
    page = visit(demo.url + "#/session-3f9a1c52-limiter")
    expect(page.locator(".question-row").first).to_contain_text(
        re.compile("tok.*1 failed.*1 file.*8 tools.*3 todos.*reasoning")
    )
    expect(page.locator(".question-row .badge")).to_have_text(["commit", "auto", "steer"])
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


# The key of each row in view of a pane, with its distance from the pane's top.
ROWS_IN_VIEW = """(pane) => {
  const view = pane.querySelector(".pane-scroll").getBoundingClientRect();
  return [...pane.querySelectorAll("a.row")]
    .map((row) => [row.getAttribute("href"), Math.round(row.getBoundingClientRect().top - view.top)])
    .filter(([, top]) => top >= 0 && top < 300);
}"""
AFTER_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def long_log(questions):
    log = LogBuilder("s")
    for number in range(1, questions + 1):
        log.exchange(f"question {number} " + "and more " * (number % 9), f"answer {number}")
    return log


def test_a_question_row_leads_with_time_tokens_failures_and_files(show):
    tools = [
        Tool("bash", {"command": "make"}, "no\n[exit code: 2]", milliseconds=754_000),
        Tool("write", {"file_path": "a.py", "content": "a"}),
    ]
    log = LogBuilder("s").ask("Build it").reply(tools=tools, usage={"inputTokens": 123_000, "outputTokens": 400}).end()
    page = show(log, width=320)
    page.get_by_label("Show or hide the questions").click()
    leading = page.locator(".question-row .facts > :not(.lesser)")
    expect(leading).to_have_text(["12 min 35 s", "123.4K tok", "$0.02", "1 failed", "1 file"])
    for fact in leading.all():
        expect(fact).to_be_in_viewport(ratio=1)
    expect(page.locator(".question-row .facts")).to_have_attribute("title", "2 tools")


def test_an_automatic_question_shows_the_command_that_began_it(show):
    log = LogBuilder("s")
    log.event("command/run", {"commandId": "c", "name": "goal", "args": " Translate the manual"})
    page = show(log.ask("Round 1", "goal").reply("a").end().ask("Round 2", "goal").reply("b").end())
    expect(page.locator(".row-text")).to_have_text(
        ["/goal Translate the manual", "Automatic continuation after a goal"]
    )


def test_the_mark_follows_the_stores_question_and_leaves_the_focus_and_the_rows_alone(show):
    choose = "(n) => import('/static/core/store.js').then((m) => m.setQuestion(m.openQuestions()[n - 1]))"
    page = show(long_log(300))
    # Following would put back the question that it has fetched, since this choice goes round the right pane.
    page.get_by_role("switch", name="Follow").uncheck()
    page.reload()
    expect(page.get_by_role("switch", name="Follow")).not_to_be_checked()
    marked = page.locator(".question-row[aria-current]")
    expect(page.locator(".answer")).to_have_text("answer 1")
    marked.focus()
    second = page.locator(".question-row").nth(1).element_handle()
    page.evaluate(choose, 2)
    assert second.get_attribute("aria-current") == "page"
    expect(page.locator(".question-row").first).to_be_focused()
    for number in 14, 250, 249, 30:
        page.evaluate(choose, number)
        expect(marked.locator(".ordinal")).to_have_text(str(number))
        expect(marked).to_be_in_viewport(ratio=0.9)
        expect(marked).not_to_be_focused()


def test_a_drawer_opens_at_the_marked_question(show):
    log = long_log(300)
    page = show(log, at=f"/{rows_of(log, 'user/message')[200]['seq']}", width=390)
    expect(page.locator(".answer")).to_have_text("answer 201")
    page.get_by_label("Show or hide the questions").click()
    expect(page.locator(".question-row[aria-current]")).to_be_in_viewport()


def test_a_folded_workspace_stays_folded_until_one_goes_to_a_session_in_it(show):
    page = show(simple_log("s", cwd="/code/one"), simple_log("t", cwd="/code/two"), simple_log("u", cwd="/code/one"))
    one = page.locator(".group-row", has_text="/code/one")
    one.click()
    page.reload()
    expect(one).to_have_attribute("aria-expanded", "false")
    expect(page.locator(".session")).to_have_count(1)

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator(".group-row", has_text="/code/one")).to_have_attribute("aria-expanded", "false")
    other_tab.close()

    page.evaluate("location.hash = '#/u'")
    expect(page.locator(".session")).to_have_count(3)


def test_stored_folds_of_the_wrong_type_are_ignored(show):
    page = show(simple_log())
    page.evaluate("""localStorage.setItem('dsh-chat-viewer', '{"foldedWorkspaces":null}')""")
    page.reload()
    expect(page.locator(".session")).to_have_count(1)


def test_switching_language_keeps_the_filter_and_where_the_panes_are_scrolled_to(show):
    others = [LogBuilder(f"t{number}").title(f"Task {number}") for number in range(150)]
    page = show(long_log(300), *others)
    expect(page.locator(".answer")).to_have_text("answer 1")
    page.get_by_label("Filter sessions").fill("task")
    expect(page.locator(".group-row .muted")).to_have_text("150")
    panes = page.locator("#sessions"), page.locator("#questions")
    for pane in panes:
        pane.locator(".pane-scroll").first.evaluate("(scroller) => { scroller.scrollTop = 5000 }")
    page.evaluate(AFTER_TWO_FRAMES)
    before = [dict(pane.evaluate(ROWS_IN_VIEW)) for pane in panes]
    assert all(before)

    page.get_by_role("button", name="中文").click()
    expect(page.get_by_label("筛选会话")).to_have_value("task")
    expect(page.locator(".answer")).to_have_text("answer 1")
    expect(page.locator(".group-row, .session").first).to_be_attached()
    page.evaluate(AFTER_TWO_FRAMES)
    for pane, rows in zip(panes, before, strict=True):
        href, top = next(iter(rows.items()))
        assert abs(dict(pane.evaluate(ROWS_IN_VIEW))[href] - top) <= 2


def test_with_following_off_a_stopped_server_is_reported_and_the_click_is_made_good(home, serve, visit):
    age(simple_log().write(home))
    first = Viewer(home)
    page = visit(first.url + "#/s")
    expect(page.locator(".answer")).to_have_text("answer 1")
    page.get_by_role("switch", name="Follow latest").uncheck()
    first.close()
    page.context.set_offline(True)  # a server on a thread cannot drop its open connections as a process would

    page.locator(".question-row").nth(1).click()
    expect(page.locator("#reader")).to_contain_text("The viewer's server does not answer.")
    expect(page.locator("#banner")).to_contain_text("has stopped")
    page.get_by_role("button", name="Try again").click()
    page.locator(".question-row").nth(2).click()
    expect(page.locator(".question-row[aria-current] .ordinal")).to_have_text("3")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    expect(page.locator(".answer")).to_have_count(0)

    serve(home, port=first.port)
    page.context.set_offline(False)
    expect(page.locator(".answer")).to_have_text("answer 3")
    expect(page.locator("#banner")).to_be_empty()


def test_an_answer_fades_while_the_server_keeps_the_next_one_waiting(show):
    page = show(simple_log())
    expect(page.locator(".answer")).to_have_text("answer 1")
    held = []
    page.route("**/api/turn/**", lambda route: held.append(route))
    page.locator(".question-row").nth(1).click()
    expect(page.locator("#reader > *")).to_have_css("opacity", "0.25")
    held[0].continue_()
    expect(page.locator(".answer")).to_have_text("answer 2")
    expect(page.locator("#reader > *")).to_have_css("opacity", "1")


def test_fork_of_opens_the_origin_at_the_fork_point(show):
    origin = simple_log("origin", questions=2).title("Origin")
    fork = origin.fork("fork").exchange("own", "yes")
    page = show(fork, origin.exchange("later", "no"))
    expect(page.locator(".answer")).to_have_text("yes")
    page.locator("#session-head").get_by_role("link", name="Fork of Origin").click()
    expect(page.locator(".answer")).to_have_text("answer 2")
    expect(page).to_have_url(re.compile(r"#/origin/\d+\?m=[\w-]+&fork=fork$"))


def test_a_recent_day_of_last_year_is_shown_without_its_year(show):
    page = show(LogBuilder("s").exchange("When?", "Then."))
    page.clock.set_fixed_time("2027-01-15T12:00:00Z")
    days = ["2026-12-24", "2026-04-24", "2028-01-24"]
    shown = """async (days) => {
      const { shortTime } = await import("render/format.js");
      return days.map((day) => shortTime(new Date(`${day}T12:00`).getTime()));
    }"""
    assert page.evaluate(shown, days) == ["Dec 24", "Apr 24, 2026", "Jan 24, 2028"]
