"""Health, repair and export, from the page."""

import re

import pytest
from playwright.sync_api import expect

from lib.health import repair

from ..faults import mislabelled_log
from ..health.test_salvage import without_frame
from ..support import fingerprint, put, simple_log


def test_a_damaged_log_is_marked_and_the_read_only_panel_gives_the_command(show):
    page = show(mislabelled_log(simple_log()))
    expect(page.locator(".session").get_by_role("img", name="Damage was met while reading")).to_be_visible()
    page.locator(".notice").get_by_role("button", name="Diagnose").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("different ids.*DSH refuses.*repair --home .* s"))
    expect(page.get_by_role("button", name="Repair")).to_have_count(0)


def test_repair_asks_first_and_then_reports(home, serve, visit):
    path = mislabelled_log(simple_log()).write(home)
    damaged = path.read_bytes()
    page = visit(serve(home, allow_repair=True).url + "#/s")
    page.get_by_role("switch", name="Follow").uncheck()
    page.get_by_role("button", name="Health", exact=True).click()
    page.get_by_role("button", name="Repair").dblclick(delay=60)
    expect(page.get_by_role("button", name="Repair now")).to_be_visible()
    assert path.read_bytes() == damaged
    page.get_by_role("button", name="Repair now").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile("1 place repaired.*bak-repair.*repair --undo --home.*Reopen the session in DSH")
    )
    expect(page.locator(".notice")).to_have_count(0)


def test_a_notice_speaks_plainly_and_salvage_shows_its_plan_first(home, serve, visit):
    log = simple_log()
    put(log, home, without_frame(log, "echo 2"))
    before = fingerprint(home)
    page = visit(serve(home, allow_repair=True).url + "#/s/13")
    notice = page.locator(".notice")
    expect(notice).to_contain_text(re.compile("A part of the log is missing.*not on screen; the rest is.*Diagnose"))
    expect(notice).not_to_contain_text(re.compile(r"\d"))
    notice.get_by_text("Details").click()
    expect(notice).to_contain_text("event 14 was due, and 16 came")
    notice.get_by_role("button", name="Diagnose").click()
    page.get_by_role("button", name="Salvage").click()
    expect(page.locator(".lost li")).to_have_text(["2question 2events missing or misnumbered"])
    assert fingerprint(home) == before
    page.get_by_role("button", name="Write the new session").click()
    page.get_by_role("link", name="Open it").click()
    expect(page.locator("#session-head h1")).to_have_text("Salvaged: question 1")


def slow_double_click(page, name):
    """A double click whose second click comes after the dialog has changed."""
    page.get_by_role("button", name=name, exact=True).hover()
    for count in 1, 2:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(300)


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize(
    ("offer", "confirmation", "result"),
    [("Repair", "Repair now", "The log is sound now"), ("Salvage", "Write the new session", "is written")],
)
def test_a_double_click_writes_once_and_leaves_the_result(home, serve, visit, offer, confirmation, result, is_slow):
    log = simple_log()
    put(log, home, without_frame(log, "echo 2") if offer == "Salvage" else b"".join(mislabelled_log(log).chunks()))
    page = visit(serve(home, allow_repair=True).url + "#/s")
    writes = []
    page.on("request", lambda sent: sent.method == "POST" and "dry_run" not in sent.url and writes.append(sent.url))
    for name in "Health", offer, confirmation:
        if is_slow:
            slow_double_click(page, name)
        else:
            page.get_by_role("button", name=name, exact=True).dblclick()
    expect(page.get_by_role("dialog")).to_contain_text(result)
    assert len(writes) == 1
    page.mouse.click(5, 5)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_health_gives_the_undo_command_for_as_long_as_it_would_work(home, serve, visit):
    path = mislabelled_log(simple_log()).write(home)
    repair(str(path))
    page = visit(serve(home).url + "#/s")
    page.get_by_role("button", name="Health", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile("has been repaired.*bak-repair.*repair --undo --home")
    )
    simple_log(questions=4).write(home)
    page.reload()
    page.get_by_role("button", name="Health", exact=True).click()
    expect(page.locator(".log-path")).to_be_visible()
    expect(page.get_by_role("dialog")).not_to_contain_text("--undo")


def test_the_html_export_works_from_disk(demo, visit, tmp_path):
    def exported(sid):
        page = visit(f"{demo.url}#/{sid}")
        page.locator("#session-head").get_by_role("button", name="Export").click()
        for choice in "HTML", "Reasoning", "Tool calls":
            page.get_by_role("dialog").get_by_label(choice).check()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return visit(path.as_uri(), theme="dark")

    page = exported("session-5d21f8aa-sales")
    expect(page.locator(".exchange-head")).to_have_count(2)
    expect(page.locator(".mfrac")).to_be_visible()
    expect(page.locator(".hljs-built_in").first).to_have_text("Import-Csv")
    expect(page.locator(".image img")).to_have_js_property("naturalWidth", 380)
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 26, 30)")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.locator(".card > summary").first.click()
    expect(page.locator(".chosen")).to_contain_text("按地区")
    assert page.evaluate(
        "document.fonts.ready.then(() => [...document.fonts].some((font) => font.status === 'loaded'))"
    )
    assert (tmp_path / "四月销量为什么下滑.html").exists()


def test_quoted_html_stays_text_in_the_export(home, serve, visit, tmp_path):
    text = "</script><script>alert(1)</script><img src=x>"
    simple_log(questions=0).exchange(text, text).title(text).write(home)
    (tmp_path / "a.html").write_bytes(serve(home).ask("chats", "s", "export", format="html").body)
    page = visit((tmp_path / "a.html").as_uri())
    expect(page.locator("h1, .question, .reply")).to_have_text([text] * 3)
