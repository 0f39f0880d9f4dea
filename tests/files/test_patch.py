"""A session's net change, and what git makes of its patch."""

import os
import random
import shutil

import pytest

from lib.demo.builder import LogBuilder
from lib.demo.disk import Disk
from lib.dsh import Home
from lib.export import Options, export

from ..support import age, run_cli
from .git import Checkout, applied, needs_git
from .test_file_history import COMMAND, LINES, log_of, opened


def patch_of(viewer, sid="s", seq=None):
    return export(viewer, viewer.session(sid), Options("patch", seq))


def test_the_patch_is_the_net_change_with_paths_from_the_working_folder(home):
    disk = Disk("C:\\项目", {"src/a b.py": "a\nb\nc\n"})
    edits = [disk.read("src/a b.py"), disk.edit("src/a b.py", "a\n", "x\n"), disk.edit("src/a b.py", "x\n", "y\n")]
    file = patch_of(opened(home, log_of(*edits, disk.write("新.txt", "中"), cwd=disk.folder)))
    head = "".join(f"# {warning}\n" for warning in file.warnings)
    assert file.data.decode() == head + (
        "--- a/src/a b.py\t\n+++ b/src/a b.py\t\n@@ -1,2 +1,2 @@\n-a\n+y\n b\n"
        "--- /dev/null\n+++ b/新.txt\n@@ -0,0 +1,1 @@\n"
        "+中\n\\ No newline at end of file\n"
    )
    assert (file.name, len(file.warnings)) == ("question of s.patch", 2)


@needs_git
@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such names")
def test_git_takes_odd_names_empty_files_and_a_guessed_last_line(home, tmp_path):
    before = {"bare": "a\nb\nc\nd", "emptied": "x\n", "same": "x\n"}
    disk = Disk("/code/app", before)
    tools = [
        *map(disk.read, before),
        disk.edit("bare", "a", "A"),
        disk.write("emptied", ""),
        disk.write("empty file", ""),
    ]
    tools += [disk.edit("same", "x", "y"), disk.edit("same", "y", "x"), disk.write('q"\t\\.txt', "\u2028\x0c\r\n-- \n")]
    assert applied(tmp_path / "work", before, patch_of(opened(home, log_of(*tools))).data) == disk.files


@needs_git
def test_a_crlf_file_that_was_only_read_applies_as_the_warning_says(home, tmp_path):
    before = {"[id]/a": LINES.replace("\n", "\r\n")}
    disk = Disk("/code/app", before)
    file = patch_of(opened(home, log_of(disk.read("[id]/a"), disk.edit("[id]/a", "line 9", "nine"))))
    assert "git -c core.autocrlf=true apply --include=PATH" in file.warnings[0]
    checkout = Checkout(tmp_path / "work", before)
    assert checkout.apply(file.data) == {"[id]/a"}
    assert "with ? for each [ or ]" in file.warnings[0]
    assert not checkout.apply(file.data, "--include=?id?/a", autocrlf=True)
    assert checkout.files() == disk.files


def test_subagents_count_for_the_session_and_for_the_question_that_gave_the_task(home):
    disk = Disk("/code/app")
    log = log_of(disk.write("one", "1\n")).ask("delegate")
    child = log_of(disk.edit("one", "1", "2"), sid="child", time=log.time + 5, parentSession="s", origin="subagent")
    log.reply("started").end()
    log.time = child.time
    viewer = opened(home, log.ask("third").reply(tools=[disk.write("three", "3\n")]).end(), child)

    def changed(seq):
        return {file.name: file.diff.hunks for file in viewer.net_change("s", seq).files}

    assert changed(None) == {"one": [["+2"]], "three": [["+3"]]}
    assert [changed(question.seq) for question in viewer.session("s").questions()] == [
        {"one": [["+1"]]},
        {"one": [["-1", "+2"]]},
        {"three": [["+3"]]},
    ]
    assert [edits.sid for edits in viewer.net_change("s").files[0].questions] == ["s", "child"]


