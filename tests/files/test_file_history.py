"""Which calls change which file, and what is known of its versions."""

import json
import shutil

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.demo.disk import Disk
from lib.dsh import Filters, Home, NotFoundError
from lib.log.logmap import LogMap
from lib.tools.diffs import marked_lines

from ..support import age, open_log, run_cli

LINES = "".join(f"line {number}\n" for number in range(1, 31))
PATH = "/code/app/a.py"
COMMAND = Tool("bash", {"command": "make format"})


@pytest.fixture
def disk():
    return Disk("/code/app")


def log_of(*tools, sid="s", **options):
    log = LogBuilder(sid, **options).ask(f"question of {sid}")
    for tool in tools:
        log.reply(tools=[tool])
    return log.reply("done").end()


def opened(home, *logs):
    for log in logs:
        age(log.write(home))
    return Home(home)


def outline(viewer, path=PATH):
    """A word for each version, after "gap" where there is one before it."""
    history = viewer.file_history(path)
    words = []
    for version in history.versions:
        words += ["gap"] * version.gap
        words.append(version.why_unknown or ("doubted" if version.in_doubt else "known"))
        assert version.known == (version.why_unknown is None)
    return " ".join(words + ["gap"] * history.changed_since)


def by_hand(disk, old, new):
    """An unlogged change, as no call at all."""
    disk.files["a.py"] = disk.files["a.py"].replace(old, new)
    return Tool("glob", {})


def by_command(disk, old, new):
    by_hand(disk, old, new)
    return COMMAND


# Which calls count


@pytest.mark.parametrize(
    ("name", "arguments", "counts"),
    [
        ("mcp__fs__write_file", {"path": "a.py", "content": "x"}, True),
        ("mcp__fs__edit_file", {"path": "a.py", "edits": [{"oldText": "a", "newText": "b"}]}, True),
        ("mcp__fs__edit_file", {"path": "a.py", "edits": [{"oldText": "a", "newText": "b"}], "dryRun": True}, False),
        ("apply_patch", {"patch": "*** Update File: a.py\n-a\n+b"}, True),
        ("applyDiff", {"path": "a.py", "diff": "@@ -1 +1 @@\n-a\n+b"}, True),
        ("str_replace_editor", {"command": "insert", "path": "a.py", "new_str": "x"}, True),
        ("str_replace_editor", {"command": "view", "path": "a.py"}, False),
        ("git_diff", {"path": "a.py", "old": "HEAD~1", "new": "HEAD"}, False),
        ("credit_check", {"file": "a.py", "old": "1", "new": "2"}, False),
        ("preview_edit", {"path": "a.py", "old_string": "a", "new_string": "b"}, False),
        ("mcp__editor__open", {"path": "a.py", "text": "x"}, False),
        ("mcp__github__create_or_update_file", {"owner": "o", "repo": "r", "path": "a.py", "content": "x"}, False),
    ],
)
def test_a_plugins_tool_counts_if_its_name_and_its_arguments_say_so(home, name, arguments, counts):
    viewer = opened(home, log_of(Tool(name, arguments)))
    assert [file.path for file in viewer.files().files] == [PATH] * counts
    assert [file.path for file in viewer.session("s").files()] == ["a.py"] * counts
    assert viewer.session("s").questions()[0].changed_files == counts


def test_failed_unchanged_inherited_and_copied_calls_do_not_count(home, version, disk):
    parent = log_of(disk.write("a.py", "a\n"), disk.write("a.py", "a\n"), disk.edit("a.py", "no", "x"), version=version)
    fork = parent.fork("fork").ask("q").reply(tools=[disk.edit("a.py", "a", "b")]).end()
    viewer = opened(home, parent, fork)
    shutil.copytree(parent.path_in(home).parent, parent.path_in(home).parent.with_name("copy"))
    (file,) = viewer.files().files
    assert (file.path, file.changes, file.sessions, file.name) == (PATH, 2, ["fork", "s"], "a.py")
    assert [(each.number, each.sid, each.known) for each in viewer.file_history(PATH).versions] == [
        (1, "s", True),
        (2, "fork", True),
    ]
    assert [(file.added, file.removed) for file in viewer.session("s").files()] == [(1, 0)]


