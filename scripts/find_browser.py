"""Finds and launches an installed Chromium, Chrome or Edge, or the browser that DSH_VIEWER_BROWSER names."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

_NAMES = (
    "chromium-headless-shell",  # several times as fast, since it builds no window for each test
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "chrome",
    "msedge",
)
_PLACES = (
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
_FIREFOX_PREFERENCES: dict[str, str | float | bool] = {
    # No telemetry, updates or network probes.
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    # Firefox has no clipboard permission that a test could grant.
    "dom.events.testing.asyncClipboard": True,
}


def launch(playwright: Playwright, *, dark: bool = False) -> Browser:
    """Launches a headless browser. Raises FileNotFoundError if there is none.

    `dark` is for Firefox, whose colour scheme is set at launch. Chromium takes one for each context.
    """
    candidates = [os.environ.get("DSH_VIEWER_BROWSER", ""), *_NAMES, *map(os.path.expandvars, _PLACES)]
    path = next(filter(None, map(shutil.which, candidates)), None)
    if path is None:
        raise FileNotFoundError("No Chromium, Chrome or Edge was found. DSH_VIEWER_BROWSER can name one.")
    if "firefox" in os.path.basename(path).lower():
        preferences = _FIREFOX_PREFERENCES | {"layout.css.prefers-color-scheme.content-override": 0 if dark else 1}
        # This channel drives a stock Firefox, over WebDriver BiDi.
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=preferences)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return playwright.chromium.launch(executable_path=path, args=quiet)
