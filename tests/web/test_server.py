"""What the server refuses, and how."""

import json
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from lib.demo.builder import store_image
from lib.demo.report import bar_chart
from lib.home import images
from lib.index.open_log import OpenLog
from lib.web.routes import ROUTES

from ..support import fingerprint, run_cli, simple_log

PNG = bar_chart((9,))


@pytest.fixture
def viewer(home, serve):
    simple_log().write(home)
    return serve(home)


def error_of(reply):
    return reply.status, json.loads(reply.body)["error"]["code"]


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_every_route_checks_the_host_and_refuses_other_sites(viewer, route):
    target = route.path.replace("…", "")
    for host in "evil.test", "127.0.0.1.evil.test":
        assert error_of(viewer.request(target, route.method, {"Host": host})) == (403, "bad_host")
    for header in {"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "http://localhost:1"}:
        reply = viewer.request(target, route.method, header)
        assert (reply.status, reply.headers["Cross-Origin-Resource-Policy"]) == (
            200 if target == "/" else 403,
            "same-origin",
        )


def test_it_listens_on_loopback_under_a_policy_that_allows_no_other_origin(viewer):
    policy = viewer.request("/", headers={"Host": "localhost:1"}).headers["Content-Security-Policy"]
    assert viewer.server.server_address[0] == "127.0.0.1"
    assert policy.startswith("default-src 'none'; script-src 'self' 'sha256-")


@pytest.mark.parametrize(
    ("target", "status"),
    [
        ("/api/nothing", 404),
        ("/api/chats/nobody/questions", 404),
        ("/api/turn/s/999", 404),
        ("/api/step/s/x", 404),
        ("/api/chats/%ff/questions", 400),
        ("/api/search?q=a&scope=b", 400),
        ("/api/search?q=a&limit=-1", 400),
        ("/api/search?q=" + "a" * 1001, 400),
        ("/api/chats/s/events?after=x", 400),
        ("/api/chats/s/export?format=pdf", 400),
        ("/api/chats/s/repair", 405),
        ("/static/../server.py", 404),
        ("/static/..%2fserver.py", 404),
        ("/file", 400),
        ("/file?path=%00.png", 400),
        ("/attachment?id=../../x", 400),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_a_json_4xx(viewer, target, status):
    assert error_of(viewer.request(target))[0] == status


@pytest.mark.parametrize("line", [b"nonsense", b"BREW / HTTP/1.1", b"GET / HTTP/9.9", b"GET x HTTP/1.1"])
def test_a_bad_request_line_gets_one_too(viewer, line):
    with socket.create_connection(("127.0.0.1", viewer.port)) as connection:
        connection.sendall(line + b"\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 4")
    assert "error" in json.loads(body)


def test_file_serves_only_images_of_bounded_size(viewer, tmp_path, monkeypatch):
    def ask(path):
        return viewer.request("/file?" + urlencode({"path": path}))

    for name in "图 1.PNG", "a.svg", "secret.txt":
        (tmp_path / name).write_bytes(PNG)
    assert (ask(tmp_path / "图 1.PNG").body, ask(tmp_path / "图 1.PNG").headers["Content-Type"]) == (PNG, "image/png")
    assert "sandbox" in ask(tmp_path / "a.svg").headers["Content-Security-Policy"]
    assert [ask(tmp_path / name).status for name in ("secret.txt", "gone.png")] == [403, 404]
    monkeypatch.setattr(images, "MAX_IMAGE_BYTES", 5)
    assert ask(tmp_path / "a.svg").status == 413


@pytest.mark.parametrize(
    "path", ["\\\\host\\a.png", "//host/a.png", "\\\\?\\C:\\a.png", "\\??\\UNC\\h\\a.png", "C:\\con.png", "/dev/a.png"]
)
def test_a_network_or_device_path_is_refused_before_it_is_touched(tmp_path, monkeypatch, path):
    monkeypatch.setattr(images, "_resolve", lambda path: pytest.fail("the file system was asked"))
    with pytest.raises(images.ImageRefusedError, match="never served"):
        images.read_local_image(path, None, tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and pipes")
def test_a_file_is_judged_after_resolving_links(viewer, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "real.png").write_bytes(PNG)
    for link, target in ("a.png", "secret.txt"), ("b.png", "real.png"), ("c.png", "c.png"):
        (tmp_path / link).symlink_to(target)
    os.mkfifo(tmp_path / "d.png")
    assert [viewer.request(f"/file?path={tmp_path}/{name}.png").status for name in "abcd"] == [403, 200, 404, 404]


def test_an_attachment_is_served_by_id_and_a_relative_path_from_the_sessions_folder(home, serve, tmp_path):
    block = store_image(home, PNG, "a.png")
    (tmp_path / "b.png").write_bytes(PNG)
    simple_log(cwd=str(tmp_path)).write(home)
    viewer = serve(home)
    assert viewer.request("/attachment?id=" + block["attachment"]["attachmentId"]).body == PNG
    assert viewer.request("/file?path=b.png&sid=s").body == PNG
    assert viewer.request("/file?path=b.png").status == 404


def test_reading_leaves_the_home_untouched(home, serve):
    simple_log().write(home)
    before = fingerprint(home)
    viewer = serve(home, cache_dir=home / "cache")
    for route in "questions", "workflow", "events", "health", "files":
        viewer.get("chats", "s", route)
    assert viewer.search("answer")["total"] == 3
    assert fingerprint(home) == before


def test_two_requests_parse_a_cold_session_once_and_it_blocks_no_other(home, serve, monkeypatch):
    simple_log("slow").write(home)
    simple_log("quick").write(home)
    release, readings, read = threading.Event(), [], OpenLog._read

    def held(log):
        if "slow" in log.path.split(os.sep):
            readings.append(log)
            release.wait(60)
        read(log)

    monkeypatch.setattr(OpenLog, "_read", held)
    viewer = serve(home)
    monkeypatch.setattr(viewer.home.library, "read_in_background", lambda: None)
    with ThreadPoolExecutor() as threads, socket.create_connection(("127.0.0.1", viewer.port)) as stalled:
        stalled.sendall(b"GET /api/cha")
        waiting = [threads.submit(viewer.get, "chats", "slow", "questions") for _ in range(2)]
        assert len(viewer.get("chats", "quick", "questions")["questions"]) == 3
        assert viewer.get("changes", sid="slow")["session"]
        release.set()
        assert [len(reply.result()["questions"]) for reply in waiting] == [3, 3]
    assert len(readings) == 1


def test_a_busy_port_gets_a_clear_message(viewer, home):
    second = run_cli("--home", home, "--no-open", "--port", viewer.port)
    assert (second.returncode, second.stdout) == (1, "")
    assert f"Port {viewer.port} is already in use" in second.stderr