def test_calls_inside_run_code_count_even_with_no_meta(home, disk):
    def nested(tool):
        data = {"rootCallId": "$call", "subCallId": tool.name, "name": tool.name, "arguments": tool.arguments}
        return "tool/ptc-dispatch", data | {"content": [text_block(tool.output)], "isError": False}

    disk.files["a.py"] = "a\nb\n"
    tools = [disk.read("a.py"), disk.edit("a.py", "b", "c"), disk.write("a.py", "a\nd\n")]
    viewer = opened(home, log_of(Tool("run_code", {"code": "…"}, during=list(map(nested, tools)))))
    versions = viewer.file_history(PATH).versions
    assert [(each.call, each.tool, each.diff.added, each.diff.removed) for each in versions] == [
        (1, "edit", 1, 1),
        (1, "write", 1, 1),
    ]
    assert [viewer.file_version(PATH, name) for name in ("before-1", 1, 2)] == ["a\nb\n", "a\nc\n", "a\nd\n"]


def test_a_path_is_the_logged_one_or_resolved_where_dsh_then_worked(home):
    def write(path, output="ok"):
        return Tool("write", {"file_path": path, "content": "x\n"}, output)

    move = Tool("working_directory", {}, during=[("working-directory/change", {"cwd": "/code/app/web"})])
    through_link = write("link", "<path>/code/app/real</path>\n")
    viewer = opened(home, log_of(write("README.md"), move, write("README.md"), write("../README.md"), through_link))
    assert [(file.path, file.added) for file in viewer.session("s").files()] == [
        ("README.md", 2),
        ("web/README.md", 1),
        ("real", 1),
    ]
    assert [hit.sid for hit in viewer.search(filters=Filters(file="web/readme.md")).hits] == ["s"]


def test_windows_paths_are_one_file_in_any_case_and_posix_paths_are_not(home):
    def write(sid, cwd, path):
        return log_of(Tool("write", {"file_path": path, "content": sid}), sid=sid, cwd=cwd)

    logs = [write("a", "C:\\App", "src/报告.py"), write("b", "c:\\app\\SRC", "报告.PY")]
    viewer = opened(home, *logs, write("c", "/app", "a"), write("d", "/app", "A"))
    assert sorted(file.changes for file in viewer.files().files) == [1, 1, 2]
    assert viewer.file_version("C:/APP/src/报告.py", 2) == "b"
    assert [file.changes for file in viewer.files("SRC/报").files] == [2]
    assert sorted(file.path for file in viewer.files(project="/app").files) == ["/app/A", "/app/a"]


# Versions


def test_changes_come_in_time_order_across_sessions_with_their_question(home, disk):
    first = log_of(disk.write("a.py", LINES), sid="z")
    second = log_of(disk.edit("a.py", "line 2\n", "two\n"), sid="a", time=first.time)
    first.time = second.time
    first.ask("again").reply(tools=[COMMAND, disk.edit("a.py", "line 3", "L3", everywhere=True)]).end()
    viewer = opened(home, first, second)
    versions = viewer.file_history(PATH).versions
    assert [(each.sid, each.question.text, each.call, each.diff.added) for each in versions] == [
        ("z", "question of z", 1, 30),
        ("a", "question of a", 1, 1),
        ("z", "again", 2, 2),
    ]
    assert viewer.file_version(PATH, 3) == disk.files["a.py"]
    assert viewer.file_diff(PATH, 1, 2).hunks == [[" line 1", "-line 2", "+two", " line 3", " line 4", " line 5"]]


def test_versions_are_grouped_by_their_question_with_a_net_diff(home, disk):
    log = log_of(disk.write("a.py", "a\n"), disk.edit("a.py", "a", "b"))
    log.ask("again").reply(tools=[disk.edit("a.py", "b", "c"), disk.edit("a.py", "c", "d")])
    log.reply(tools=[disk.read("a.py"), by_command(disk, "d", "e"), disk.read("a.py"), disk.edit("a.py", "e", "f")])
    groups = opened(home, log.end()).file_history(PATH).groups
    assert [(each.first, each.last, each.diff and each.diff.hunks) for each in groups] == [
        (1, 2, [["+b"]]),
        (3, 4, [["-b", "+d"]]),
        (5, 5, None),
    ]
    lines = run_cli("history", PATH, "--home", home, "--no-cache").stdout.splitlines()
    assert (["again" in line for line in lines[4:6]], lines[6].split()) == (
        [True, False],
        ["3-4", "together", "+1", "-1"],
    )


def start(disk):
    return disk.write("a.py", LINES), disk.edit("a.py", "line 5\n", "five\n")


def edit(disk, number):
    return disk.edit("a.py", f"line {number}\n", f"edited {number}\n")


