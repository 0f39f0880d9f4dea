"""`--token` keeps other accounts out."""

import re
import subprocess
import sys

import pytest

from lib.web.routes import ROUTES

from .support import ROOT, simple_log


@pytest.fixture
def viewer(home, serve):
    simple_log().write(home)
    return serve(home, token="right")


def test_without_the_token_only_the_pages_own_files_are_served(viewer):
    statuses = {}
    for route in ROUTES:
        path = re.sub(r"\{\w+\}", "s", route.path).replace("{name…}", "app.js")
        statuses[path] = viewer.request(path, route.method, {"Sec-Fetch-Site": "same-origin"}).status
    assert {path: status for path, status in statuses.items() if status != 401} == {"/": 200, "/static/app.js": 200}


@pytest.mark.parametrize("wrong", ["Bearer wrong", "Bearer ", "Basic right", "Bearer r\xe9ght"])
def test_a_script_sends_it_as_a_bearer_token(viewer, wrong):
    assert viewer.request("/api/chats", headers={"Authorization": "bearer right"}).status == 200
    refused = viewer.request("/api/chats?token=right", headers={"Authorization": wrong})
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_the_page_swaps_it_for_a_cookie(viewer):
    assert viewer.request("/?token=wrong").headers["Set-Cookie"] is None
    cookie, *attributes = viewer.request("/?token=right").headers["Set-Cookie"].split("; ")
    assert attributes == ["Path=/", "HttpOnly", "SameSite=Strict"]
    assert viewer.request("/api/chats", headers={"Cookie": f'odd={{"a": 1}}; {cookie}'}).status == 200


def test_each_start_prints_an_address_with_a_new_token(home):
    def first_line():
        command = [sys.executable, ROOT / "server.py", "--token", "--port", "0", "--no-open", "--home", home]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            line = server.stdout.readline()
            server.terminate()
        return line

    assert len({re.search(r"http://127.0.0.1:\d+/\?token=([\w-]{43})$", first_line())[1] for _ in range(2)}) == 2
