"""The list of files, a file's history and versions, and a session's net change."""

import pytest
from playwright.sync_api import expect

from lib.demo.builder import Tool
from lib.demo.disk import Disk

from ..files.patching_disk import PatchingDisk
from ..files.test_apply_patch import BEFORE, all_four
from ..files.test_file_history import log_of
from ..support import age
from .test_legibility import audit

HISTORY = "#//files?path=%2Fcode%2Fapp%2Fa.py"


@pytest.fixture
def viewer(home, serve):
    """Two sessions change a.py, and a command changes it in between. b.py is edited without ever being seen."""
    disk = Disk("/code/app", {"b.py": "x\n"})
    first = log_of(disk.write("a.py", "one\r\ntwo\r\n"), disk.edit("a.py", "two", "2"), disk.edit("b.py", "x", "y"))
    disk.files["a.py"] = "ONE\r\n2\r\n"
    later = [Tool("bash", {"command": "fmt"}), disk.edit("a.py", "2", "II"), disk.write("a.py", "<b>new</b>\n")]
    other = Disk("C:\\项目")
    logs = [first, log_of(*later, sid="t", time=first.time + 1000)]
    for log in [*logs, log_of(other.write("说明.md", "中"), sid="u", cwd=other.folder)]:
        age(log.write(home))
    return serve(home)


def test_the_list_is_reached_from_the_overview_and_filters(viewer, visit):
    page = visit(viewer.url)
    page.get_by_role("link", name="Files", exact=True).click()
    expect(page.locator(".listed-file .path")).to_have_text(["a.py", "b.py", "说明.md"])
    expect(page.locator(".listed-file").first).to_contain_text("4 changes")
    page.get_by_placeholder("Filter files").fill("说")
    expect(page.locator(".listed-file .path")).to_have_text(["说明.md"])
    page.reload()
    expect(page.locator(".listed-file .path")).to_have_text(["说明.md"])
    page.get_by_placeholder("Filter files").fill("nothing")
    expect(page.get_by_text("No such file was changed")).to_be_visible()


def test_a_history_marks_the_gap_and_offers_only_known_versions(viewer, visit):
    page = visit(viewer.url + HISTORY, height=1400)
    versions = page.locator(".version")
    expect(versions.locator("header > a")).to_have_text(["question of s"] + ["question of t"] * 2)
    expect(page.locator(".between.gap")).to_have_count(1)
    expect(versions.nth(1)).to_contain_text("This edit does not fit the text before it.")
    expect(versions.nth(1).get_by_role("button", name="View")).to_have_count(0)
    versions.first.get_by_text("2 changes").click()
    versions.first.get_by_role("link", name="The edit call").click()
    expect(page.locator(".card[open]")).to_contain_text("two")


def test_a_version_is_shown_downloaded_and_compared(viewer, visit):
    page = visit(viewer.url + HISTORY)
    page.locator(".version").first.get_by_role("button", name="View").click()
    dialog = page.get_by_role("dialog")
    with page.expect_download() as download:
        dialog.get_by_role("link", name="Download").click()
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == ("a.py", b"one\r\n2\r\n")
    dialog.get_by_label("Compare with…").select_option("4")
    expect(dialog).to_contain_text("Version 2 → Version 4")
    expect(dialog).to_contain_text("<b>new</b>")


def test_a_changed_file_in_an_answer_leads_to_its_version(viewer, visit):
    page = visit(viewer.url + "#/t")
    page.locator(".answer-file").get_by_role("link", name="History").click()
    expect(page.locator(".version[aria-current]")).to_contain_text("Version 3")
    expect(page.locator(".version[aria-current] > header")).to_be_in_viewport()


def test_both_dialogs_name_what_the_patch_lacks(viewer, visit):
    page = visit(viewer.url + "#/s")
    dialog = page.get_by_role("dialog")
    page.locator("#session-head").get_by_role("button", name="Files").click()
    expect(dialog.locator(".left-out code")).to_have_text(["b.py"])
    with page.expect_download() as download:
        dialog.get_by_role("link", name="Download as a patch").click()
    assert download.value.path().read_bytes().endswith(b"@@ -0,0 +1,2 @@\n+one\r\n+2\r\n")
    page.keyboard.press("Escape")
    page.locator("#session-head").get_by_role("button", name="Export").click()
    dialog.get_by_label("Patch").check()
    expect(dialog.locator(".left-out code")).to_have_text(["b.py"])


