"""Reading a session in order."""

import re

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from ..support import rows_of, simple_log
from .reading import LONG, both_modes, chosen, expect_top, exported, go, hold, switch_to, top_of, with_token


def bash(command, **options):
    return Tool("bash", {"command": command}, **options)


def read(path, **options):
    return Tool("read", {"file_path": path}, **options)


def worked_log():
    log = LogBuilder("s").ask("Fix it")
    log.say("It is noon.", "time-context")
    log.say("Be brief.", "agent-instructions")
    log.reply("First a look:", "Where is it?", [bash("ls")])
    log.reply("Now the files:", tools=[read("a.py"), read("b.py", output="no such file", is_error=True)])
    log.reply(reasoning="One more.", tools=[read("c.py", output="a needle"), bash("make")])
    return log.reply("Fixed.").end().exchange("Thanks", "Welcome.")


def long_log(questions=300):
    log = LogBuilder("s")
    for number in range(1, questions + 1):
        log.exchange(f"question {number}.", f"answer {number}." + "\n\nmore" * (number % 7 + 3))
    return log


def test_the_switch_is_remembered_and_items_come_in_the_logs_order(show):
    page = show(worked_log())
    expect(page.get_by_role("button", name="Answer", exact=True)).to_have_attribute("aria-pressed", "true")
    switch_to(page, "In order").reload()
    expect(page.locator(".entry:not(.is-head, .is-end)")).to_contain_text(
        [
            "Fix it",
            "time-context, agent-instructions",
            "Where is it?",
            "First a look:",
            "ls",
            "Now the files:",
            "3 reads, 1 command, 1 thought1 failed",
            "Fixed.",
            "Thanks",
            "Welcome.",
        ]
    )
    expect(page.locator(".closing .prose")).to_have_text(["Fixed.", "Welcome."])
    page.keyboard.press("o")
    expect(page.locator(".answer")).to_contain_text("Fixed.")


def test_runs_thoughts_and_cards_open_in_place(show):
    page = switch_to(show(worked_log()), "In order")
    page.get_by_role("button", name="3 reads").click()
    expect(page.locator(".in-run")).to_contain_text(["a.py", "b.py", "One more.", "c.py", "make"])
    expect(page.get_by_role("button", name="3 reads")).to_be_focused()
    page.locator(".card > summary", has_text="c.py").click()
    expect(page.locator(".card[open]")).to_contain_text("a needle")
    page.locator(".thinking > summary").first.click()
    expect(page.locator(".thinking .prose")).to_have_text("Where is it?")
    page.get_by_role("button", name="3 reads").click()
    expect(page.locator(".in-run")).to_have_count(0)


def test_the_middle_pane_follows_the_scroll_and_jumps(show):
    page = switch_to(show(long_log()), "In order")
    page.locator(".question-row").nth(5).click()
    expect_top(page, ".exchange-head", "Question 6", top_of(page.locator("#reader")) + 46)
    page.keyboard.press("j")
    expect_top(page, ".exchange-head", "Question 7", top_of(page.locator("#reader")) + 46)
    page.keyboard.press("End")
    expect(page.get_by_text("answer 300.")).to_be_in_viewport()
    expect(chosen(page)).to_have_text("300")
    assert page.locator(".exchange-head").count() < 20

    page.evaluate("reader.scrollTop -= 700")  # only rows near the viewport are built
    page.get_by_text("answer 298.").evaluate("element => element.scrollIntoView()")
    expect(chosen(page)).to_have_text("298")
    expect(page.locator(".reminder")).to_have_text("298question 298.")
    page.wait_for_url("**/" + page.locator(".question-row[aria-current]").get_attribute("href"))
    page.locator(".question-row[aria-current]").click()
    expect_top(page, ".exchange-head", "Question 298", top_of(page.locator("#reader")) + 46)


def test_what_is_read_stays_still_while_earlier_questions_load(show):
    log = long_log()
    page = switch_to(show(log), "In order")
    release = hold(page, "**/items")
    seq = rows_of(log, "user/message")[149]["seq"]
    go(page, f"#/s/{seq}")
    expect(page.locator(".pending", has_text="question 150.")).to_be_in_viewport()
    page.evaluate("reader.scrollTop += 20")
    top = top_of(page.locator(".exchange-head", has_text="Question 150"))
    release()
    expect(page.locator(".pending")).to_have_count(0)
    expect_top(page, ".exchange-head", "Question 150", top)


