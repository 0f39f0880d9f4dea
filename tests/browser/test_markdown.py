import re

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, store_image, text_block
from lib.demo.report import bar_chart

from .samples import striped_png


def clipboard(page):
    expect(page.get_by_text("Copied").first).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


@pytest.fixture
def answer(draw):
    def open_answer(text, **options):
        prose = draw(lambda log: log.exchange("q", text), **options).locator(".answer .prose")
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
    actions = page.locator(".actions .button")
    expect(actions).to_have_text(["To the answer", "Copy answer", "Its turn", ""])
    actions.nth(1).click()
    copied = [clipboard(page)]
    actions.last.click()
    for name in "Copy question", "Copy both":
        page.locator(".menu").get_by_role("button", name=name).click()
        copied.append(clipboard(page))
    assert copied == ["**bold**", "a question\n" * 80, "a question\n" * 80 + "\n\n---\n\n**bold**"]
    page.get_by_role("button", name="Source").click()
    expect(page.locator(".menu")).to_have_count(0)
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


def test_asterisks_of_arithmetic_and_file_patterns_stay(answer):
    lines = [
        "The volume is 2*3*4 cm. Match src/*/test/*.py here.",
        "width*height*depth, a*(b+c)*d and m[i]*m[j]*2",
        "x**2 + y**2 and 2**n + 2**m",
        "**/*.py,**/*.js and src/**/test/**/a",
        "匹配*.py、*.js和test_*.ts，体积是2米*3米*4米",
        "COUNT(*) or COUNT(*), and ^a.*b.*$",
    ]
    prose = answer("\n\n".join(lines))
    expect(prose.locator("p")).to_have_text(lines)
    expect(prose.locator("p > *")).to_have_count(0)


def test_emphasis_works_beside_and_around_literal_asterisks(answer):
    lines = [
        "*one* and *2*3 in src/*/a* and *API*s, *yes*/*no*, *so far*(really)",
        "这是*重点*内容，共*3个*文件，API*很慢*",
        "**src/*.py** and **/api/users** and **.env** and **A**pplication, **a**/**b**, 共**3**个",
    ]
    prose = answer("\n\n".join(lines))
    expect(prose.locator("em")).to_have_text(
        ["one", "2*3 in src/*/a", "API", "yes", "no", "so far", "重点", "3个", "很慢"]
    )
    expect(prose.locator("strong")).to_have_text(["src/*.py", "/api/users", ".env", "A", "a", "b", "3"])


def test_a_cell_keeps_the_pipes_in_bracket_maths_and_spaced_maths(answer):
    rows = [
        r"| \(P(A|B)\) | conditional |",
        r"| \(|x|\) | absolute |",
        "| $a | b$ | divides |",
        r"| \(c | d\) | too |",
        "| $ e | f $ | padded |",
        "| $2|x|$ | twice |",
        "| $a | b$ |",
    ]
    prose = answer("| formula | meaning |\n|---|---|\n" + "\n".join(rows))
    expect(prose.locator("annotation")).to_have_text(["P(A|B)", "|x|", "a | b", "c | d", "e | f", "2|x|"])
    expect(prose.locator("td:last-child")).to_have_text(
        ["conditional", "absolute", "divides", "too", "padded", "twice", "b$"]
    )


def test_maths_in_brackets_with_spaces_before_a_suffix_or_with_chinese(answer):
    prose = answer(r"$(n - 1)$ steps, $ O(n) $ or $ O(n log n) $, the $n$th, 5 $\mu$m, 概率$P(正面)$是一半")
    expect(prose.locator("annotation")).to_have_text(["(n - 1)", "O(n)", "O(n log n)", "n", "\\mu", "P(正面)"])


def test_prices_and_shell_text_that_resemble_those_stay_prose(answer):
    lines = [
        "$(git rev-parse HEAD)$(date) and $(ls -l)$",
        "5 $ or 10 $ each",
        "from $ 5 - $ 10",
        "$ ls $ pwd",
        "echo $a$b $first$th",
        "$5(含税)和10$",
        "$5k-$10k, or $5/m/$",
        "$A(甲)和$B(乙)",
    ]
    prose = answer("\n\n".join(lines))
    expect(prose.locator("p")).to_have_text(lines)
    expect(prose.locator("p > *")).to_have_count(0)


