"""The default command."""

import errno
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from ..dsh import Home
from ..web.routes import App
from ..web.server import ViewerServer
from .arguments import invocation
from .terminal import clean, warn

_READ_UNASKED_SECONDS = 1.5
_WINDOWS_PORT_TAKEN = (10013, 10048)


def serve(home: Home, args: Namespace) -> int:
    try:
        server = ViewerServer(App(home, args.allow_repair, bool(args.demo), invocation()), args.port)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE or getattr(error, "winerror", None) in _WINDOWS_PORT_TAKEN
        cause = "is already in use, perhaps by another viewer" if busy else f"cannot be used ({error.strerror})"
        warn(f"Port {args.port} {cause}. Choose another with --port N, or take a free one with --port 0.")
        return 1
    # A request that needs the interpreter for a moment must not wait 5 ms each time behind a log being read.
    sys.setswitchinterval(0.001)
    with server, suppress(KeyboardInterrupt):
        print(f"DSH Chat Viewer: {server.url}", flush=True)
        with suppress(OSError):  # whoever wanted the address may have stopped listening
            warn(getattr(args, "warning", f"Reading {clean(str(home.path))}. Ctrl+C stops the viewer."))
        _later(_READ_UNASKED_SECONDS, home.library.read_in_background)
        if not args.no_open:
            _later(0, lambda: webbrowser.open(server.url))
        server.serve_forever()
    return 0


def _later(seconds: float, chore: Callable[[], object]) -> None:
    timer = threading.Timer(seconds, chore)
    timer.daemon = True
    timer.start()