def test_what_is_read_stays_still_if_a_later_question_loads_first(show):
    log = long_log()
    page = switch_to(show(log), "In order")
    seq, next_seq = (row["seq"] for row in rows_of(log, "user/message")[149:151])
    release_all = hold(page, "**/items")
    release_next = hold(page, f"**/{next_seq}/items")
    go(page, f"#/s/{seq}")
    expect(page.locator(".pending", has_text="question 150.")).to_be_in_viewport()
    page.evaluate("reader.scrollTop += 20")
    top = top_of(page.locator(".exchange-head", has_text="Question 150"))
    release_next()
    expect(page.get_by_text("answer 151.")).to_be_in_viewport()
    release_all()
    expect(page.locator(".pending")).to_have_count(0)
    expect_top(page, ".exchange-head", "Question 150", top)


def test_only_the_calls_near_the_viewport_are_built_and_an_open_one_stays_open(show):
    log = LogBuilder("s").ask("q").reply(tools=[bash(f"make t{number}.") for number in range(400)]).reply("Done.").end()
    page = switch_to(show(log), "In order")
    page.get_by_role("button", name="400 commands").click()
    page.locator(".card > summary").first.click()
    expect(page.locator(".card[open] .card-body")).to_be_visible()
    page.evaluate("reader.scrollTop = reader.scrollHeight")
    expect(page.get_by_text("make t399.")).to_be_in_viewport()
    expect(page.locator(".card[open]")).to_have_count(0)
    assert page.locator(".card").count() < 100
    page.evaluate("reader.scrollTop = 0")
    expect(page.locator(".card[open]")).to_contain_text("make t0.")


@both_modes
def test_f_goes_from_failure_to_failure_across_questions(show, mode):
    log = worked_log().ask("Again").reply(LONG, tools=[bash("second", is_error=True), bash("third", is_error=True)])
    page = switch_to(show(log.end("error", error={"message": "Out of credit"})), mode)
    target = page.locator("[data-targeted]")
    for key, text, number in [("f", "b.py", 1), ("f", "second", 3), ("f", "third", 3), ("f", "Out of credit", 3)]:
        page.keyboard.press(key)
        expect(target).to_contain_text(text)
        expect(target).to_be_in_viewport()
        expect(chosen(page)).to_have_text(str(number))
    page.keyboard.press("f")
    expect(page.get_by_text("No failure after this")).to_be_visible()
    page.keyboard.press("F")
    expect(target).to_contain_text("third")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Next failure")


def test_f_passes_over_no_failure_of_a_question_that_is_still_loading(show):
    page = show(worked_log())
    release = hold(page, "**/api/turn/s/*/items")
    page.locator(".modes").get_by_role("button", name="In order").click()
    expect(page.locator(".transcript .pending").first).to_be_visible()
    page.keyboard.press("f")
    release()
    expect(page.locator("[data-targeted]")).to_contain_text("b.py")


def test_an_items_link_opens_it_in_order_without_changing_the_setting(show, visit):
    page = switch_to(show(worked_log()), "In order")
    page.get_by_role("button", name="3 reads").click()
    page.locator(".entry", has_text="c.py").get_by_label("Copy a link to this").click()
    expect(page.get_by_role("img", name="Copied")).to_be_attached()
    address = page.evaluate("navigator.clipboard.readText()")
    assert re.search(r"#/s/2\?m=[\w-]+&item=10$", address)

    other = visit(with_token(address))
    expect(other.locator("[data-targeted] .card[open]")).to_contain_text("a needle")
    assert other.evaluate("localStorage.getItem('dsh-chat-viewer')") is None