def test_a_bare_link_keeps_its_chinese_path_but_not_the_prose_after_it(answer):
    links_and_prose = [
        ("https://example.com/wiki/C语言", ""),
        ("https://example.com/wiki/C语言", "，很有用"),
        ("https://example.com/wiki/C语言", "了解更多"),
        ("https://example.com/wiki/水星_(行星)", "。"),
        ("https://example.com/docs/v2说明.md", " 里"),
        ("https://example.com/文档/第1章", "”"),
        ("https://example.com/s?wd=Go教程", ""),
        ("https://example.com/me/tool", "仓库里有"),
        ("https://example.com/a", ",然后重启"),
        ("https://example.com", "上有"),
        ("http://localhost:3000/", "即可"),
    ]
    prose = answer("\n\n".join(f"见{link}{after}" for link, after in links_and_prose))
    expect(prose.locator("a")).to_have_text([link for link, _ in links_and_prose])
    assert prose.locator("a").first.get_attribute("href") == "https://example.com/wiki/C语言"


def test_a_missing_image_shows_its_path(answer):
    prose = answer("![The chart](out/销售%20图.png) ![](C:\\shots\\a.png)")
    expect(prose.locator(".image-gone")).to_have_text(
        ["Image not available: The chart out/销售 图.png", "Image not available: C:\\shots\\a.png"]
    )


@pytest.mark.parametrize("width", [1440, 390])
def test_a_tall_image_can_be_read_at_its_actual_size(home, show, width):
    block = store_image(home, striped_png(1280, 6000), "page.png")
    page = show(LogBuilder("s").ask([text_block("q"), block]).reply("a").end(), width=width)
    page.locator(".image:has(img.tall)").click()  # before it has loaded, there is nothing to enlarge
    enlarged = page.locator("dialog img.tall")
    expect(enlarged).to_be_visible()
    if width < 1280:
        assert 280 < enlarged.bounding_box()["width"] < width
        enlarged.click(position={"x": 100, "y": 100})
    size = enlarged.bounding_box()
    assert 1250 < size["width"] <= 1280  # a scroll bar may take a little
    assert size["height"] > 5800
    page.keyboard.press("End")
    page.wait_for_function("() => document.querySelector('.dialog-body').scrollTop > 5000")
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport()


@pytest.mark.parametrize(
    "text",
    [
        "so\n$$\na\n=\nb\n-\nc\n$$\nthen",
        "so\n\\[\na\n=\nb\n-\nc\n\\]\nthen",
        "so\n\\[\na =\n\nb - c\n\\]\nthen",
        "so \\[ a =\n\nb - c \\] then",
        "so $$\na\n=\nb\n- c\n$$ then",
        "so\n$$\na\n=\nb\n-\nc\n$$ then",
        "- so\n  $$\n  a\n  =\n  b\n  -\n  c\n  $$\n  then",
        "1. so $$\n   a\n   =\n   b\n   - c\n   $$ then",
        "> so\n> $$\n> a\n> =\n> b\n> -\n> c\n> $$\n> then",
    ],
)
def test_no_line_of_a_formula_is_taken_for_markdown(answer, text):
    prose = answer(f"Title\n===\n\n{text}\n\n- item")
    expect(prose.locator(".katex-display annotation")).to_have_text(["a = b - c"])
    expect(prose.locator("h1, h2")).to_have_text(["Title"])
    expect(prose).to_contain_text(re.compile(r"^Title\s*so.*then\s*item$", re.S))


def test_dollar_signs_in_code_or_far_apart_make_no_formula(answer):
    prose = answer("`$$` is the pid\n- a=1\n- `$$`\n\nor $$\n\nb=2\n\n# and $$")
    expect(prose.locator("li, p, h1")).to_have_text(["$$ is the pid", "a=1", "$$", "or $$", "b=2", "and $$"])


def test_surplus_cells_stay_in_the_last_column(answer):
    prose = answer("| a | b |\n|--|--|\n| 1 | ls | wc | **less** |\n2 | x | y\n| 3 | z | |\n| 4\\\\| v | w |\n\nafter")
    expect(prose.locator("td:last-child")).to_have_text(["ls | wc | less", "x | y", "z", "v | w"])
    expect(prose.locator("> p")).to_have_text("after")


def test_a_name_keeps_its_double_underscores(answer):
    prose = answer("if __name__ is __main__, 用__slots__和 **obj.__dict__** and __two words__")
    expect(prose).to_have_text("if __name__ is __main__, 用__slots__和 obj.__dict__ and two words")
    expect(prose.locator("strong")).to_have_text(["obj.__dict__", "two words"])


def test_a_folded_line_drops_marks_but_not_operators(draw):
    page = draw(lambda log: log.exchange("q", "<think>**So** `n` is 2**8 or 2**9</think>a"))
    expect(page.locator(".thinking .preview")).to_have_text("So n is 2**8 or 2**9")
