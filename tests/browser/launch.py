import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge", "chrome", "msedge")
_PLACES = (
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)


def launch(playwright):
    """The first browser that is found, headless; None if there is none."""
    candidates = [os.environ.get("DSH_VIEWER_BROWSER", ""), *_NAMES, *map(os.path.expandvars, _PLACES)]
    path = next(filter(None, map(shutil.which, candidates)), None)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return path and playwright.chromium.launch(executable_path=path, args=quiet)
