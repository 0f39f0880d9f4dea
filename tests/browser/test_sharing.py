"""Redaction in the export dialog, and several homes."""

import json
import random

import pytest
from playwright.sync_api import expect

from lib.common.markdown.escaping import quoted, reply
from lib.demo.builder import LogBuilder

from ..export.test_sharing import leaky_log, writes
from ..redact.test_redactor import KEY
from ..support import simple_log
from .reading import exported


def downloaded(page, link="Download"):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path().read_text(encoding="utf-8")


def test_the_dialog_lists_findings_which_can_be_unticked_and_added_to(show):
    page = show(LogBuilder("s").exchange(f"Acme Zed {KEY}", "li@example.org"))
    page.locator("#session-head").get_by_role("button", name="Export").click()
    expect(page.locator(".secret code")).to_have_text([KEY, "li@example.org"])
    expect(page.get_by_role("dialog")).to_contain_text("Images are not looked into, and no list is complete")
    page.get_by_label("li@example.org").uncheck()
    page.get_by_label("Add a word").fill("acme")
    page.keyboard.press("Enter")
    expect(page.locator(".secret code")).to_have_text(["Acme", KEY, "li@example.org"])
    page.get_by_label("Add a word").fill("zed")
    assert "> REDACTED_WORD_1 REDACTED_WORD_2 REDACTED_KEY_1\n\n### Answer\n\nli@example.org" in downloaded(page)


@pytest.mark.parametrize(("choice", "listed", "kept"), [("Credentials only", 1, "REDACTED_KEY_1"), ("Nothing", 0, KEY)])
def test_the_dialog_can_mask_less(show, choice, listed, kept):
    page = show(LogBuilder("s").exchange("q", f"li@example.org {KEY}"))
    page.locator("#session-head").get_by_role("button", name="Export").click()
    expect(page.locator(".secret")).to_have_count(2)
    page.get_by_label(choice).check()
    expect(page.locator(".secret:visible")).to_have_count(listed)
    assert downloaded(page).endswith(f"li@example.org {kept}\n")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("opener", ["Export", "Files"])
def test_a_patch_with_a_credential_names_its_file_and_can_be_had_anyway(show, opener):
    page = show(writes(LogBuilder("s"), clean="li@example.org\n", keyed=f"{KEY}\n"))
    page.locator("#session-head").get_by_role("button", name=opener).click()
    if opener == "Export":
        page.get_by_label("Patch").check()
    page.get_by_role("link", name="Download").click()
    expect(page.get_by_role("alert").locator("code")).to_have_text(["keyed"])
    patch = downloaded(page, "Download it anyway")
    assert ("+li@example.org\n" in patch, f"+{KEY}\n" in patch) == (True, True)


def test_the_dialogs_defaults_are_the_commands(show):
    page = show(simple_log())
    page.locator("#session-head").get_by_role("button", name="Export").click()
    expect(page.get_by_role("dialog").get_by_label("Tool calls")).not_to_be_checked()
    page.get_by_label("JSON").check()
    assert [len(turn["calls"]) for turn in json.loads(downloaded(page))["turns"]] == [1, 1, 1]


def test_a_redacted_html_export_draws_and_says_what_it_lacks(home, serve, visit, tmp_path):
    leaky_log().write(home)
    for tools in 0, 1:
        page = visit(exported(serve(home), tmp_path, redact=1, reasoning=0, tools=tools))
        expect(page.locator("h1")).to_have_text("试试REDACTED_KEY_1")
        expect(page.locator(".omitted")).to_contain_text("Left out: reasoning" + ("." if tools else ", tool calls."))
        expect(page.locator(".files .file-row")).to_have_text(["REDACTED_EMAIL_1/id.pem+5 −0"])


def test_sessions_show_their_home_and_a_missing_one_is_named(tmp_path, serve, visit):
    homes = [tmp_path / name / ".dsh" for name in ("win", "wsl", "gone")]
    simple_log("a").write(homes[0])
    simple_log("b").write(homes[1])
    page = visit(serve(homes).url + "#/b")
    expect(page.locator(".session .home-name")).to_have_text(["win", "wsl"])
    expect(page.locator("#session-head .home-name")).to_have_text("wsl")
    page.get_by_text("Cannot open gone").click()
    expect(page.locator(".homes code")).to_have_text([str(home) for home in homes])


def test_a_real_renderer_finds_no_html_in_exported_markdown(show):
    leads = ["", "", "", " ", "   ", "    ", "\t", "> ", ">", "- ", "1. ", "2. ", "# "]
    parts = ["", "a", "```", "~~~", "<zz>", "<zz", "`<zz>`", "`", "``", "|", "|-|-|", "---", "[a](", ")", "\\", "$"]
    rng = random.Random(1)

    def line():
        return "".join(rng.choices(leads, k=rng.randint(1, 2)) + rng.choices(parts, k=rng.randint(1, 3)))

    texts = ["\n".join(line() for _ in range(rng.randint(1, 6))) for _ in range(3000)]
    with_html = """async (texts) => {
      const { marked } = await import("marked");
      return texts.filter((text) => marked.parse(text).includes("<zz"));
    }"""
    page = show(simple_log())
    assert len(page.evaluate(with_html, texts)) > 500
    assert page.evaluate(with_html, [*map(reply, texts), *map(quoted, texts)]) == []
