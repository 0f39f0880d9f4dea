"""In a Markdown export, HTML stays text and code stays as it is."""

import pytest

from lib.common.markdown.escaping import quoted, reply


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a <img src=x onerror=y> b", "a &lt;img src=x onerror=y> b"),
        ("<script\n\nalert(1)", "&lt;script\n\nalert(1)"),
        ("- <!-- cut", "- &lt;!-- cut"),
        ("\\<b> List<String>", "&lt;b> List&lt;String>"),
        ("$a<b$ and $c>d$", "$a< b$ and $c>d$"),
        ("[a](<my file.md>)", "[a](my%20file.md)"),
        ("` <b>\n\n`", "` &lt;b>\n\n`"),
        ("\\`<b>`", "\\`&lt;b>`"),
        ("a\n    <b>", "a\n    &lt;b>"),
        ("- a\n\n    <b>", "- a\n\n    &lt;b>"),
        ("- ```\n<b>", "- ```\n&lt;b>"),
        ("> ```\n\n<b>", "> ```\n\n&lt;b>"),
        ("| a | b |\n|-|-|\n| `|<b>` |", "| a | b |\n|-|-|\n| `|&lt;b>` |"),
        ("[a](`) <b> `", "[a](`) &lt;b> `"),
        ("````md\n```\n<b>", "````md\n```\n<b>\n````"),
        ("1. ```\n   <b>", "1. ```\n   <b>\n   ```"),
        ("    <b>", "[//]: #\n\n    <b>"),
        ("![a](https://example.org/?q=1)", "! [a](https://example.org/?q=1)"),
        ("![a](//example.org/b) ![c]( //example.org)", "! [a](//example.org/b) ! [c]( //example.org)"),
        ("![a](\\\\host\\b.png) ![c](http&#58;d)", "! [a](\\\\host\\b.png) ! [c]\\(http&#58;d)"),
        ("![a][b]\n\n[b]: https://example.org", "! [a][b]\n\n[b]: https://example.org"),
        ("- a\n\n      ![b](https://example.org)", "- a\n\n      ! [b](https://example.org)"),
        ("[a](javascript:alert(1)) [b]( VBScript:c)", r"[a]\(javascript:alert(1)) [b]\( VBScript:c)"),
        ("[a](JaVa&#83;cript:b) [c](javascript\\:d)", r"[a]\(JaVa&#83;cript:b) [c]\(javascript\:d)"),
        ("[a](<data:text/html,b>)", r"[a]\(&lt;data:text/html,b>)"),
        ("[a]\n\n> [a]:\n> javascript:b", "[a]\n\n> [a]\\:\n> javascript:b"),
        ("[a\\\\](javascript:b)", r"[a\\]\(javascript:b)"),
        ("- a\n\n      [b](<javascript:c>)", "- a\n\n      [b]\\(&lt;javascript:c>)"),
    ],
)
def test_what_a_renderer_would_take_for_html_is_escaped(text, expected):
    assert reply(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "`<b>` and ``a ` <i>`` and [`<a>`](x.md) `<p>`",
        "```html\n<b>\n```\n\n~~~\n<i>\n~~~",
        "1. Do:\n   ```html\n   <b>\n\n   <i>\n   ```\n2. Then\n   - ```\n     <p>\n     ```",
        "![a](out/图 1.png) ![b](C:\\c.png) ![](/d.png) ![e](data:image/png;base64,AA)",
        "`vec![1]` `![f](http://g)` `[a](javascript:b)`",
        "[a](https://example.org/?b&amp;c) [d](C:\\e.py) [f](javascript/g.md) rows[0](key: 1)",
        "Like so:\n\n    <b>",
        "> ```\n> <b>\n> ```",
        "one\x85two\u2028three",
        "| a | b |\n|---|---|\n| `<b>` | `a\\|<i>` |",
        "a < b > c, x<3, <https://example.org/a?b>, <li@example.org>, i<n",
    ],
)
def test_code_comparisons_and_autolinks_stay(text):
    assert reply(text) == text


def test_a_quoted_prompt_is_judged_as_it_stands_in_the_quote():
    assert quoted("<div>\n```\n<b>") == "> &lt;div>\n> ```\n> <b>"


@pytest.mark.parametrize(
    "unit", ["`", "` ", "`a`<b ", "<a", "> ", "- ", "](<", "](", "]: ", "|", "- \n", "$", "\\", " "]
)
def test_text_that_is_built_for_backtracking_is_got_through(unit):
    assert reply(unit * (50_000 // len(unit)) + " <i>\n\n<b>").rstrip("`\n").endswith("b>")
