"""How the page gets its token, keeps it, and keeps it to itself."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, store_image, text_block
from lib.demo.report import bar_chart

from ..support import simple_log
from .reading import go, hold, moving

TOKEN = "t0ken-of-this-run"


@pytest.fixture
def viewer(home, serve):
    simple_log().write(home)
    return serve(home, token=TOKEN)


def expect_answer(page):
    expect(page.locator(".answer")).to_have_text("answer 1")
    expect(page.locator("#banner")).to_be_empty()


def test_the_token_leaves_the_address_and_serves_reloads_tabs_and_old_bookmarks(viewer, visit):
    page = visit(viewer.url + "#/s")
    expect_answer(page)
    assert "token" not in page.url
    page.reload()
    expect_answer(page)
    for address in f"{viewer.origin}/#/s", f"{viewer.origin}/?token=of-an-earlier-run#/s":
        tab = page.context.new_page()
        tab.goto(address)
        expect_answer(tab)


def test_a_place_chosen_while_the_token_is_checked_is_shown(viewer, browser):
    with browser.new_context() as context:
        page = context.new_page()
        release = hold(page, "**/api/**")
        with page.expect_request("**/api/**"):
            page.goto(viewer.url)
        with moving(page):
            go(page, "#/s")
        release()
        expect_answer(page)


@pytest.mark.parametrize("pasted", [" {token} ", "{url}", "DSH Chat Viewer: {url}#/other"])
def test_a_page_without_it_says_where_it_is_and_takes_it(viewer, visit, pasted):
    page = visit(f"{viewer.origin}/#/s")
    expect(page.locator("#banner")).to_contain_text("in the address on the first line that it printed")
    page.get_by_label("Paste that address").fill("wrong")
    expect(page.locator("#banner")).to_contain_text("That is not this viewer’s token.")
    page.get_by_label("Paste that address").fill(pasted.format(token=TOKEN, url=viewer.url))
    expect_answer(page)
    expect(page.locator(".session")).to_have_count(1)


@pytest.mark.parametrize(("place", "shown"), [("", ".overview"), ("#/s", ".answer"), ("#/s?s.q=answer", ".hit")])
def test_an_open_tab_recovers_when_a_viewer_with_a_new_token_opens_its_own(viewer, visit, place, shown):
    page = visit(viewer.url + place)
    expect(page.locator(shown).first).to_be_visible()
    viewer.server.app.token = "second"
    expect(page.locator("#banner")).to_contain_text("needs its token")
    expect(page.locator(shown).first).to_be_visible()
    page.reload()
    expect(page.locator("#banner")).to_contain_text("needs its token")
    page.context.new_page().goto(viewer.server.url_with_token)
    page.bring_to_front()
    expect(page.locator(shown).first).to_be_visible()
    expect(page.locator("#banner")).to_be_empty()


def test_a_server_on_another_port_gets_nothing_that_lets_it_in(viewer, browser):
    received = []

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(f"{self.path}\n{self.headers}")
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<p>neighbour")

    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as neighbour, browser.new_context() as context:
        threading.Thread(target=neighbour.serve_forever, args=(0.01,), daemon=True).start()
        page = context.new_page()
        page.goto(viewer.url + "#/s")
        expect_answer(page)
        page.evaluate("port => { location.href = `http://127.0.0.1:${port}/` }", neighbour.server_address[1])
        expect(page.get_by_text("neighbour")).to_be_visible()
        assert page.evaluate("[document.cookie, document.referrer, localStorage.length]") == ["", "", 0]
        neighbour.shutdown()
    assert received
    assert [request for request in received if TOKEN in request or "Cookie" in request] == []


def test_images_come_with_the_token(home, show):
    page = show(LogBuilder("s").ask([text_block("q"), store_image(home, bar_chart((10,)), "a.png")]).reply("a").end())
    page.wait_for_function("() => document.querySelector('.image img')?.naturalWidth > 0")
    page.locator(".image").click()
    expect(page.locator(".lightbox img")).to_be_visible()