def test_no_file_is_dropped_without_a_word(home):
    disk = Disk("/code/app", {"blind": LINES})
    earlier = log_of(disk.write("shared", "a\nb\n"), sid="earlier")
    log = log_of(
        disk.edit("shared", "a", "x"), disk.edit("blind", "line 9", "x"), disk.write("cut", "a\n"), time=earlier.time
    )
    earlier.time = log.time
    earlier.ask("q").reply(tools=[disk.edit("shared", "b", "y")]).end()
    log.time = earlier.time
    disk.files["cut"] = "a\nb\n"
    outside = [Disk("/etc").write("hosts", ""), disk.write(".git/config", "x")]
    log.ask("q").reply(tools=[disk.edit("shared", "x", "z"), disk.edit("cut", "a", "c"), *outside]).end()
    opened(home, earlier, log)
    result = run_cli("export", "s", "--format", "patch", "--home", home, "--no-cache")
    assert [line.split()[-1] for line in result.stdout.splitlines() if line.startswith("+++")] == ["b/shared", "b/cut"]
    assert result.stderr.splitlines() == [
        "Check shared: something else changed it in between, and that is in the patch too.",
        "Left out blind: its text before the first change cannot be rebuilt.",
        "Check cut: its text after the last change cannot be rebuilt; "
        "something else changed it in between, and that is in the patch too.",
        "Left out /etc/hosts: it lies outside the working folder, or git refuses its path.",
        "Left out .git/config: it lies outside the working folder, or git refuses its path.",
    ]


class Story:
    """Random work on one file, with the truth after each logged change."""

    NAME = "文档/季度 报告.txt"

    def __init__(self, seed, with_unlogged):
        self.rng = random.Random(seed)
        self.disk = Disk("/code/app")
        self.truths = []
        self.has_hidden_change = False
        self.log = LogBuilder("s", version=self.rng.choice([0, 3, 4])).ask("q")
        if self.rng.random() < 0.5:
            self.disk.files[self.NAME] = self.text("\n").removesuffix("\n") + "\n"
            self.call(self.disk.read(self.NAME))
        self.before = dict(self.disk.files)
        steps = [self.edit] * 6 + [self.write, self.read, self.read_part] + [self.unlogged] * with_unlogged
        for step in [self.edit if self.before else self.write, *self.rng.choices(steps, k=25), self.read]:
            step()
        self.log.end()

    def line(self):
        return self.rng.choice(["", "}", "}", "重复", f"行 {self.rng.random()}", f"word {self.rng.random()}"])

    def text(self, ending):
        lines = [self.line() for _ in range(self.rng.choice([1, 4, 40]))]
        return ending.join([*lines, f"end {self.rng.random()}"]) + self.rng.choice(["", ending])

    def call(self, tool):
        self.log.reply(tools=[tool])
        if tool.name != "read" and not tool.is_error:
            self.truths.append(self.disk.files[self.NAME])

    def write(self):
        if self.has_hidden_change:
            self.read()  # the log could not show a change that is overwritten unseen
        self.call(self.disk.write(self.NAME, self.text(self.rng.choice(["\n", "\r\n"]))))

    def edit(self):
        text = self.disk.files[self.NAME].replace("\r\n", "\n")
        start = self.rng.randrange(len(text))
        old = self.rng.choice([text[start : start + self.rng.randint(1, 40)], "}", "重复\n"])
        new = self.rng.choice(["改", "a\nb", "c\n", "\n\n"])
        if old != new:
            self.call(self.disk.edit(self.NAME, old, new, everywhere=self.rng.random() < 0.4))

    def read(self):
        self.has_hidden_change = False
        self.call(self.disk.read(self.NAME))

    def read_part(self):
        self.call(self.disk.read(self.NAME, self.rng.randint(1, self.disk.files[self.NAME].count("\n") or 1), 3))

    def unlogged(self):
        lines = self.disk.files[self.NAME].split("\n")
        index = self.rng.randrange(len(lines))
        if self.rng.random() < 0.3 and index < len(lines) - 2:
            del lines[index]
        else:
            lines[index] = f"手改 {self.rng.random()}{lines[index]}"
        self.disk.files[self.NAME] = "\n".join(lines)
        self.has_hidden_change = True
        self.log.reply(tools=[COMMAND])


def without_endings(text):
    return text.replace("\r\n", "\n").removesuffix("\n")


@pytest.mark.parametrize("with_unlogged", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_every_known_version_is_the_true_one_and_git_takes_the_patch(home, tmp_path, seed, with_unlogged):
    story = Story(seed, with_unlogged)
    age(story.log.write(home))
    viewer, path = Home(home), story.disk.path(story.NAME)
    last_known = None
    for version, truth in zip(viewer.file_history(path).versions, story.truths, strict=True):
        assert with_unlogged or (version.known and not version.gap)
        if version.known:
            last_known = viewer.file_version(path, version.number)
            assert without_endings(last_known) == without_endings(truth)
            assert last_known == truth or not version.exact_endings
    (file,) = viewer.net_change("s").files
    assert file.in_patch or with_unlogged
    if file.in_patch and not {"unknown_end", "changed_before"} & set(file.shortfalls) and shutil.which("git"):
        assert applied(tmp_path / "work", story.before, patch_of(viewer).data) == {story.NAME: last_known}
