"""The real DSH, a mock model, the viewer and a browser, together inside one network namespace."""

import json
import os
import re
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
ESCALATION = {
    "command": "true",
    "description": "Do nothing",
    "sandbox_permissions": "danger-full-access",
    "justification": "It lies outside the workspace.",
}
next_calls = []


def stream_of_call(arguments):
    block = {"type": "tool_use", "id": "call_1", "name": "bash", "input": {}}
    delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    events = [
        {"type": "message_start", "message": {"usage": {"input_tokens": 1}}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 1}},
        {"type": "message_stop"},
    ]
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


class HeldModel(TOOL["Model"]):
    def answer(self, status, content_type, text):
        may_answer.acquire(timeout=120)
        super().answer(status, content_type, stream_of_call(next_calls.pop()) if next_calls else text)


def start_dsh(scratch):
    model = ThreadingHTTPServer(("127.0.0.1", 0), HeldModel)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{model.server_address[1]}"
    (scratch / "project").mkdir()
    plugin = Path(__file__).with_name("approver.mjs").as_uri()
    approver = {"id": "approver", "name": plugin, "config": {"signalFile": str(scratch / "decided")}}
    disabled = [{"id": row, "disabled": True} for row in TOOL["DISABLED_ROWS"]]
    (scratch / "patch.yml").write_text(json.dumps([*disabled, {"insert": [approver]}]))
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


def wait_and_finish(page, session, scratch):
    def listed(state):
        chats = json.loads(run_cli("list", "--state", state, "--json", "--home", scratch / "home").stdout)["chats"]
        return [(chat["id"], chat["waiting_for"] and chat["waiting_for"]["kind"]) for chat in chats]

    next_calls.append(ESCALATION)
    may_answer.release(2)
    turn = threading.Thread(target=session.run, args=("Leave the sandbox",))
    turn.start()
    expect(page.locator(".waiting")).to_contain_text(ESCALATION["justification"])
    expect(page).to_have_title(re.compile(r"^\(1\) "))
    assert listed("waiting") == [("live", "approval")]
    print("waited")
    (scratch / "decided").touch()
    turn.join()
    expect(page.locator(".answer")).to_have_text(TOOL["REPLY"])
    expect(page).to_have_title(re.compile(r"^[^(]"))
    assert listed("finished") == [("live", None)]
    print("finished")


def main(scratch):
    expect.set_options(timeout=60_000)
    home = scratch / "home"
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(locale="en-US")
        page.goto(f"{Viewer(home).url}#/live")
        with start_dsh(scratch) as harness:
            session = harness.start_session("live")
            follow(page, session)
            wait_and_finish(page, session, scratch)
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
