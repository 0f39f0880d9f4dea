"""All that was said appears: in both modes, and in both forms of the HTML export."""

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool, text_block

from ..support import rows_of, simple_log
from .reading import LONG, both_modes, exported, go, switch_to


@pytest.fixture(params=["Answer", "In order", "export", "export in order"])
def read(request, home, show, serve, visit, tmp_path):
    """Opens a log in each of the ways to read it."""

    def open_log(log):
        if not request.param.startswith("export"):
            return switch_to(show(log), request.param)
        log.write(home)
        in_order = int(request.param == "export in order")
        return visit(exported(serve(home), tmp_path, tools=in_order, reasoning=in_order))

    return open_log


def command(log, name, arguments, output):
    log.event("command/run", {"commandId": name, "name": name, "args": arguments})
    log.event("command/done", {"commandId": name, "kind": "success", "text": output})
    return log


def test_commands_messages_and_undelivered_prompts(read):
    log = command(LogBuilder("s"), "goal", " Translate into Welsh", "Goal set.").start_turn()
    for fruit in "APPLE", "BANANA", "CHERRY":
        log.say(fruit, "agent-message", senderSessionId="child")
    queued = {"id": "m", "role": "user", "content": [text_block("Keep the invoices.")], "source": {"kind": "user"}}
    log.reply("Noted.").event("agent/inbox/spliced", {"target": "next-turn", "start": 0, "inserted": [queued]})
    page = read(log.end())
    expect(page.locator(".verbatim:visible, .prose:visible")).to_have_text(
        ["/goal Translate into Welsh", "Goal set.", "APPLE", "BANANA", "CHERRY", "Noted.", "Keep the invoices."]
    )
    expect(page.locator(".message")).to_have_count(2)
    expect(page.locator(".undelivered .badge")).to_have_text("not delivered")


def test_what_a_plugin_edited_or_removed(read):
    log = LogBuilder("s").ask("To Lisbon.").reply("Sydney.", tools=[Tool("x", {})]).reply("The Heron.").end()
    removed, edited = (row["seq"] for row in rows_of(log, "assistant/message"))
    log.say("To Porto.", op=log.replacing(2, 2))
    log.say("\u200b", "plugin:delete", log.replacing(removed, removed))
    message = {"role": "assistant", "content": [text_block("The Albatross.")], "source": {"kind": "model"}}
    log.event("assistant/message", {"message": message}, surfaceOp=log.replacing(edited, edited))
    page = read(log)
    expect(page.locator(".question > .verbatim")).to_have_text("To Porto.")
    expect(page.locator(".reply > .prose")).to_have_text(["Sydney.", "The Albatross."])
    expect(page.locator(".reply.removed")).to_contain_text("no longer sees it.Sydney.")
    for fold in page.locator(".original > summary").all():
        fold.click()
    expect(page.locator(".original > :not(summary)")).to_have_text(["To Lisbon.", "The Heron."])


def test_think_tags_are_folded_and_an_open_fence_ends_with_its_step(read):
    log = LogBuilder("s").ask("q").reply("<think>Hm.</think>Look:\n```\ncode", tools=[Tool("x", {})])
    log.reply("**Bold** and <think>quoted</think>", tools=[Tool("x", {})])
    page = read(log.reply("\n<think>Never closed").end())
    expect(page.locator(".thinking .preview")).to_have_text(["Hm.", "Never closed"])
    expect(page.locator(".reply > .prose > p")).to_have_text(["Look:", "Bold and <think>quoted</think>"])
    expect(page.locator(".reply pre")).to_have_text("code")


@both_modes
def test_a_search_lands_in_an_aside_and_in_a_think_tag(show, mode):
    log = LogBuilder("s").ask("q")
    log.say("filler " * 200 + "BANANA", "agent-message")
    page = switch_to(show(log.reply("<think>a secret</think>Done.").end()), mode)
    for text, holder in ("banana", ".message"), ("secret", ".thinking"):
        go(page, f"#/s/2?find={text}")
        expect(page.locator(f"{holder}[open] mark.current")).to_be_in_viewport()
        expect(page.locator("#find")).to_contain_text("1 of 1")


def test_a_session_with_only_a_command(show):
    page = show(command(LogBuilder("s"), "permission", " full", "Full access."))
    expect(page.locator(".command p")).to_have_text(["/permission full", "Full access."])


@both_modes
def test_the_fork_point_is_marked_and_an_address_leads_there(show, mode):
    log = simple_log(questions=1).exchange("second", LONG)
    fork = log.fork("f").exchange("own", "yes").title("The fork")
    page = switch_to(show(log.exchange("third", LONG), fork), mode)
    go(page, f"#/s/{rows_of(log, 'user/message')[1]['seq']}?fork=f")
    expect(page.locator(".fork-point")).to_have_text("Forked here:The fork")
    expect(page.locator(".fork-point")).to_be_in_viewport()
    page.locator(".fork-point a").click()
    expect(page.locator("#session-head h1")).to_have_text("The fork")


@both_modes
def test_a_card_links_to_its_child_once_that_is_listed(home, show, mode):
    log = LogBuilder("s").ask("q").reply(tools=[Tool("subagent", {"description": "Help"}, "started subagent kid")])
    page = switch_to(show(log.end(), at="/2?call=1"), mode)
    expect(page.locator(".card[open]")).to_contain_text("kid")
    LogBuilder("kid", parentSession="s", origin="subagent", delegationDepth=1).exchange("help", "helped").write(home)
    expect(page.get_by_role("link", name="Open the subagent's session")).to_have_attribute("href", "#/kid")


def test_the_row_the_section_and_the_filter_agree_on_failures(show):
    job = Tool("bash", {"command": "make", "run_in_background": True}, "started background job bash-1")
    told = Tool("job_output", {"job_id": "bash-1"}, "text\n[status: completed, exit code: 1]")
    page = show(LogBuilder("s").ask("q").reply(tools=[job, told, Tool("x", {}, is_error=True)]).end())
    page.locator(".calls > summary").click()
    page.get_by_label("Failed only").check()
    expect(page.locator(".card:visible .card-name")).to_have_text(["bash", "x"])
    expect(page.locator(".question-row .bad, .calls > summary .bad")).to_have_text(["2 failed", "2 failed"])


def test_equal_notices_are_one_with_a_count(read):
    log = LogBuilder("s").ask("q")
    for _ in range(3):
        log.seq += 2
        log.reply("a", tools=[Tool("x", {})])
    page = read(log.end())
    expect(page.locator(".notice")).to_have_count(1)
    expect(page.locator(".notice")).to_contain_text("3 places")
