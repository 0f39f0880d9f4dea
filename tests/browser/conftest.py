"""A real browser: the Chromium, Chrome or Edge that this machine has, or a Firefox named by DSH_VIEWER_BROWSER."""

import os
import re
from contextlib import closing
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from lib.demo import write_demo_home
from lib.demo.builder import LogBuilder
from scripts.find_browser import launch

from ..support import Viewer, age, make_recent
from .reading import go

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(driver):
    try:
        return launch(driver)
    except FileNotFoundError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def dark_firefox(driver):
    return launch(driver, dark=True)


def watched_page(browser, url, problems, width=1440, height=900, locale="en-US", theme="light"):
    """Opens a page. A script error, a refused policy or a request to another origin is added to `problems`."""
    permissions = [] if browser.browser_type.name == "firefox" else ["clipboard-read", "clipboard-write"]
    viewport = {"width": width, "height": height}
    context = browser.new_context(viewport=viewport, locale=locale, color_scheme=theme, permissions=permissions)
    context.on("weberror", lambda error: problems.append(str(error.error)))
    context.on("console", lambda m: m.type == "error" and "Failed to load" not in m.text and problems.append(m.text))
    own = (re.split("[?#]", url)[0], "data:", "blob:")
    context.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
    page = context.new_page()
    page.goto(url)
    return page


@pytest.fixture
def visit(browser, request):
    """Opens a page in a browser that has seen nothing yet. Any of its problems fails the test."""
    pages, problems = [], []

    def open_page(url, **options):
        is_dark_firefox = browser.browser_type.name == "firefox" and options.get("theme") == "dark"
        themed = request.getfixturevalue("dark_firefox") if is_dark_firefox else browser
        pages.append(watched_page(themed, url, problems, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert problems == []


@pytest.fixture(scope="module")
def _shared(browser, tmp_path_factory):
    home, problems = tmp_path_factory.mktemp("shared"), []
    (home / "sessions").mkdir()
    with closing(Viewer(home)) as viewer:
        page = watched_page(browser, viewer.url, problems)
        yield home, page, problems, count()
        page.context.close()


@pytest.fixture
def draw(_shared):
    """Shows a new log in a page, server and home that a module's tests share. For tests that change no setting."""
    home, page, problems, numbers = _shared

    def open_log(build, **options):
        name = f"log-{next(numbers)}"
        age(build(LogBuilder(name, **options)).title(name).write(home))
        go(page, f"#/{name}")
        expect(page.locator("#session-head h1")).to_have_text(name)
        expect(page.locator(".exchange")).to_be_visible()
        return page

    yield open_log
    seen, problems[:] = list(problems), []
    assert seen == []


@pytest.fixture
def show(home, serve, visit):
    """Serves these logs, and opens the first."""

    def open_logs(*logs, at="", live=False, **options):
        for log in logs:
            if live:
                make_recent(log).write(home)
            else:
                age(log.write(home))
        return visit(f"{serve(home).url}#/{logs[0].id}{at}", **options)

    return open_logs


@pytest.fixture
def demo(tmp_path, serve):
    return serve(write_demo_home(tmp_path))
