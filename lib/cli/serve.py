"""The default command, which serves the viewer."""

import errno
import os
import re
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from urllib.parse import quote

from ..dsh import Home
from ..web.app import App
from ..web.server import ViewerServer
from ..web.token import new_token
from .arguments import DEFAULT_PORT, invocation
from .browser import link_for_browser
from .terminal import UsageError, warn

_READ_UNASKED_SECONDS = 1.5
_WINDOWS_PORT_TAKEN = (10013, 10048)


def serve(home: Home, args: Namespace) -> int:
    app = App(home, args.allow_repair, bool(args.demo), invocation(), _token(), admits_own_account=not args.token)
    try:
        server = _listen(app, args)
    except OSError as error:
        cause = (
            "is already in use, perhaps by another viewer" if _is_busy(error) else f"cannot be used ({error.strerror})"
        )
        warn(f"Port {args.port} {cause}. Choose another with --port N, or take a free one with --port 0.")
        return 1
    # A request that needs the interpreter for a moment must not wait 5 ms each time behind a log being read.
    sys.setswitchinterval(0.001)
    with server, ExitStack() as stack, suppress(KeyboardInterrupt):
        print(f"DSH Chat Viewer: {server.url_with_token}", flush=True)
        with suppress(OSError):  # whoever wanted the address may have stopped listening
            _say_what_is_read(home, args.warnings)
        _later(_READ_UNASKED_SECONDS, home.read_in_background)
        if not args.no_open:
            link = link_for_browser(server, _only_session(home) if args.names_files else "", stack)
            _later(0, lambda: webbrowser.open(link))
        server.serve_forever()
    return 0


def _token() -> str:
    token = os.environ.get("DSH_VIEWER_TOKEN", "").strip() or new_token()
    if not re.fullmatch(r"[!-~]+", token):
        raise UsageError("DSH_VIEWER_TOKEN may hold only ASCII letters, digits and punctuation, with no space.")
    return token


def _listen(app: App, args: Namespace) -> ViewerServer:
    try:
        return ViewerServer(app, args.port)
    except OSError as error:
        # Whoever drops a file on run.bat cannot add a flag, and often has a viewer running.
        if _is_busy(error) and args.names_files and args.port == DEFAULT_PORT:
            return ViewerServer(app, 0)
        raise


def _is_busy(error: OSError) -> bool:
    return error.errno == errno.EADDRINUSE or getattr(error, "winerror", None) in _WINDOWS_PORT_TAKEN


def _say_what_is_read(home: Home, warnings: list[str]) -> None:
    for warning in warnings:
        warn(warning)
    if paths := [row.path for row in home.homes() if row.state == "open"]:
        warn(f"Reading {', '.join(paths)}. Ctrl+C stops the viewer.")


def _only_session(home: Home) -> str:
    """The page address of the home's only session, not counting subagents. Empty if it has none or several."""
    chats = home.chats()
    main_chats = [chat for chat in chats if not chat.subagent] or chats
    return f"#/{quote(main_chats[0].id, safe='')}" if len(main_chats) == 1 else ""


def _later(seconds: float, chore: Callable[[], object]) -> None:
    timer = threading.Timer(seconds, chore)
    timer.daemon = True
    timer.start()
