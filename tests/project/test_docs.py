"""The manual names every route, flag and finding, and its example runs."""

import argparse
import re

import pytest

from lib.cli.arguments import build_parser
from lib.cli.commands import command_names, load_commands
from lib.cli.findings import WORDS
from lib.web.routes import ROUTES

from ..support import ROOT, simple_log

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_every_route_is_documented(route):
    assert re.search(f"`{route.method} {re.escape(route.path)}[?`]", page("api.md"))


def flags(parser):
    for action in parser._actions:
        yield from set(action.option_strings) - {"-h"}
        for command in action.choices.values() if isinstance(action, argparse._SubParsersAction) else ():
            yield from flags(command)


def test_every_flag_is_documented():
    assert [
        flag
        for flag in flags(build_parser(load_commands(command_names())))
        if not re.search(f"`{flag}[` ]", page("commands.md"))
    ] == []


def test_every_finding_is_documented():
    assert [kind for kind in WORDS if f"`{kind}`" not in page("repair.md")] == []


def test_links_lead_somewhere_and_vendored_libraries_have_their_notice():
    for path in PAGES:
        links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
        assert [link for link in links if not (path.parent / link).exists()] == [], path
    notices = (ROOT / "THIRD_PARTY_NOTICES.md").read_text(encoding="utf-8")
    for folder in ROOT.glob("static/vendor/*/*"):
        assert (folder / "LICENSE").exists()
        assert folder.relative_to(ROOT).as_posix() in notices


def test_the_python_example_runs(home, monkeypatch, capsys):
    simple_log(questions=1).write(home)
    monkeypatch.setenv("DSH_HOME", str(home))
    (example,) = re.findall(r"```python\n(.*?)```", page("api.md"), re.DOTALL)
    exec(example.replace("dsh_chat_viewer", "lib"), {})
    assert capsys.readouterr().out == "question 1 -> answer 1\n   bash echo 1 ok\n"
