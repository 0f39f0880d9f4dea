"""Lets the real DSH work on some files in a scratch folder. Run it only inside a network namespace."""

import sys
from pathlib import Path

LINES = "".join(f"line {number}\n" for number in range(40))
EXISTING = {
    "existing.py": LINES,
    "overwritten.txt": LINES,
    "no-newline.txt": "a\nb\nc",
    "paged.txt": "".join(f"{number} {'y' * 100}\n" for number in range(700)),
    "huge.txt": "".join(f"{number} {'x' * 100}\n" for number in range(1000)),
}


def read(path, **more):
    return "read", {"file_path": path, **more}


def write(path, content):
    return "write", {"file_path": path, "content": content}


def edit(path, old, new, **more):
    return "edit", {"file_path": path, "old_string": old, "new_string": new, **more}


CALLS = [
    read("existing.py"),
    edit("existing.py", "line 1", "第 1 行", replace_all=True),
    edit("existing.py", "line 0\n", ""),
    edit("existing.py", "not there", "x"),
    read("existing.py", offset=5, limit=3),
    edit("existing.py", "line 39\n", "line 39\n$& last"),
    read("overwritten.txt", limit=1),
    write("overwritten.txt", LINES.replace("line 20\n", "twenty\n\n")),
    read("no-newline.txt"),
    edit("no-newline.txt", "c", "c\n"),
    write("文档/季度 报告.txt", "一\r\n二\r\n三"),
    write("文档/季度 报告.txt", "一\r\n二\r\n三"),
    edit("文档/季度 报告.txt", "二\n", "2\n2.5\n"),
    read("文档/季度 报告.txt"),
    write("odd.txt", "\ufeffa\r\nb\nc\r\n\r\n"),
    edit("odd.txt", "b", "B"),
    read("odd.txt"),
    write("long.txt", "x" * 2500 + "\n" + EXISTING["huge.txt"]),
    read("long.txt"),
    edit("long.txt", "999 x", "end x"),
    read("huge.txt"),
    edit("huge.txt", "999 x", "end x"),
    read("paged.txt"),
    read("paged.txt", offset=400),
    edit("paged.txt", "650 y", "far y"),
    write("formatted.txt", "a\n"),
    write("removed.txt", "a\n"),
]

if __name__ == "__main__":
    from .mock_model import next_calls, start_dsh

    scratch = Path(sys.argv[1]).resolve()
    next_calls.extend(CALLS)
    with start_dsh(scratch) as harness:
        session = harness.start_session("files")
        session.run("Work on the files")
        (scratch / "project" / "formatted.txt").write_text("other\n")
        (scratch / "project" / "removed.txt").unlink()
        next_calls.extend([edit("formatted.txt", "a", "c"), read("removed.txt")])
        session.run("Go on")
