"""Numbers and commands that must reach the reader as they were logged."""

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from ..support import ago
from .test_markdown import clipboard
from .test_overview import RECORD_NOTIFICATIONS

LARGE = 2**53 + 1


def asking(name, arguments, reason="needs 2**8 or 2**9 `files`"):
    return Tool(
        name, arguments, None, during=[("approval/asked", {"callId": "$call", "toolName": name, "reason": reason})]
    )


def test_an_event_shows_and_copies_large_integers_whole(show):
    log = LogBuilder("s").exchange("q", "a")
    log.event("plugin/ids", {"id": LARGE, "more": [-LARGE]})
    page = show(log, at="/events?type=plugin/ids")
    line = page.locator(".event > summary")
    expect(line).to_contain_text(f'{{"id":{LARGE},"more":[-{LARGE}]}}')
    line.click()
    page.locator(".json-tree summary", has_text="[1]").click()
    expect(page.locator(".json-children .json-number")).to_have_text([f"{LARGE}", f"-{LARGE}"])
    page.locator(".json-tree .copy").click()
    assert f'"id": {LARGE},' in clipboard(page)


def test_the_arguments_of_an_approval_keep_their_digits(show):
    page = show(LogBuilder("s", time=ago(1)).ask("q").reply(tools=[asking("delete_post", {"id": LARGE})]))
    expect(page.locator(".waiting")).to_contain_text(f'"id": {LARGE}')
    page.get_by_role("link", name="DSH Chat Viewer").click()
    expect(page.locator(".live-row .mono")).to_have_text(f'delete_post {{"id":{LARGE}}}')


def test_the_overview_and_the_notification_give_an_approvals_command_and_reason(home, serve, visit):
    log = LogBuilder("s", time=ago(1)).title("Sums").ask("q")
    log.write(home)
    page = visit(serve(home).url)
    page.add_init_script(RECORD_NOTIFICATIONS)
    page.reload()
    page.get_by_label("Notify me").check()
    log.reply(tools=[asking("bash", {"command": "echo $((2**8)) `date` **"})]).write(home)
    texts = ["needs 2**8 or 2**9 `files`", "echo $((2**8)) `date` **"]
    expect(page.locator(".live-row .pending")).to_have_text(texts)
    page.wait_for_function("() => shown.length > 0")
    assert page.evaluate("shown") == [f"Sums: Waiting for your approval\n{texts[1]}\n{texts[0]}"]


def test_one_of_anything_is_singular(show):
    log = LogBuilder("s").ask("q").reply("a", "r", usage={"inputTokens": 1, "outputTokens": 0}).end()
    page = show(log)
    expect(page.locator(".reasoning .facts > span")).to_have_text(["1 step", "1 char"])
    expect(page.locator(".exchange-head").get_by_text("1 token", exact=True)).to_be_visible()
