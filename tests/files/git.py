"""Real `git apply` in scratch folders, and the check that a patch gives the true bytes or says why not."""

import os
import re
import shutil
import subprocess

import pytest

from .patching_disk import BOM

_ENDINGS = {"guessed_endings", "guessed_old_endings"}
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


class Checkout:
    """A folder that lies in a repository, at its top or below."""

    def __init__(self, top, files, prefix=""):
        self.folder, self.prefix = top / prefix, prefix
        self.folder.mkdir(parents=True)
        for part in "objects", "refs":
            (top / ".git" / part).mkdir(parents=True)
        (top / ".git" / "HEAD").write_text("ref: refs/heads/main\n")
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())

    def files(self):
        return files_in(self.folder)

    def apply(self, patch, *flags, autocrlf=False):
        """The names of the files that git refuses. It changes nothing unless there are none."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environment |= {"LC_ALL": "C", "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
        command = ["git", "-c", f"core.autocrlf={autocrlf}", "apply", "--whitespace=nowarn", *flags]
        result = subprocess.run(
            command, input=patch, cwd=self.folder, env=environment, capture_output=True, check=False
        )
        refused = re.findall(r"error: (.*): patch does not apply", result.stderr.decode())
        assert bool(refused) == bool(result.returncode), result.stderr.decode()
        return {name.removeprefix(self.prefix) for name in refused}

    def apply_what_fits(self, patch, *flags):
        refused = self.apply(patch, *flags) if patch else set()
        if refused:
            assert not self.apply(patch, *flags, *(f"--exclude={self.prefix}{name}" for name in refused))
        return refused


def files_in(folder):
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes().decode() for name, path in paths.items() if not name.startswith(".git/")}


def applied(top, files, patch, *flags, prefix=""):
    """The files after a `git apply` that must succeed."""
    checkout = Checkout(top, files, prefix)
    assert not (patch and checkout.apply(patch, *flags))
    return checkout.files()


def _wrong_guesses(old):
    """What a patch may have guessed wrongly of a file that had this text."""
    wrong = {"guessed_last_newline"} if not old.endswith("\n") else set()
    wrong |= _ENDINGS if "\r\n" in old else set()
    return wrong | ({"guessed_bom"} if old.startswith(BOM) else set())


def _respelled(text, shortfalls):
    """A text less what a patch with these shortfalls says that it cannot know."""
    if text is None:
        return "" if "empty_created" in shortfalls else None
    if _ENDINGS & shortfalls:
        text = text.replace("\r\n", "\n")
    return (text.removesuffix("\n") if "guessed_last_newline" in shortfalls else text).removeprefix(BOM)


def check_patch(scratch, before, after, change, patch, prefix, moved_in=()):
    """Check a patch in both directions, and return the names of the files that git refused going forwards.

    The log does not tell the line endings of the files that were `moved_in`.
    """
    shortfalls = {file.name: set(file.shortfalls) for file in change.files}
    left_out = {file.name for file in change.files if not file.in_patch}
    assert all("empty_deleted" in shortfalls[name] for name in left_out)
    names = (before.keys() | after.keys()) - left_out

    forwards = Checkout(scratch / "forwards", before, prefix)
    refused = forwards.apply_what_fits(patch)
    for name in refused:
        wrong = _wrong_guesses(before[name]) & shortfalls[name]
        assert wrong or "guessed_last_newline" in shortfalls[name], name
        if wrong == {"guessed_endings"}:
            assert not forwards.apply(patch, f"--include={prefix}{name}", autocrlf=True)
    result = forwards.files()
    for name in names:
        got, true, old = result.get(name), after.get(name), before.get(name)
        if got == old and (name in refused or "guessed_old_endings" in shortfalls.get(name, ())):
            continue
        if got != true and (old or "").startswith(BOM):  # DSH drops it without a trace
            got = got.removeprefix(BOM)
        if got != true and name in moved_in and _ENDINGS & shortfalls[name]:
            got = got.replace("\n", "\r\n")
        assert got == true, name

    backwards = Checkout(scratch / "backwards", after, prefix)
    kept = backwards.apply_what_fits(patch, "-R")
    assert all({*_ENDINGS, "guessed_last_newline"} & shortfalls[name] for name in kept)
    result = backwards.files()
    for name in names - kept:
        unknown = shortfalls.get(name, set())
        assert _respelled(result.get(name), unknown) == _respelled(before.get(name), unknown), name
    return refused
