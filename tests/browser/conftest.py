"""A real browser: the Chromium, Chrome or Edge that this machine has, or a Firefox named by DSH_VIEWER_BROWSER."""

import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from lib.demo import write_demo_home
from scripts.find_browser import launch

from ..support import age, make_recent

expect.set_options(timeout=15_000)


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


@pytest.fixture
def visit(browser, request):
    """Opens a page. A script error, a refused policy or a request to another origin fails the test."""
    contexts, problems = [], []
    is_firefox = browser.browser_type.name == "firefox"
    permissions = [] if is_firefox else ["clipboard-read", "clipboard-write"]

    def open_page(url, width=1440, height=900, locale="en-US", theme="light"):
        viewport = {"width": width, "height": height}
        themed = request.getfixturevalue("dark_firefox") if is_firefox and theme == "dark" else browser
        context = themed.new_context(viewport=viewport, locale=locale, color_scheme=theme, permissions=permissions)
        contexts.append(context)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on(
            "console", lambda m: m.type == "error" and "Failed to load" not in m.text and problems.append(m.text)
        )
        own = (re.split("[?#]", url)[0], "data:", "blob:")
        context.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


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