def test_find_file_and_child_addresses_land(show):
    log = long_log(40).ask("the haystack").reply("", "a hidden thought", [read(f"{n}.py") for n in range(150)])
    log.reply(tools=[read("last.py", output="a needle"), Tool("write", {"file_path": "new.py", "content": "x = 1\n"})])
    log.reply(tools=[Tool("subagent", {"description": "Helper"}, "started subagent kid")])
    log.reply(f"one **pin**cushion\n\n{LONG}\n\n[two](https://example.com/thimble) pincushion").end()
    seq = rows_of(log, "user/message")[-1]["seq"]
    kid = LogBuilder("kid", parentSession="s", origin="subagent", delegationDepth=1).exchange("help", "helped")
    page = switch_to(show(log.exchange("after", LONG), kid), "In order")
    for query, holder in [
        ("find=needle&in=tools", ".card[open]"),
        ("find=hidden&in=reasoning", ".thinking[open]"),
        ("find=haystack&in=q", ".question"),
        ("find=thimble&in=a", ".source"),
        ("find=pincushion", ".closing strong"),
    ]:
        go(page, f"#/s/{seq}?{query}")
        expect(page.locator(f"{holder} mark.current")).to_be_in_viewport()
        expect(chosen(page)).to_have_text("41")
    page.keyboard.press("n")
    expect(page.locator("#find")).to_contain_text("2 of 2")
    expect(page.locator("mark.current")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator("#reader mark, .source")).to_have_count(0)

    for address, text in (f"#/s/{seq}?file=new.py", "x = 1"), ("#/s?child=kid", "Helper"):
        go(page, address)
        expect(page.locator("[data-targeted] .card[open]")).to_contain_text(text)
        expect(page.locator("[data-targeted]")).to_be_in_viewport()


def test_a_live_log_is_followed_from_the_end_only(home, show):
    log = simple_log(questions=1).ask("go on").reply("Working:", tools=[bash(f"step {n}") for n in range(6)])
    page = switch_to(show(log, live=True), "In order")
    expect(page.locator(".run")).to_contain_text("5 commands")
    expect(page.locator(".card")).to_contain_text(["step 5"])
    log.reply("Done.").end().ask("third").reply(LONG).write(home)
    expect(page.get_by_text("paragraph 79")).to_be_in_viewport()
    expect(chosen(page)).to_have_text("3")

    page.get_by_text("paragraph 30").evaluate("element => element.scrollIntoView()")
    top = top_of(page.get_by_text("paragraph 30"))
    log.end().exchange("fourth", "a").write(home)
    expect(page.locator(".question-row")).to_have_count(4)
    expect_top(page, "p", "paragraph 30", top)
    expect(chosen(page)).to_have_text("3")


def test_a_new_run_does_not_swallow_an_open_card(home, show):
    log = LogBuilder("s").ask("q").reply(tools=[bash("first", output="being read")])
    page = switch_to(show(log, live=True), "In order")
    page.locator(".card > summary").click()
    log.reply(tools=[bash("more")] * 6).write(home)
    expect(page.locator(".run")).to_contain_text("6 commands")
    expect(page.locator(".card[open]")).to_contain_text("being read")


def test_a_question_that_could_not_be_fetched_can_be_tried_again(show):
    page = show(simple_log(questions=1))
    page.get_by_role("switch").uncheck()
    page.route("**/items", lambda route: route.abort())
    page.get_by_role("button", name="In order").click()
    expect(page.locator(".transcript")).to_contain_text("does not answer")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".closing .prose")).to_have_text("answer 1")


def test_the_html_export_with_tools_is_in_order(home, serve, visit, tmp_path):
    worked_log().write(home)
    page = visit(exported(serve(home), tmp_path, tools=1, reasoning=0))
    expect(page.locator(".is-text, .is-call, .is-run")).to_contain_text(
        ["First a look:", "ls", "Now the files:", "3 reads, 1 command1 failed", "Fixed.", "Welcome."]
    )
    page.get_by_role("button", name="3 reads").click()
    page.locator(".card > summary", has_text="c.py").click()
    expect(page.locator(".card[open]")).to_contain_text("a needle")


def test_a_selection_survives_while_its_text_is_being_written(home, show):
    log = LogBuilder("s", version=0).ask("q").attempt("first words\n\nand")
    page = switch_to(show(log, live=True), "In order")
    page.get_by_text("first words").select_text()
    log.attempt(" more").write(home)
    expect(page.locator(".reply")).to_contain_text("and more")
    assert page.evaluate("String(getSelection()).trim()") == "first words"
