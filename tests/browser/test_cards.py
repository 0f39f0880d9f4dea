from playwright.sync_api import expect

from .samples import cards, every_card, many_calls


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
    expect(page.locator(".hunk > ins").last).to_be_in_viewport()
    page.get_by_role("button", name="Files").click()
    expect(page.locator("dialog .file-row")).to_have_text(
        ["gateway/limiter.py+2 −1", "gateway/proxy.py+1 −1", "CHANGELOG.md+3 −0"]
    )
    page.locator("dialog .file-row").nth(1).click()
    expect(page.locator(".hunk > ins")).to_contain_text(["monotonic"])
