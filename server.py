"""Starts DSH Chat Viewer. `python server.py --help` lists the commands."""

import gc
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - said before an older Python trips over newer syntax
        sys.exit("DSH Chat Viewer needs Python 3.14 or later (or 3.11 to 3.13 with backports.zstd).")

    gc.disable()  # until all is imported, which makes many objects and no garbage
    from lib.cli import main

    sys.exit(main())
