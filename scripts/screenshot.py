"""Takes the READMEs' screenshots from the demo.

python -m scripts.screenshot
"""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from .find_browser import launch

ROOT = Path(__file__).resolve().parents[1]
SHOTS = {
    "screenshot.png": ("en-US", "session-3f9a1c52-limiter"),
    "screenshot.zh.png": ("zh-CN", "session-5d21f8aa-sales"),
}


def main() -> None:
    command = [sys.executable, str(ROOT / "server.py"), "--demo", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            url, browser = server.stdout.readline().split()[-1] if server.stdout else "", launch(playwright)
            for name, (locale, sid) in SHOTS.items():
                page = browser.new_page(viewport={"width": 1440, "height": 960}, locale=locale)
                page.goto(f"{url}#/{sid}")
                page.wait_for_selector(".katex")
                page.wait_for_timeout(2000)
                page.screenshot(path=ROOT / "docs" / name)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
