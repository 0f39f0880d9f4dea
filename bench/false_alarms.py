"""Runs the rules for credentials over source code, as if a tool had printed it, and lists what they find.

python -m bench.false_alarms [FOLDER ...]      by default this repository and Python's standard library, without tests
"""

import argparse
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path

from lib.redact import Redactor

ROOT = Path(__file__).resolve().parents[1]
_LEFT_OUT = {"test", "tests", "idle_test", "site-packages", "node_modules", "__pycache__"}
_SUFFIXES = {".py", ".js", ".ts", ".md", ".txt", ".toml", ".json", ".css", ".html", ".sh", ".bat", ".yml", ".yaml"}


def _sources(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.suffix in _SUFFIXES and path.is_file() and _LEFT_OUT.isdisjoint(parts) and parts[0][0] != ".":
            yield path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT, Path(sysconfig.get_path("stdlib"))])
    for folder in parser.parse_args().folders:
        size, count, start = 0, 0, time.process_time()
        for path in _sources(folder):
            text = path.read_text(encoding="utf-8", errors="replace")
            size += len(text)
            for secret in Redactor(personal=False).survey(text):
                count += 1
                at = text.find(secret.text)
                print(f"{path.relative_to(folder)}: {secret.text[:40]!r} after {text[max(0, at - 40) : at]!r}")
        print(f"{folder}: {count} found in {size / 1e6:.1f} million characters, {time.process_time() - start:.1f} s\n")


if __name__ == "__main__":
    main()