def test_a_file_that_nobody_changed_says_so(viewer, visit):
    expect(visit(viewer.url + "#//files?path=%2Fnone").get_by_text("No session has changed this file")).to_be_visible()


@pytest.mark.parametrize(("theme", "locale"), [("light", "en-US"), ("dark", "zh-CN")])
def test_the_pages_are_legible(viewer, visit, theme, locale):
    page = visit(viewer.url + "#//files", theme=theme, locale=locale)
    expect(page.locator(".listed-file")).to_have_count(3)
    audit(page)
    page.locator(".listed-file").first.click()
    expect(page.locator(".between.gap")).to_be_visible()
    audit(page)


def test_a_prompts_changes_are_one_net_diff_with_the_single_edits_folded(home, serve, visit):
    disk = Disk("/code/app", {"a.py": "total = price * count  # 合计金额\nkeep\n"})
    calls = disk.read("a.py"), disk.edit("a.py", "price", "cost"), disk.edit("a.py", "金额", "费用")
    age(log_of(*calls).write(home))
    page = visit(serve(home).url + HISTORY)
    group = page.locator(".version")
    expect(group.locator("> header > strong")).to_have_text("Versions 1–2")
    expect(group.locator("del .changed")).to_have_text(["price", "金额"])
    expect(group.locator("ins .changed")).to_have_text(["cost", "费用"])
    group.get_by_text("2 changes").click()
    expect(group.locator(".single-edit ins .changed")).to_have_text(["cost", "费用"])


@pytest.mark.parametrize(
    ("hunk", "marked"),
    [
        (["-a = one(1)", "+# a comment", "+a = two(1)"], {"0": ["one"], "2": ["two"]}),
        (["-import os", "+print(42)"], {}),
        (["-x = f(1)", " same", "+x = f(2)"], {}),
        (
            ["-x = f(1)", "-x = f(2)", "+x = f(3)", " same", "-y = g(1)", "+y = g(4)"],
            {"0": ["1"], "2": ["3"], "4": ["1"], "5": ["4"]},
        ),
        (["-" + "a " * 9000 + "b", "+c" + " a" * 8999 + " d"], {}),
    ],
    ids=["inserted line", "unlike", "apart", "two changes", "too long"],
)
def test_only_a_line_and_its_like_successor_get_marks(viewer, visit, hunk, marked):
    script = """async (hunk) => {
        const found = (await import("render/changed-words.js")).changedWords(hunk);
        const marked = (all) => all.filter((each) => each.isChanged).map((each) => each.text);
        return Object.fromEntries([...found].map(([at, all]) => [at, marked(all)]));
    }"""
    assert visit(viewer.url).evaluate(script, hunk) == marked


def test_a_dot_file_keeps_its_dot_when_saved(home, serve, visit):
    age(log_of(Disk("/code/app").write(".env", "A=1\n")).write(home))
    page = visit(serve(home).url + HISTORY.replace("a.py", ".env"))
    page.get_by_role("button", name="View the last version").click()
    expect(page.get_by_role("dialog")).to_contain_text("Saved as _.env")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "_.env"


def test_a_move_a_deletion_and_later_commands_are_said(home, serve, visit):
    disk = PatchingDisk("/code/app", BEFORE)
    age(log_of(*all_four(disk), Tool("bash", {"command": "fmt"})).write(home))
    url = serve(home).url
    page = visit(url + HISTORY.replace("a.py", "util.py"))
    expect(page.locator(".version .badge")).to_have_text("deleted")
    page.get_by_role("link", name="Moved to /code/app/src/util.py").click()
    expect(page.locator(".version")).to_contain_text("Moved from /code/app/util.py")

    page = visit(f"{url}#/s")
    page.get_by_role("button", name="Files", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Commands ran after the last known version of a.py")
    expect(page.get_by_role("dialog")).not_to_contain_text("ignore-whitespace")
