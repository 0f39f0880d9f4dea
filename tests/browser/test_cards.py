import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from .samples import cards, every_card, many_calls
from .test_markdown import clipboard


@pytest.fixture
def open_cards(show):
    """Shows a turn with these calls, and returns their cards, unfolded."""

    def open_them(*tools, others=(), **options):
        page = show(LogBuilder("s").ask("q").reply(tools=tools).reply("done").end(), *others, **options)
        page.locator(".calls > summary").click()
        shown = page.locator(".calls > .cards > .card")
        expect(shown).to_have_count(len(tools))
        page.get_by_role("button", name="Unfold all").click()
        expect(shown.locator("> .card-body")).to_have_count(len(tools))
        return shown

    return open_them


def test_every_card(home, show):
    page = show(*every_card(home))
    expect(page.locator(".todos li")).to_have_count(4)
    page.locator(".calls > summary").click()
    expect(page.locator(".calls > .cards > .card")).to_have_count(len(cards(home)))
    page.get_by_role("button", name="Unfold all").click()
    for number, (_, shown) in enumerate(cards(home)):
        card = page.locator(".calls > .cards > .card").nth(number)
        for selector, text in shown.items():
            expect(card.locator(selector).first).to_contain_text(text)
    assert page.locator(".block").count() == page.locator(".block .copy").count()


def test_217_calls_are_fetched_when_opened_built_when_unfolded_and_filtered(show):
    page = show(many_calls())
    expect(page.locator(".calls > summary")).to_contain_text("217 calls1 failed")
    assert not page.evaluate("performance.getEntriesByType('resource').some((entry) => entry.name.endsWith('/calls'))")
    page.locator(".calls > summary").click()
    expect(page.locator(".card")).to_have_count(217)
    expect(page.locator(".card-body")).to_have_count(0)
    count = page.locator(".calls [role=status]")
    page.get_by_label("Filter calls").fill("page21")
    expect(count).to_have_text("8 of 217")
    page.get_by_role("button", name="Unfold all").click()
    expect(page.locator(".card-body")).to_have_count(8)
    page.get_by_role("button", name="Fold all", exact=True).click()
    expect(page.locator(".card[open]")).to_have_count(0)
    page.get_by_label("Filter calls").fill("!")
    expect(count).to_have_text("0 of 217")
    page.get_by_label("Include output").check()
    expect(count).to_have_text("1 of 217")
    page.get_by_label("Filter calls").fill("")
    page.get_by_label("Failed only").check()
    expect(page.locator(".card:visible")).to_contain_text(["page9.md"])


def test_a_subagent_can_be_followed_and_left_again(demo, visit):
    page = visit(demo.url + "#/session-3f9a1c52-limiter")
    page.locator(".question-row").nth(1).click()
    expect(page.locator(".question")).to_contain_text("Have a subagent")
    page.locator(".calls > summary").click()
    page.locator(".card > summary").click()
    page.get_by_role("link", name="Open the subagent's session").click()
    expect(page.locator(".session[aria-current]")).to_contain_text("Audit the callers")
    page.get_by_role("link", name="Subagent of").click()
    expect(page.locator(".card[open]")).to_contain_text("Audit the callers")


def test_changed_files_lead_to_their_diffs(demo, visit):
    page = visit(demo.url + "#/session-3f9a1c52-limiter")
    page.locator(".files .file-row").click()
    expect(page.locator(".card[data-targeted]")).to_be_in_viewport(ratio=1)
    expect(page.locator(".hunk > ins").last).to_be_in_viewport()
    page.get_by_role("button", name="Files").click()
    expect(page.locator("dialog .changed-file > summary")).to_contain_text(
        ["gateway/limiter.py", "gateway/proxy.py", "CHANGELOG.md"]
    )
    page.locator("dialog .changed-file").nth(1).evaluate("(fold) => { fold.open = true; }")
    page.locator("dialog .changed-file").nth(1).locator(".chip").first.click()
    expect(page.locator(".hunk > ins")).to_contain_text(["monotonic"])


def test_json_keeps_its_numbers_and_the_order_of_its_keys(open_cards):
    arguments = '{"id": 7310582946120000001, "2": 1.0, "1": [1e3, { }], "名": "\\u4e2d,[\\""}'
    card = open_cards(Tool("mcp__shop__get", arguments, '{"9":0.10,"9":-0,"3":12345678901234567890}'))
    assert card.locator(".block code").all_text_contents() == [
        '{\n  "id": 7310582946120000001,\n  "2": 1.0,\n  "1": [\n    1e3,\n    {}\n  ],\n  "名": "中,[\\""\n}',
        '{\n  "9": 0.10,\n  "9": -0,\n  "3": 12345678901234567890\n}',
    ]


