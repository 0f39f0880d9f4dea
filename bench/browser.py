"""How long a click or a key takes to paint, with 3,000 sessions, 2,000 questions, 1,000 calls and 1,000 steps.

python -m bench.browser
"""

import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from lib.demo.builder import LogBuilder, Tool
from scripts.find_browser import launch

from .viewer import Viewer

ROUNDS = 7
_ANSWER = "## Result\n\n" + "Some **prose** with `code` and 中文。" * 20 + "\n\n```python\n" + "x = f(1)\n" * 15 + "```"

# From the input event to the frame after it, and to the frame after the first in which `done` holds.
_STOPWATCH = """done => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const isDone = new Function(`return ${done}`);
  window.lap = new Promise((resolve) => {
    const stop = new AbortController();
    const time = async ({ timeStamp }) => {
      stop.abort();
      await painted();
      const first = performance.now() - timeStamp;
      while (!isDone()) await painted();
      resolve([first, performance.now() - timeStamp]);
    };
    for (const type of ["click", "keydown"]) addEventListener(type, time, { capture: true, signal: stop.signal });
  });
}"""


def write_home(home: Path) -> None:
    for number in range(2998):
        log = LogBuilder(f"s{number}", cwd=f"/code/p{number % 12}", time=1_700_000_000_000 + number)
        log.exchange(f"Small {number}", _ANSWER).title(f"Session {number}").write(home)
    log = LogBuilder("big").title("Big").ask("A thousand calls")
    for number in range(1000):
        log.reply(tools=[Tool("bash", {"command": f"make target{number}"}, "a line of output\n" * 40)])
    log.reply("Done.").end()
    for number in range(1999):
        log.exchange(f"Question {number}", _ANSWER)
    log.write(home)
    log = LogBuilder("talkative").title("Talkative").ask("A thousand calls, each with a thought and a remark")
    for number in range(1000):
        tool = Tool("bash", {"command": f"make target{number}"}, "a line of output\n" * 40, is_error=number == 900)
        log.reply(f"Now for **target {number}**:", "One more. " * 30, [tool])
    log.reply("Done.").end().write(home)


def measure(page: Page, url: str) -> dict[str, list[list[float]]]:
    laps: dict[str, list[list[float]]] = {}

    def lap(name: str, action: Callable[[], None], done: str) -> None:
        page.wait_for_timeout(300)
        page.evaluate(_STOPWATCH, done)
        action()
        laps.setdefault(name, []).append(page.evaluate("lap"))

    def shows(selector: str, text: str = "") -> str:
        return f"document.querySelector({selector!r})?.textContent.includes({text!r})"

    def click(selector: str) -> Callable[[], None]:
        return lambda: page.locator(selector).first.click()

    def press(key: str) -> Callable[[], None]:
        return lambda: page.keyboard.press(key)

    def in_view(selector: str, text: str) -> str:
        is_it = f"each.textContent.includes({text!r}) && each.getBoundingClientRect().top < innerHeight"
        return f"[...document.querySelectorAll({selector!r})].some((each) => {is_it})"

    def read_in_order() -> None:
        page.goto("about:blank")
        page.goto(f"{url}#/big")
        page.wait_for_selector(".calls")
        lap("In order: switch, with 2,000 questions", click(".modes >> text=In order"), shows(".run", "1,000"))
        lap("In order: open a run of 1,000 calls", click(".run"), shows(".card:not(.stand-in)"))
        lap("In order: open one card", click(".card > summary"), shows(".card-body"))
        lap("In order: next of 2,000 questions", press("j"), in_view(".question", "Question 0"))
        lap("In order: click a question", click(".question-row >> nth=7"), in_view(".question", "Question 6"))
        lap("In order: page down", press("PageDown"), "true")
        lap("In order: to the end", press("End"), in_view(".question", "Question 1998"))
        page.goto(f"{url}#/talkative")
        page.wait_for_selector(".card:not(.stand-in)")
        lap("In order: page down among 3,000 items", press("PageDown"), "true")
        lap("In order: next failure, 900 calls on", press("f"), shows(".card[open]", "target900"))
        page.locator(".modes >> text=Answer").click()

    for _ in range(ROUNDS):
        read_in_order()
        page.goto("about:blank")
        page.goto(f"{url}#/big")
        page.wait_for_selector(".calls")
        lap("Open the 1,000 tool calls", click(".calls > summary"), shows(".card"))
        page.wait_for_selector(".card[data-call='1000']", state="attached")
        lap("Open one card", click(".card > summary"), shows(".card-body"))
        page.get_by_label("Filter calls").focus()
        lap("A key in the calls' filter", press("9"), shows(".calls [role=status]", "271 of"))
        page.get_by_label("Filter calls").fill("")
        lap("Unfold all 1,000 cards", click("text=Unfold all"), shows(".card[data-call='5'] .card-body"))
        page.reload()
        page.wait_for_selector(".calls")
        lap("Next of 2,000 questions", press("j"), shows(".question", "Question 0"))
        lap("Click a question", click(".question-row >> nth=4"), shows(".question", "Question 3"))
        lap("Fold a pane", press("Control+Shift+B"), "true")
        page.keyboard.press("Control+Shift+B")
        page.locator(".question-row").first.click()
        lap("Open the workflow", click(".tabs >> text=Workflow"), shows(".step"))
        lap("Open one of 1,000 steps", click(".step > summary"), shows(".request"))
        lap("Click one of 3,000 sessions", click(".session >> nth=3"), shows(".question", "Small"))
        page.get_by_label("Filter sessions").focus()
        lap("A key in the sessions' filter", press("7"), shows(".session", "7"))
    return laps


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_home(Path(scratch))
        with Viewer(Path(scratch)) as viewer:
            while not viewer.get("/api/search", q="x")["complete"]:
                pass
            # The stopwatch compiles its condition, which the page's own policy forbids.
            page = launch(playwright).new_page(viewport={"width": 1440, "height": 900}, locale="en-US", bypass_csp=True)
            laps = measure(page, viewer.url)
    print("| Action | First paint, median (worst) | Result shown, median |\n|---|--:|--:|")
    for name, times in laps.items():
        first, done = zip(*times, strict=True)
        print(f"| {name} | {statistics.median(first):.0f} ({max(first):.0f}) ms | {statistics.median(done):.0f} ms |")


if __name__ == "__main__":
    main()
