import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, store_image, text_block
from lib.demo.report import bar_chart


def clipboard(page):
    expect(page.get_by_text("Copied").first).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


@pytest.fixture
def answer(show):
    def open_answer(text, **options):
        prose = show(LogBuilder("s", **options).exchange("q", text)).locator(".answer > .prose")
        expect(prose).to_be_visible()
        return prose

    return open_answer


def test_tables_task_lists_and_chinese_bold(answer):
    prose = answer("| a | b |\n|--|--:|\n| `x \\| y` | 2 |\n\n- [x] done\n- [ ] not\n\n**结论：**可以 &amp; ~~no~~")
    expect(prose.locator("td")).to_have_text(["x | y", "2"])
    assert [box.is_checked() for box in prose.get_by_role("checkbox").all()] == [True, False]
    expect(prose.locator("strong")).to_have_text("结论：")
    expect(prose.locator("> p")).to_have_text("结论：可以 & no")


def test_maths_in_all_four_forms_but_never_in_code(answer):
    prose = answer("$a_1$ and \\(b_2*c*d\\)\n$$\nx\n= y\n- z\n$$\n\\[\\frac{1}{2}\\]\n\n`$no$`\n\n```\n$$no$$\n```")
    expect(prose.locator("annotation")).to_have_text(["a_1", "b_2*c*d", "x = y - z", "\\frac{1}{2}"])
    expect(prose.locator(".katex-display")).to_have_count(2)
    assert prose.locator(".mfrac .vlist").first.bounding_box()["height"] > 15


def test_prices_variables_paths_and_html_stay_as_typed(answer):
    lines = [
        "$5 and $10",
        "价格是$5和$10，或者5$和10$",
        "$HOME/$USER and ${A}${B}",
        "C:\\Users\\a\\.dsh\\_x and C:\\Program Files\\.config and \\\\host\\share",
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <b>no</b>",
        "<!-- hidden? -->",
    ]
    prose = answer("\n\n".join(lines))
    expect(prose.locator("p")).to_have_text(lines)
    expect(prose.locator("p > *")).to_have_count(0)


def test_only_harmless_links_are_live_and_a_remote_image_is_a_link(answer):
    prose = answer(
        "[a](javascript:alert(1)) [b](JaVa&#83;cript:x) [c](data:text/html,x) [d](https://example.com/?a&b) ![e](https://example.com/e.png)"
    )
    assert [link.get_attribute("href") for link in prose.locator("a").all()] == [
        "https://example.com/?a&b",
        "https://example.com/e.png",
    ]
    expect(prose.locator("img")).to_have_count(0)


def test_code_is_highlighted_copied_and_folded_beyond_22_lines(answer):
    code = "\n".join(f"Get-Item -Path $p{n}" for n in range(23))
    prose = answer(f"```powershell\n{code}\n```\n\n```py\n" + "pass\n" * 22 + "```")
    long = prose.locator(".block").first
    expect(long.locator(".hljs-built_in").first).to_have_text("Get-Item")
    expect(prose.locator(".block-more")).to_have_text(["Show all 23 lines"])
    folded = long.bounding_box()["height"]
    long.get_by_text("Show all").click()
    assert long.bounding_box()["height"] > folded
    long.get_by_role("button", name="Copy").click()
    assert clipboard(prose.page) == code


@pytest.mark.parametrize("text", ["> " * 20_000 + "deep", "*a " * 60_000 + "deep"], ids=["nested", "dense"])
def test_markdown_that_would_hang_the_parser_is_shown_as_it_is(answer, text):
    assert answer(text).locator(".verbatim").text_content() == text


def test_images_by_attachment_path_and_marker(home, show, tmp_path):
    (tmp_path / "图 1.png").write_bytes(bar_chart((30,)))
    block = store_image(home, bar_chart((60,)), "up.png")
    path, attachment = tmp_path / "图 1.png", block["attachment"]["attachmentId"]
    text = f"![a](图 1.png) ![b]({path}) MEDIA:{path} @image:{path} ![c]({attachment})"
    text += " ![gone](C:\\Users\\a\\.dsh\\图 2.png)"
    file = {"type": "file", "attachment": {"name": "data.csv", "bytes": 33}}
    page = show(LogBuilder("s", cwd=str(tmp_path)).ask([text_block("q"), block, file]).reply(text).end())
    expect(page.locator(".image-gone")).to_have_count(1)
    expect(page.locator(".question .chip")).to_contain_text("data.csv")
    expect(page.locator(".image img")).to_have_count(6)
    for image in page.locator(".image img").all():
        expect(image).to_have_js_property("naturalWidth", 80)
    page.locator(".question .image").click()
    expect(page.locator("dialog img")).to_be_visible()


def test_the_answers_buttons(show):
    page = show(LogBuilder("s").exchange("a question\n" * 80, "**bold**"))
    copied = []
    for name in "Copy question", "Copy answer", "Copy both":
        page.get_by_role("button", name=name).click()
        copied.append(clipboard(page))
    assert copied == ["a question\n" * 80, "**bold**", "a question\n" * 80 + "\n\n---\n\n**bold**"]
    page.get_by_role("button", name="Source").click()
    page.get_by_role("button", name="To the answer", exact=True).click()
    expect(page.get_by_text("**bold**")).to_be_in_viewport()


def test_what_markdown_would_mangle_in_everyday_answers_stays(answer):
    lines = [
        "耗时 3~5 天，费用 10~20 元",
        "[注意]: 不要删除",
        "node_modules\\.bin\\tsc and src\\_utils\\__init__.py",
        "see __init__.py, then $_.Name and $_.Id",
        "$HOME_DIR=$(pwd)",
    ]
    prose = answer(
        "\n\n".join([*lines, "as in \\[1\\], a\\_b", "（见 http://localhost:3000）或 https://example.com/a就行"])
    )
    expect(prose.locator("p")).to_contain_text([*lines, "as in [1], a_b"])
    expect(prose.locator("p > *")).to_have_text(["http://localhost:3000", "https://example.com/a"])


def test_a_cell_keeps_the_pipes_in_its_code_and_maths(answer):
    prose = answer("| a | b |\n|--|--|\n| `x || y` | one<br>two |\n| $|x|$ | z |\n| $5 | 10$ |\n\nafter")
    expect(prose.locator("td")).to_contain_text(["x || y", "onetwo", "∣x∣", "z", "$5", "10$"])
    expect(prose.locator("td br")).to_have_count(1)
    expect(prose.locator("> p")).to_have_text("after")


def test_display_maths_with_blank_lines_labels_or_no_delimiters(answer):
    prose = answer("so\n$$\na = b \\label{x}\n\n+ c\n$$\n\n\\begin{align}\na &= 1 \\\\\nb &= 2\n\\end{align}")
    expect(prose.locator(".katex-display")).to_have_count(2)
