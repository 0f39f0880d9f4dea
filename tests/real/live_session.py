"""The real DSH, a mock model, the viewer and a browser, together inside one network namespace."""

import json
import os
import runpy
import sys
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

from deepseek_harness import DeepSeekHarness
from playwright.sync_api import expect, sync_playwright

from scripts.find_browser import launch

from ..support import Viewer, run_cli
from .shared import SHARED

TOOL = runpy.run_path(str(SHARED / "tools" / "dsh_accepts.py"))
may_answer = threading.Semaphore(0)


class HeldModel(TOOL["Model"]):
    def answer(self, status, content_type, text):
        may_answer.acquire(timeout=120)
        super().answer(status, content_type, text)


def start_dsh(scratch):
    model = ThreadingHTTPServer(("127.0.0.1", 0), HeldModel)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{model.server_address[1]}"
    (scratch / "project").mkdir()
    (scratch / "patch.yml").write_text(json.dumps([{"id": row, "disabled": True} for row in TOOL["DISABLED_ROWS"]]))
    search_path = os.environ["PATH"]
    os.environ.clear()
    os.environ.update(PATH=search_path, HOME=str(scratch), DSH_TELEMETRY_DISABLED="1", DSH_TELEMETRY_MODE="DISABLED")
    os.environ.update(DEEPSEEK_SEARCH_BASE_URL=url, DSH_TELEMETRY_OTLP_URL=url)
    places = {
        "dsh_home": str(scratch / "home"),
        "cwd": str(scratch / "project"),
        "patches": (str(scratch / "patch.yml"),),
    }
    return DeepSeekHarness(
        **places, base_url=url, api_key="mock", initialize_timeout_seconds=120, request_timeout_seconds=120
    )


def follow(page, session):
    for number, prompt in enumerate(["第一个问题", "And a second"], 1):
        turn = threading.Thread(target=session.run, args=(prompt,))
        turn.start()
        expect(page.locator(".question")).to_have_text(prompt)
        expect(page.locator(".question-row .badge")).to_have_text(["running"])
        may_answer.release()
        expect(page.locator(".answer")).to_have_text(TOOL["REPLY"])
        expect(page.locator(".question-row .badge")).to_have_count(0)
        expect(page.locator(".question-row")).to_have_count(number)
        turn.join()
    print("followed")


def main(scratch):
    expect.set_options(timeout=60_000)
    home = scratch / "home"
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(locale="en-US")
        page.goto(Viewer(home).url)
        with start_dsh(scratch) as harness:
            follow(page, harness.start_session("live"))
            (log,) = home.glob("sessions/*/live/session.v4.jsonl.zstd")
            with log.open("ab") as file:
                file.write(bytes(64))
            held = run_cli("repair", "live", "--home", home)
            assert (held.returncode, "has this session open" in held.stdout) == (1, True), held
            print("refused")
    assert run_cli("repair", "live", "--home", home).returncode == 0
    print("repaired")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
