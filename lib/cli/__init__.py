"""The command line: serve, the default, and the other commands."""

import sys
from importlib.util import find_spec


def main(argv: list[str] | None = None) -> int:
    if sys.version_info >= (3, 14) and not find_spec("_zstd"):
        print("This Python was built without zstd: use another build of Python 3.14 or later.", file=sys.stderr)
        return 2
    if sys.version_info < (3, 14) and not (find_spec("backports") and find_spec("backports.zstd")):
        print(
            "This Python has no zstd: use Python 3.14 or later, or run: python -m pip install backports.zstd",
            file=sys.stderr,
        )
        return 2
    from .program import run

    return run(sys.argv[1:] if argv is None else argv)
