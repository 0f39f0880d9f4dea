"""The Chromium, Chrome or Edge that this machine has. Nothing is downloaded."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge", "chrome", "msedge")
_PLACES = (
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)


def launch(playwright: Playwright) -> Browser:
    """Headless. Raises FileNotFoundError if there is no browser."""
    candidates = [os.environ.get("DSH_VIEWER_BROWSER", ""), *_NAMES, *map(os.path.expandvars, _PLACES)]
    path = next(filter(None, map(shutil.which, candidates)), None)
    if path is None:
        raise FileNotFoundError("No Chromium, Chrome or Edge was found. DSH_VIEWER_BROWSER can name one.")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return playwright.chromium.launch(executable_path=path, args=quiet)
