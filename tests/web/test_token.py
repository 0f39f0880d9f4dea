"""The token keeps other accounts out."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import url2pathname

import pytest

from lib.cli.browser import link_for_browser
from lib.web.accounts import is_own_account, owner_in
from lib.web.routes import ROUTES

from ..support import ROOT, run_cli, simple_log

NOBODY = 65534
CLIENT = """
import encodings.idna, http.client, os, sys
port, uid, *token = sys.argv[1:]
if uid != "own":
    os.setuid(int(uid))
connection = http.client.HTTPConnection("127.0.0.1", int(port))
connection.request("GET", "/api/chats", headers={"Authorization": f"Bearer {token[0]}"} if token else {})
print(connection.getresponse().status)
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells whose a socket is")


@pytest.fixture
def viewer(home, serve):
    simple_log().write(home)
    return serve(home)


@contextmanager
def started(home, *flags):
    """The real program. Gives its port and the token that it prints."""
    command = [sys.executable, ROOT / "server.py", *flags, "--port", "0", "--no-open", "--home", home]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127.0.0.1:(\d+)/\?token=(\S+)$", server.stdout.readline()).groups()
        finally:
            server.terminate()


def status_for(port, uid="own", *token):
    return int(subprocess.check_output([sys.executable, "-c", CLIENT, port, str(uid), *token], timeout=60))


def test_without_the_token_only_the_pages_own_files_are_served(viewer):
    statuses = {}
    for route in ROUTES:
        path = re.sub(r"\{\w+\}", "s", route.path).replace("{name…}", "app.js")
        statuses[path] = viewer.request(path, route.method, {"Sec-Fetch-Site": "same-origin"}, with_token=False).status
    assert {path: status for path, status in statuses.items() if status != 401} == {"/": 200, "/static/app.js": 200}


@pytest.mark.parametrize("wrong", ["Bearer wrong", "Bearer ", "Basic right", "Bearer r\xe9ght"])
def test_a_script_sends_it_as_a_bearer_token(viewer, wrong):
    assert viewer.request("/api/chats", headers={"Authorization": "bearer right"}, with_token=False).status == 200
    refused = viewer.request("/api/chats?token=right", headers={"Authorization": wrong})
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_no_cookie_is_set_or_taken(viewer):
    assert viewer.request("/?token=right").headers["Set-Cookie"] is None
    cookie = {"Cookie": f"dsh_viewer_{viewer.port}=right"}
    assert viewer.request("/api/chats", headers=cookie, with_token=False).status == 401


def test_each_start_has_a_new_token_which_only_linux_can_do_without(home):
    with started(home) as (port, token), started(home) as (_, other):
        assert (len(token), status_for(port, "own", token)) == (43, 200)
        assert token != other
        assert status_for(port) == (200 if sys.platform == "linux" else 401)


def test_under_the_flag_everyone_needs_the_token_which_a_variable_can_set(home, monkeypatch):
    monkeypatch.setenv("DSH_VIEWER_TOKEN", "a+b/c")
    with started(home, "--token") as (port, printed):
        assert (printed, status_for(port), status_for(port, "own", "a+b/c")) == ("a%2Bb%2Fc", 401, 200)


def test_a_token_that_no_header_can_hold_is_refused(home, monkeypatch):
    monkeypatch.setenv("DSH_VIEWER_TOKEN", "口令")
    refused = run_cli("--home", home, "--port", 0, "--no-open")
    assert (refused.returncode, "DSH_VIEWER_TOKEN may hold only ASCII" in refused.stderr) == (2, True)


@on_linux
def test_another_account_needs_the_token(home):
    if os.geteuid() != 0:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("only root can act as another account")
    with started(home) as (port, token):
        assert [status_for(port), status_for(port, NOBODY), status_for(port, NOBODY, token)] == [200, 401, 200]


@on_linux
def test_a_client_that_has_closed_its_socket_is_nobodys():
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()) as client:
        accepted, address = listener.accept()
        with accepted:
            assert is_own_account(address, accepted.getsockname())
            client.close()
            assert not is_own_account(address, accepted.getsockname())


@pytest.mark.parametrize(("state", "inode", "owner"), [("01", 7, 1000), ("01", 0, None), ("05", 7, None)])
def test_only_an_established_socket_with_an_inode_has_an_owner(state, inode, owner):
    assert owner_in(f"3: 0100007F:9C40 0100007F:223E {state} 0:0 00:0 0 1000 0 {inode} 1 0 20 4") == owner


@on_linux
@pytest.mark.parametrize(("admits_own_account", "is_wsl"), [(True, False), (True, True), (False, False)])
def test_the_browsers_command_line_never_holds_the_token(home, serve, monkeypatch, admits_own_account, is_wsl):
    monkeypatch.delenv("WSL_DISTRO_NAME", raising=False)
    if is_wsl:
        monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    viewer = serve(home, token="t0ken", admits_own_account=admits_own_account)
    with ExitStack() as stack:
        link = link_for_browser(viewer.server, "#/s", stack)
        if admits_own_account and not is_wsl:
            assert link == f"{viewer.origin}/#/s"
        else:
            page = Path(url2pathname(link.removeprefix("file://")))
            assert ("t0ken" in link, f"{viewer.url}#/s" in page.read_text()) == (False, True)
            assert page.parents[1].stat().st_mode & 0o777 == 0o700
