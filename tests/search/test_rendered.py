"""Text is found as the page shows it, and as it was written."""

import random
import unicodedata

import pytest

from lib.common.rendered.markdown import without_marks
from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.marks]


def search(home, text, scope="all"):
    with Home(home) as viewer:
        return viewer.search(text, scope).hits


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("**环比**：与上一期相比", "环比：与上一期相比"),
        ("***both*** and **a *b* c** *x **y** z*", "both and a b c x y z"),
        ("_one_ __and two__ ~~three~~ 3~5 __name__", "one and two three 3~5 __name__"),
        ("set `a*b*c` and ``x`y`` and **`code`**:", "set a*b*c and x`y and code:"),
        ("see [the *docs*](http://x/a_(b)_c) or ![this](x.png) or [that][ref]", "see the docs or this or that"),
        ("<https://a.b/_c_> &amp; \\*star\\*", "https://a.b/_c_ & *star*"),
        ("> 第一\n> 第二\n\n## Title", "第一第二\n\nTitle"),
        ("```\na **b** c\n```\nd **e**", "```\na **b** c\n```\nd e"),
        ("*one\n\ntwo*", "*one\n\ntwo*"),
    ],
)
def test_the_words_of_markdown(markdown, words):
    assert without_marks(markdown) == words


@pytest.mark.parametrize(
    "text", ["2*3*4", "src/*/test/*.py", "snake_case_name", "__init__.py", "a[i][j]", "C:\\_a\\*.txt", "a * b * c"]
)
def test_marks_that_the_page_shows_stay(text):
    assert without_marks(f"{text} **b**") == f"{text} b"


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("这是**关键配置**文件。", "关键配置文件"),
        ("The **retry limit** is five.", '"retry limit is five"'),
        ("Set it in `app.toml` today.", '"in app.toml today"'),
        ("Read [the docs](https://example.com) first.", '"the docs first"'),
        ("- one line\n  goes on", '"line goes"'),
        ("> one line\r\n> goes on", '"line goes"'),
        ("一句话\n没说完", "句话没说"),
        ("这是**关键配置**文件。", "**关键配置**文件"),
        ("Read [the docs](https://example.com) first.", "example.com"),
    ],
)
def test_a_phrase_is_found_across_markdown_and_marked(home, written, typed):
    LogBuilder("s").exchange("q", f"Before.\n\n{written}\n\nAfter.", written).write(home)
    for scope in "a", "reasoning":
        (hit,) = search(home, typed, scope)
        assert marked(hit) == [typed.strip('"')]


@pytest.mark.parametrize("typed", ["ab", "234", '"one  two"', '"first third"'])
def test_what_is_neither_shown_nor_written_is_not_found(home, typed):
    LogBuilder("s").exchange("q", "a_b 2*3*4 one two\n\n**first**\n\nsecond\n\n**third**").write(home)
    assert search(home, typed) == []


@pytest.mark.parametrize(
    ("output", "typed", "snippet"),
    [
        ("\x1b[96msrc/cart.ts\x1b[0m:\x1b[93m12\x1b[0m:\x1b[93m5\x1b[0m", "src/cart.ts:12:5", "src/cart.ts:12:5"),
        ("\x1b[91merror\x1b[0m\x1b[90m TS2322: \x1b[0m", '"error TS2322"', "error TS2322:"),
        ("a\x1b[01;31m\x1b[Kb\x1b[m\x1b[Kc \x1b]8;;http://x\x07d\x1b]8;;\x07\x07", '"abc d"', "abc d"),
        ("10%\x1b[2K\x1b[1Gfetched\x1b[1C12", '"fetched 12"', "10% fetched 12"),
        ("D\0e\0b\0i\0a\0n\0", "debian", "Debian"),
        ('{"city": "\\u5317\\u4eac \\ud83d\\ude00"}', '"北京 😀"', '{"city": "北京 😀"}'),
        ('{"path": "C:\\\\Users\\\\new"}', "c:\\users\\new", '{"path": "C:\\Users\\new"}'),
        ('{"path": "C:\\\\Users\\\\new"}', "c:\\\\users", '{"path": "C:\\\\Users\\\\new"}'),
        ("\x1b[31mred", "[31m", "red"),
    ],
)
def test_output_is_found_across_codes_and_escapes_and_its_snippet_has_no_codes(home, output, typed, snippet):
    LogBuilder("s").ask("q").reply(tools=[Tool("bash", {"command": "make"}, output)]).end().write(home)
    assert [hit.snippet for hit in search(home, typed, "tools")] == [snippet]


def test_a_plan_is_found_as_its_card_renders_it(home):
    LogBuilder("s").ask("q").reply(tools=[Tool("exit_plan_mode", {"plan": "**先**备份"})]).end().write(home)
    assert [marked(hit) for hit in search(home, "先备份", "tools")] == [["先备份"]]


@pytest.mark.parametrize("written", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
@pytest.mark.parametrize("word", ["Résumé", "한글"])
def test_either_normal_form_finds_either(home, written, typed, word):
    text = unicodedata.normalize(written, "Résumé_한글.pdf")
    LogBuilder("s").ask(text).reply(text, text, [Tool("ls", {}, text)]).end().write(home)
    for scope in "q", "a", "reasoning", "tools":
        assert [marked(hit) for hit in search(home, unicodedata.normalize(typed, word), scope)] == [[word]]


def test_every_stretch_of_what_was_written_is_found_and_the_text_comes_back_whole(home, tmp_path):
    rng = random.Random(1)
    pieces = [
        "**",
        "`",
        "[a](b)",
        "\n",
        " ",
        "\x1b[1m",
        "\\u4e2d",
        "\\\\",
        "中",
        "ẞ",
        "İ",
        "e\u0301",
        "Я",
        "Ab",
        "\ud83d",
    ]
    texts = ["".join(rng.choices(pieces, k=12)) + "." for _ in range(40)]
    log = LogBuilder("s")
    for text in texts:
        log.ask(text).reply(text, text, [Tool("x", {}, text)]).end()
    log.write(home)
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        for number, text in enumerate(texts, 1):
            start = rng.randrange(len(text))
            for scope in "q", "a", "reasoning", "tools", "everything":
                assert number in [hit.number for hit in viewer.search(f'"{text[start : start + 9]}"', scope).hits]
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        session = viewer.session("s")
        assert [session.answer(row.seq).answer for row in session.questions()] == texts


@pytest.mark.parametrize(
    ("prompt", "answer", "part", "start"),
    [
        (
            "retry?",
            "A retry. " + "x " * 99 + "The limit. " + "x " * 99 + "So the **retry** limit.",
            "a",
            "retry limit.",
        ),
        ("retry?", "A retry. " + "x " * 99 + "The limit of a retry. " + "x " * 99, "a", "limit of a retry"),
        ("The retry-limit?", "The retry limit.", "q", "retry-limit?"),
    ],
)
def test_the_snippet_is_where_the_words_stand_together(home, prompt, answer, part, start):
    LogBuilder("s").exchange(prompt, answer).write(home)
    (hit,) = search(home, "retry limit")
    assert (hit.part, hit.snippet[hit.marks[0][0] :][: len(start)]) == (part, start)