STORIES = {
    "known doubted gap mismatch no_anchor known": lambda disk: [
        *start(disk),
        by_hand(disk, "line 19", "x"),
        edit(disk, 20),
        edit(disk, 10),
        disk.write("a.py", "new\n"),
    ],
    # A read anchors the text again.
    "known contradicted gap known": lambda disk: [
        *start(disk),
        by_hand(disk, "line 28", "x"),
        disk.read("a.py"),
        edit(disk, 10),
    ],
    # The change hid from the edit after the command, and the one before the command is only doubted.
    "known doubted contradicted gap": lambda disk: [
        *start(disk),
        by_command(disk, "line 28", "x"),
        edit(disk, 10),
        disk.read("a.py"),
    ],
    "known doubted contradicted gap mismatch": lambda disk: [
        *start(disk),
        by_command(disk, "line 28", "x"),
        edit(disk, 10),
        edit(disk, 27),
    ],
    # The edit's own hunk had shown this line, so the change came later.
    "known known gap": lambda disk: [*start(disk), by_hand(disk, "five", "FIVE"), disk.read("a.py")],
    # A read that agrees confirms all before it.
    "known known gap no_anchor": lambda disk: [
        *start(disk),
        disk.read("a.py"),
        by_hand(disk, "line 28", "x"),
        disk.read("a.py", 25, 5),
        edit(disk, 10),
    ],
    "known contradicted gap": lambda disk: [*start(disk), by_hand(disk, "line 28\n", ""), disk.read("a.py", 1, 2)],
    "known doubted gap known": lambda disk: [*start(disk), by_hand(disk, "line 28", "x"), disk.write("a.py", LINES)],
    # The hunk's context is short, so the file ended there.
    "known gap mismatch": lambda disk: [disk.write("a.py", LINES), by_hand(disk, "line 30\n", ""), edit(disk, 28)],
    "known gap known": lambda disk: [disk.write("a.py", "a"), disk.files.clear() or COMMAND, disk.write("a.py", "a")],
    "known other_tool no_anchor": lambda disk: [
        disk.write("a.py", LINES),
        Tool("mcp__fs__write_file", {"path": PATH, "content": LINES}),
        edit(disk, 3),
    ],
}


@pytest.mark.parametrize("expected", STORIES)
def test_what_is_known_around_an_unlogged_change(home, disk, expected):
    viewer = opened(home, log_of(*STORIES[expected](disk)))
    assert outline(viewer) == expected
    for version in viewer.file_history(PATH).versions:
        if version.known:
            assert Home(home).file_version(PATH, version.number)
        else:
            with pytest.raises(NotFoundError, match="is not known"):
                Home(home).file_version(PATH, version.number)


def test_a_partial_or_cut_read_is_no_anchor_but_contradicts_nothing(home, disk):
    def cut_read():
        tool = disk.read("a.py")
        tool.meta["lines"][0]["text"] = "lin... (line truncated to 2000 chars)"
        return tool

    disk.files["a.py"] = LINES
    tools = [disk.read("a.py", 2, 29), cut_read(), edit(disk, 9), disk.read("a.py"), edit(disk, 12), cut_read()]
    assert outline(opened(home, log_of(*tools, edit(disk, 20)))) == "no_anchor known known"


def test_an_overwritten_text_comes_back_from_the_writes_hunks(home, disk):
    disk.files["a.py"] = LINES
    viewer = opened(home, log_of(disk.write("a.py", LINES.replace("line 5\n", "").replace("line 25", "x\ny"))))
    assert viewer.file_version(PATH, "before-1") == LINES


def test_a_hunk_with_two_possible_places_gives_no_earlier_text(home, disk):
    disk.files["a.py"] = "a\n" * 9 + "gone\n" + "a\n" * 9
    assert not opened(home, log_of(disk.write("a.py", "a\n" * 18))).file_history(PATH).versions[0].before_known


def test_line_endings_are_exact_after_a_write_and_lost_after_a_read(home, disk):
    disk.files["b.py"] = "a\r\nb\r\n"
    tools = [disk.write("a.py", "a\r\nb"), disk.read("a.py"), disk.edit("a.py", "a\n", "x\ny\n")]
    viewer = opened(home, log_of(*tools, disk.read("b.py"), disk.edit("b.py", "a", "x")))
    assert [viewer.file_version(*name) for name in ((PATH, 2), ("/code/app/b.py", 1))] == ["x\r\ny\r\nb", "x\nb\n"]
    assert [viewer.file_history(path).versions[-1].exact_endings for path in (PATH, "/code/app/b.py")] == [True, False]


def test_a_later_hunk_tells_that_a_read_file_had_no_last_newline(home, disk):
    disk.files["a.py"] = "a\nb"
    viewer = opened(home, log_of(disk.read("a.py"), disk.edit("a.py", "a", "x"), disk.edit("a.py", "b", "b\n")))
    assert [viewer.file_version(PATH, number) for number in (1, 2)] == ["x\nb", "x\nb\n"]


