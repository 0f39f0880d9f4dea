"""A real browser: the Chromium, Chrome or Edge that this machine has."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from lib.demo import write_demo_home
from scripts.find_browser import launch

from ..support import age

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except FileNotFoundError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a page. A script error, a refused policy or a request to another origin fails the test."""
    contexts, problems = [], []

    def open_page(url, width=1440, height=900, locale="en-US", theme="light"):
        viewport = {"width": width, "height": height}
        context = browser.new_context(
            viewport=viewport, locale=locale, color_scheme=theme, permissions=["clipboard-read", "clipboard-write"]
        )
        contexts.append(context)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on(
            "console", lambda m: m.type == "error" and "Failed to load" not in m.text and problems.append(m.text)
        )
        own = (url.partition("#")[0], "data:")
        context.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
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
            path = log.write(home)
            if not live:
                age(path)
        return visit(f"{serve(home).url}#/{logs[0].id}{at}", **options)

    return open_logs


@pytest.fixture
def demo(tmp_path, serve):
    return serve(write_demo_home(tmp_path))
