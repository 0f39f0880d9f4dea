import base64
import json
from urllib.parse import unquote

import pytest

from lib.demo.builder import LogBuilder, Tool, store_image, text_block
from lib.demo.report import bar_chart
from lib.export.document import safe_name

from ..support import simple_log


def download(viewer, **query):
    reply = viewer.ask("chats", "s", "export", **query)
    assert reply.status == 200
    return reply.body.decode()


def test_markdown_has_the_answers_unchanged_and_the_rest_by_choice(home, serve):
    answer = "**结论：**\n\n```py\nx = 1\n```\n`<b>` $x<y$"
    log = LogBuilder("s").ask("first\n# line").reply("", "a hunch", [Tool("bash", {"command": "ls"}, "````\nticks")])
    log.reply(answer).end().exchange("second", "other").write(home)
    viewer = serve(home)
    lean, full = download(viewer), download(viewer, reasoning=1, tools=1)
    assert answer in lean
    assert "> first\n> # line" in lean
    assert ("a hunch" in lean, "ticks" in lean, "a hunch" in full) == (False, False, True)
    assert "`````text\n````\nticks\n`````" in full
    assert "other" not in download(viewer, seq=2)


def test_a_fence_that_a_cut_off_answer_left_open_is_closed(home, serve):
    LogBuilder("s").ask("q").reply("````md\n```\ncut").end("max-tokens").write(home)
    assert "````md\n```\ncut\n````\n" in download(serve(home))


def test_json_holds_the_apis_data(home, serve):
    simple_log().write(home)
    viewer = serve(home)
    exported = json.loads(download(viewer, format="json"))
    turn = exported["turns"][1]
    assert turn == viewer.get("turn", "s", turn["seq"]) | viewer.get("turn", "s", turn["seq"], "calls")
    assert exported["chat"] == viewer.get("chats")["chats"][0]


def test_html_embeds_attachments_but_local_images_only_on_request(home, serve, tmp_path):
    attached, private = bar_chart((10,)), bar_chart((20,))
    (tmp_path / "私 1.png").write_bytes(private)
    log = LogBuilder("s", cwd=str(tmp_path)).ask([text_block("q"), store_image(home, attached, "a.png")])
    log.reply("![x](私 1.png) </script><!--").end().title("</title><b>").write(home)
    viewer = serve(home)
    for request, expected in (0, [True, False]), (1, [True, True]):
        html = download(viewer, format="html", local_images=request)
        assert [base64.b64encode(image).decode() in html for image in (attached, private)] == expected
        assert (html.count("</script>"), html.count("</title>")) == (3, 1)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("季度/报告: a*b?", "季度 报告 a b"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        (" ... ", "session"),
        ("长" * 200, "长" * 60),
    ],
    ids=["signs", "device", "device with suffix", "nothing", "long"],
)
def test_file_names_are_safe_on_windows(title, name):
    assert safe_name(title) == name


def test_a_title_cannot_add_a_header(home, serve):
    simple_log().title('报告"\r\nX-Evil: 1').write(home)
    reply = serve(home).ask("chats", "s", "export")
    assert reply.headers["X-Evil"] is None
    assert unquote(reply.headers["Content-Disposition"]).endswith("UTF-8''报告 X-Evil 1.md")