def test_a_version_reads_only_the_logs_between_two_writes(home, disk, monkeypatch):
    makers = [lambda: disk.write("a.py", "a\n"), lambda: disk.write("a.py", "b\n"), lambda: disk.edit("a.py", "b", "c")]
    logs = [log_of(make(), sid=f"s{n}", time=10**12 + n * 10**6) for n, make in enumerate(makers * 2)]
    viewer = opened(home, *logs)
    viewer.read_all()
    read, lines_at = [], LogMap.lines_at
    monkeypatch.setattr(LogMap, "lines_at", lambda self, at: read.append(self.path) or lines_at(self, at))
    assert (viewer.file_version(PATH, 3), viewer.file_version(PATH, 5)) == ("c\n", "b\n")
    assert sorted(read) == [str(logs[n].path_in(home)) for n in (1, 2, 3, 4)]


def test_a_history_follows_a_log_that_grows_or_is_replaced(home, disk):
    log = log_of(disk.write("a.py", "a\n"))
    viewer = opened(home, log)
    assert outline(viewer) == "known"
    log.ask("more").reply(tools=[disk.edit("a.py", "a", "b")]).write(home)
    assert (outline(viewer), viewer.file_version(PATH, 2)) == ("known known", "b\n")
    log_of(Disk("/code/app").write("a.py", "z\n")).write(home)
    assert (outline(viewer), viewer.file_version(PATH, 1)) == ("known", "z\n")


def test_a_long_file_changed_at_both_ends_has_a_short_diff():
    old = [f"line {number}" for number in range(5000)]
    new = ["first", *old[1:2500], *old[2501:-1], "last"]
    assert [line for line in marked_lines(old, new) if line[0] != " "] == [
        "-line 0",
        "+first",
        "-line 2500",
        "-line 4999",
        "+last",
    ]


# Routes and commands


@pytest.fixture
def story(home, disk):
    disk.files["a.py"] = "old\n"
    log = log_of(
        disk.edit("a.py", "old", "new"), disk.write("a.py", "<b>中\r\n\x1b[2J\ud83d"), disk.write("sub/a.py", "")
    )
    open_log(log, home)


def test_the_routes(home, serve, story):
    viewer = serve(home)
    assert [file["name"] for file in viewer.get("files")["files"]] == ["sub/a.py", "a.py"]
    assert viewer.get("files", q="nothing") == {"files": [], "complete": True}
    history = viewer.get("files", "history", path=PATH)
    assert [(each["number"], each["seq"], each["known"], each["gap"]) for each in history["versions"]] == [
        (1, 2, False, False),
        (2, 2, True, False),
    ]
    reply = viewer.ask("files", "version", path=PATH, number=2)
    assert reply.body == "<b>中\r\n\x1b[2J\ufffd".encode()
    assert reply.getheader("Content-Type") == "text/plain; charset=utf-8"
    assert reply.getheader("Content-Disposition").endswith("''a.py")
    assert viewer.get("files", "diff", path=PATH, old="before-2", new=2)["removed"] == 1
    asked = [{"number": 1}, {"number": 0}, {"number": 3}, {"number": "x"}, {}, {"number": 1, "path": "/etc/passwd"}]
    statuses = [viewer.ask("files", "version", **{"path": PATH} | query).status for query in asked]
    assert statuses == [404, 404, 404, 400, 400, 404]
    assert [viewer.ask("files", "history", **query).status for query in ({}, {"path": "/none"})] == [400, 404]


def test_a_version_of_a_hidden_file_keeps_its_dot(home, serve, disk):
    open_log(log_of(disk.write(".env", "A=1\n")), home)
    reply = serve(home).ask("files", "version", path="/code/app/.env", number=1)
    assert reply.getheader("Content-Disposition").endswith("''.env")


def test_the_commands(home, story):
    def run(*words):
        return run_cli(*words, "--home", home, "--no-cache")

    assert [line.split()[-1] for line in run("files").stdout.splitlines()] == ["/code/app", "sub/a.py", "a.py"]
    assert json.loads(run("files", "sub", "--json").stdout)["files"][0]["path"] == "/code/app/sub/a.py"
    assert [line.split()[5] for line in run("history", PATH).stdout.splitlines()[1:]] == ["unknown", "known"]
    assert len(json.loads(run("history", "sub/a.py", "--json").stdout)["versions"]) == 1
    assert run("history", PATH, "--show", "before-2").stdout == "new\n"
    unknown, ambiguous = run("history", PATH, "--show", 1), run("history", "a.py")
    assert (unknown.returncode, unknown.stdout, "not known" in unknown.stderr) == (1, "", True)
    assert (ambiguous.returncode, "/code/app/sub/a.py" in ambiguous.stderr) == (1, True)
    assert run("history", PATH, "--show", "x").returncode == 2