def test_as_logged_is_in_every_card_and_copies_exactly(open_cards):
    arguments, output = '{"b":1.0,  "1": 7310582946120000001}', "\x1b[32m10%\rdone\x1b[0m\n"
    shown = open_cards(Tool("mine", arguments, output, meta={"z": 1.0, "1": 2**63}), Tool("bash", "{broken"))
    expect(shown.get_by_text("As logged")).to_have_count(2)
    shown.get_by_text("As logged").first.click()
    blocks = shown.first.locator(".raw .block")
    expect(blocks).to_have_count(3)
    meta = '{"z":1.0,"1":9223372036854775808}'
    assert blocks.locator("code").all_text_contents() == [arguments, "\\x1b[32m10%\\rdone\\x1b[0m\n", meta]
    for block, logged in zip(blocks.all(), [arguments, output, meta], strict=True):
        block.get_by_role("button", name="Copy").click()
        expect(block.get_by_text("Copied")).to_be_visible()
        assert clipboard(shown.page) == logged


def test_output_is_shown_as_a_terminal_would_leave_it(open_cards):
    logged_and_shown = {
        "NAME STATE\r\nDebian Running\r\n".encode("utf-16-le").decode(): "NAME STATE\nDebian Running",
        b"\xff\xfeU\0p\0\r\0\n\0".decode(errors="replace"): "Up",
        "one.txt\0two.txt": "one.txt\ntwo.txt",
        "fetching 10%\x1b[2K\x1b[1Gfetching 60%\x1b[2K\x1b[1Gfetched 12 packages\n": "fetched 12 packages",
        "downloading 99%\rdone\r\nnext\r\x1b[0m": "done\nnext",
        "wait |\b/\b-\bok\x07": "wait ok",
        "got 10% of it\x1b[5G99": "got 99% of it",
        "a: 0%\nb: 0%\n\x1b[2Aa: done\x1b[K\n\x1b[2Kb: done\n": "a: done\nb: done",
        "kept\nx\ny\n\x1b[2F\x1b[Jend": "kept\nend",
        "at \x1b7one\x1b8two": "at two",
        "before\x1b[2J\x1b[H\x1b[?25lafter": "before\nafter",
        "\x1b[999999999A\x1b[999999999B\x1b[999999999Cfar": " " * 200 + "far",
    }
    shown = open_cards(*(Tool("bash", {"command": "run"}, output) for output in logged_and_shown))
    texts = [card.locator(".block code").nth(1).text_content().rstrip("\n") for card in shown.all()]
    assert texts == list(logged_and_shown.values())


def test_a_colour_outlasts_the_line_that_was_redrawn(open_cards):
    card = open_cards(Tool("bash", {"command": "run"}, "\x1b[32m10%\r100%\x1b[0m done"))
    expect(card.locator(".ansi-ink-green")).to_have_text("100%")


def test_three_badges_leave_room_for_the_command_on_a_phone(open_cards):
    approval = [("approval/asked", {"id": "a", "callId": "$call"})]
    output = "[timed out after 5ms]\n[killed by signal: SIGTERM]"
    command = {"command": "npm run build --workspace packages/server"}
    shown = open_cards(Tool("bash", command, output, during=approval), Tool("bash", command), width=390)
    expect(shown.first.locator("> summary .badge")).to_have_text(["approval", "timed out", "SIGTERM"])
    assert shown.first.locator("> summary .line").bounding_box()["width"] > 200
    assert shown.last.locator("> summary").bounding_box()["height"] == 31


def test_a_subagent_tool_of_any_name_gets_the_subagents_card(open_cards):
    child = LogBuilder("child-1", parentSession="s", origin="subagent").exchange("Count the rows.", "Seven")
    task = {"description": "Analyst", "prompt": "Count the rows."}
    card = open_cards(Tool("subagent_analyst", task, "started subagent child-1"), others=[child])
    expect(card.get_by_role("link", name="Open the subagent's session")).to_be_visible()
    expect(card.locator(".block .prose")).to_have_text(["Count the rows.", "Seven"])


def test_a_card_says_why_it_failed_when_its_own_result_does_not(open_cards):
    inner = {"rootCallId": "$call", "subCallId": "n", "name": "bash", "arguments": {"command": "make test"}}
    result = {"content": [{"type": "text", "text": "2 failed\n[exit code: 1]"}]}
    nested = [("tool/ptc-dispatch-start", inner), ("tool/ptc-dispatch", inner | result)]
    shown = open_cards(
        Tool("run_code", {"code": "await tools.bash()"}, "(no output)", during=nested),
        Tool("bash", {"command": "make", "run_in_background": True}, "started background job bash-1"),
        Tool("job_output", {"job_id": "bash-1"}, "boom\n[status: completed, exit code: 2]"),
    )
    script, background = shown.nth(0), shown.nth(1)
    expect(script).to_have_attribute("data-status", "failed")
    expect(script.locator("> summary .badge")).to_have_text(["1 inner call failed"])
    expect(script.locator(".card .badge")).to_have_text(["exit 1"])
    expect(background).to_have_attribute("data-status", "failed")
    expect(background.locator("> summary .badge")).to_have_text(["exit 2", "background"])
    expect(background.locator(".callout")).to_have_text(
        "The command went on in the background, and exited with code 2."
    )
