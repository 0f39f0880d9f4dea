"""The real DSH, a mock model, the viewer and a browser, together inside one network namespace."""

import json
import re
import sys
import threading
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts.find_browser import launch

from ..support import Viewer, run_cli
from .mock_model import TOOL, Model, next_calls, start_dsh

may_answer = threading.Semaphore(0)
ESCALATION = {
    "command": "true",
    "description": "Do nothing",
    "sandbox_permissions": "danger-full-access",
    "justification": "It lies outside the workspace.",
}


class HeldModel(Model):
    def answer(self, status, content_type, text):
        may_answer.acquire(timeout=120)
        super().answer(status, content_type, text)


def approver(scratch):
    plugin = Path(__file__).with_name("approver.mjs").as_uri()
    return {"id": "approver", "name": plugin, "config": {"signalFile": str(scratch / "decided")}}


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

    next_calls.append(("bash", ESCALATION))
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
        with start_dsh(scratch, HeldModel, [approver(scratch)]) as harness:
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
