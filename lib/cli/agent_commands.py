"""Command lines for DSH's agent, whose shell may have another PATH, and lack DSH_HOME."""

import os
import sys
from argparse import Namespace

from ..common.quoting import agent_line
from ..dsh import Home, default_cache_folder


def line_for_an_agent(home: Home, args: Namespace, *words: str) -> str | None:
    """The line that runs this installation on these homes and this cache. None if a word cannot be quoted."""
    script = os.path.abspath(sys.argv[0])
    program = [sys.executable, script] if script.endswith(".py") else [script]
    homes = [word for row in home.homes() for word in ("--home", row.path)]
    cache = os.path.abspath(os.path.expanduser(args.cache_dir or default_cache_folder()))
    return agent_line([*program, *homes, *(["--no-cache"] if args.no_cache else ["--cache-dir", cache]), *words])
