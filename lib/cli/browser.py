"""Opening the viewer in the user's browser, without showing its token to other accounts."""

import os
import sys
from contextlib import ExitStack
from html import escape

from ..common.scratch import scratch_folder
from ..web.accounts import can_tell_accounts
from ..web.server import ViewerServer


def link_for_browser(server: ViewerServer, place: str, stack: ExitStack) -> str:
    """What to put on the browser's command line, which every account can read except on Windows.

    A private file that leads on to the address is the last choice: a browser in a snap cannot read it, and on Windows
    an editor may be what opens HTML files.
    """
    if sys.platform == "win32":
        return server.url_with_token + place
    browser_runs_on_windows = "WSL_DISTRO_NAME" in os.environ
    if server.app.admits_own_account and can_tell_accounts() and not browser_runs_on_windows:
        return server.url + place
    page = stack.enter_context(scratch_folder()) / "open.html"
    target = escape(server.url_with_token + place)
    page.write_text(f'<meta http-equiv="refresh" content="0;url={target}">', encoding="utf-8")
    return page.as_uri()
