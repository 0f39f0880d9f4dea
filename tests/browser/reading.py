"""What the tests of the Conversation tab's two modes share."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from ..support import TOKEN

LONG = "\n\n".join(f"paragraph {number}" for number in range(80))

both_modes = pytest.mark.parametrize("mode", ["Answer", "In order"])


def switch_to(page, mode):
    page.locator(".modes").get_by_role("button", name=mode).click()
    expect(page.locator(".transcript" if mode == "In order" else ".exchange")).to_be_visible()
    expect(page.locator(".question").first).to_be_attached()
    return page


def with_token(address):
    """The address for a browser that has not seen the viewer before."""
    return address.replace("#", f"?token={TOKEN}#", 1)


def go(page, address):
    page.evaluate("address => { location.hash = address }", address)


@contextmanager
def moving(page):
    """Waits after the block until the page has heard of its new address. The address itself changes sooner."""
    page.evaluate("window.hasMoved = false; addEventListener('hashchange', () => { hasMoved = true }, { once: true })")
    yield
    page.wait_for_function("() => hasMoved")


def top_of(locator):
    return round(locator.evaluate("element => element.getBoundingClientRect().top"))


def expect_top(page, selector, text, top):
    """Waits until the element with that text is where it should be."""
    page.wait_for_function(
        """([selector, text, top]) => [...document.querySelectorAll(selector)].some((each) =>
          each.textContent.includes(text) && Math.abs(each.getBoundingClientRect().top - top) < 2)""",
        arg=[selector, text, top],
    )


def chosen(page):
    """The number of the question that the middle pane marks."""
    return page.locator(".question-row[aria-current] .ordinal")


def hold(page, pattern):
    """Holds back the requests that match. Returns the function that lets them, and all later ones, through."""
    held, released = [], []
    page.route(pattern, lambda route: route.continue_() if released else held.append(route))

    def release():
        released.append(True)
        for route in held:
            route.continue_()

    return release


def exported(viewer, folder, **options):
    """The address of the session `s`, exported as HTML."""
    path = folder / "export.html"
    path.write_bytes(viewer.ask("chats", "s", "export", format="html", **options).body)
    return path.as_uri()


def wait_for_polls(page, count):
    for _ in range(count):
        page.wait_for_event("response", lambda response: "/api/changes" in response.url)
