"""What is known to go wrong on Windows. A test runs on every system where it can."""

import ctypes
import hashlib
import io
import json
import mimetypes
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from lib.cli.terminal import prepare_streams
from lib.common.paths import absolute_path, path_identity, relative_path
from lib.common.workers import MAX_WORKERS, Result, Workers
from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home, ImageRefusedError
from lib.health import RepairRefusedError, repair
from lib.home import images
from lib.index.updates import read_for_index
from lib.web.files import static_file

ROOT = Path(__file__).resolve().parents[2]
WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
PATIENCE = 90
SERVER = [sys.executable, str(ROOT / "server.py")]
SERVE_DEMO = ["--demo", "--port", "0", "--no-open"]
PNG = b"\x89PNG\r\n\x1a\n"

on_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")


def address_in(line: str) -> str:
    found = re.search(r"http://[\d.:]+", line)
    assert found, line
    return found[0]


def get(url: str):
    request = Request(url, headers={"Authorization": "Bearer right"})
    return build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)


@contextmanager
def demo_server(tmp_path: Path):
    # Windows ends a process without warning, which leaves the demo's folder behind.
    env = os.environ | {"TMPDIR": str(tmp_path), "DSH_VIEWER_TOKEN": "right"}
    with subprocess.Popen([*SERVER, *SERVE_DEMO], env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield address_in(server.stdout.readline())
        finally:
            server.terminate()


def test_scripts_are_javascript_whatever_mimetypes_says(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("app.js")[0] == "text/plain"
    assert static_file("app.js").media_type == "text/javascript; charset=utf-8"


@pytest.mark.skipif(not WINE, reason="changes the registry, so only under Wine")
def test_scripts_are_javascript_whatever_the_registry_says(tmp_path, monkeypatch):
    import winreg

    # Under Wine, the host's /etc/mime.types would overrule the registry.
    (tmp_path / "sitecustomize.py").write_text("import mimetypes; mimetypes.knownfiles.clear()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with winreg.CreateKey(winreg.HKEY_CLASSES_ROOT, ".js") as key:
        before = None
        with suppress(FileNotFoundError):
            before = winreg.QueryValueEx(key, "Content Type")[0]
        winreg.SetValueEx(key, "Content Type", 0, winreg.REG_SZ, "text/plain")
        try:
            guess = [sys.executable, "-c", "import mimetypes; print(mimetypes.guess_type('app.js')[0])"]
            assert subprocess.check_output(guess, text=True).strip() == "text/plain"
            with demo_server(tmp_path) as address, get(f"{address}/static/app.js") as reply:
                assert reply.headers.get_content_type() == "text/javascript"
        finally:
            if before is None:
                winreg.DeleteValue(key, "Content Type")
            else:
                winreg.SetValueEx(key, "Content Type", 0, winreg.REG_SZ, before)


def test_a_second_server_cannot_take_a_busy_port(tmp_path):
    with demo_server(tmp_path) as address:
        port = address.rpartition(":")[2]
        command = [*SERVER, "--demo", "--no-open", "--port", port]
        second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert (second.returncode, second.stdout) == (1, "")
        assert f"Port {port} is already in use" in second.stderr
        with get(f"{address}/api/chats") as reply:
            assert json.load(reply)["chats"]


@pytest.mark.parametrize("code_page", ["cp437", "cp1252", "gbk"])
def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path, code_page):
    LogBuilder("one", cwd="D:\\项目").exchange("缓存 🚀 한글", "好").write(tmp_path)
    command = [*SERVER, "list", "--no-cache", "--home", tmp_path]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": code_page}, timeout=PATIENCE)
    assert "D:\\项目" in output.decode()
    assert "缓存 🚀 한글" in output.decode()


def test_a_console_gets_question_marks_for_what_its_code_page_lacks(monkeypatch):
    class Console(io.BytesIO):
        def isatty(self) -> bool:
            return True

    console = io.TextIOWrapper(Console(), encoding="cp437")
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(sys, "stderr", console)
    prepare_streams()
    print("café 缓存", end="", flush=True)
    assert console.buffer.getvalue() == "café ??".encode("cp437")


def test_spellings_of_a_windows_folder_are_one_workspace_but_linux_case_matters(tmp_path):
    folders = ["C:\\Work\\App", "c:/work/app/", "C:\\WORK\\app\\", "D:\\Work\\App", "/code/App", "/code/app"]
    for number, folder in enumerate(folders):
        LogBuilder(str(number), cwd=folder).exchange("q", "a").write(tmp_path)
    with Home(tmp_path) as home:
        workspace = {chat.id: chat.workspace for chat in home.chats()}
    assert workspace["0"] == workspace["1"] == workspace["2"]
    assert len(set(workspace.values())) == 4


@pytest.mark.parametrize(
    ("path", "shown"),
    [("c:/work/APP/src/Main.py", "src\\Main.py"), ("C:\\Work\\App2\\a", "C:\\Work\\App2\\a"), ("D:\\a", "D:\\a")],
)
def test_a_file_is_named_from_its_workspace_only_if_it_lies_inside(path, shown):
    assert relative_path(path, "C:\\Work\\App") == shown
    spellings = absolute_path(path, "C:\\Work\\App"), absolute_path(shown.upper(), "c:\\work\\app\\")
    assert len(set(map(path_identity, spellings))) == 1


@on_windows
@pytest.mark.parametrize(
    "spell",
    [str, str.upper, str.lower, lambda path: path.replace("\\", "/"), lambda path: "..\\.dsh\\图 1.png"],
    ids=["as it is", "upper case", "lower case", "slashes", "relative"],
)
def test_an_image_is_found_by_every_spelling_of_its_path(tmp_path, spell):
    image = tmp_path / ".dsh" / "图 1.png"
    image.parent.mkdir()
    image.write_bytes(PNG)
    (tmp_path / "work").mkdir()
    found = images.read_local_image(spell(str(image)), str(tmp_path / "work"), tmp_path)
    assert (found.data, found.media_type) == (PNG, "image/png")


@pytest.fixture
def opened_paths(monkeypatch):
    """Stands in for the disk, so that no share is ever contacted."""
    opened = []
    monkeypatch.setattr(images, "_resolve", lambda path: opened.append(path) or path)
    monkeypatch.setattr(images, "_read", lambda path: PNG)
    return opened


@pytest.mark.parametrize("share", ["\\\\wsl$\\Ubuntu", "\\\\WSL.localhost\\Debian-12"])
@pytest.mark.parametrize("path", ["/home/me/app/plot.png", "plot.png"])
def test_linux_paths_in_a_home_under_wsl_belong_to_its_distribution(opened_paths, share, path):
    assert images.read_local_image(path, "/home/me/app", PureWindowsPath(share, "home/me/.dsh")).data == PNG
    assert list(map(PureWindowsPath, opened_paths)) == [PureWindowsPath(share, "home/me/app/plot.png")]


def test_a_drive_path_in_a_home_under_wsl_stays_on_this_machine():
    root = PureWindowsPath("\\\\wsl$\\Ubuntu\\home\\me\\.dsh")
    assert images.local_path("C:\\a.png", "/home/me", root) == ("", "C:\\a.png")


@pytest.mark.parametrize(
    "path", ["\\\\wsl$\\Other\\a.png", "//nas.invalid/a/a.png", "\\\\?\\C:\\a.png", "C:\\a\\NUL.png", "C:\\com1"]
)
def test_shares_and_devices_that_a_log_names_are_refused_unopened(opened_paths, path):
    with pytest.raises(ImageRefusedError, match="Network and device"):
        images.read_local_image(path, None, PureWindowsPath("\\\\wsl$\\Ubuntu\\home\\me\\.dsh"))
    assert opened_paths == []


def test_spawned_workers_read_logs_as_this_process_does(tmp_path):
    paths = [str(LogBuilder(f"s{n}").exchange(f"问题 {n}", "回答").write(tmp_path / "家 (1)")) for n in range(3)]
    results = {}
    with Workers(read_for_index) as workers:
        workers.start(2)
        for path in paths:
            workers.send(path, os.path.getsize(path))
        while workers.busy:
            results |= {sent.path: [sent.value] for sent in workers.receive() if isinstance(sent, Result)}
    assert results == {path: list(read_for_index(path)) for path in paths}


BUSY_VIEWER = """
import ctypes, os, signal, sys, threading, time
from lib.cli import main
from lib.common import workers
from lib.index import reading

def read_endless_log(path):
    os.write(1, b"working\\n")
    time.sleep(600)

def press_ctrl_c_when_asked():
    while not os.path.exists("press"):
        time.sleep(0.05)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # "ignore" is inherited
        ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
    else:
        os.killpg(0, signal.SIGINT)

if __name__ == "__main__":
    reading.read_for_index, workers._WORTH_A_PROCESS_BYTES = read_endless_log, 0
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c_when_asked, daemon=True).start()
    sys.exit(main())
"""


@pytest.fixture
def busy_viewer(tmp_path):
    """A server whose workers never finish. It has a console, or a session, of its own for Ctrl+C to reach."""
    (tmp_path / "viewer.py").write_text(BUSY_VIEWER)
    apart = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"start_new_session": True}
    with subprocess.Popen(
        [sys.executable, "viewer.py", *SERVE_DEMO],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **apart,
    ) as viewer:
        watchdog = threading.Timer(PATIENCE, viewer.kill)
        watchdog.start()
        try:
            address_in(viewer.stdout.readline())
            for _ in range(min(MAX_WORKERS, os.cpu_count() or 1)):
                assert viewer.stdout.readline() == "working\n"
            yield viewer
        finally:
            watchdog.cancel()
            viewer.kill()


def test_ctrl_c_ends_the_server_and_its_busy_workers(busy_viewer, tmp_path):
    (tmp_path / "press").touch()
    # The workers share these pipes, which therefore end only when all of them have.
    _, errors = busy_viewer.communicate(timeout=PATIENCE)
    assert busy_viewer.returncode == 0
    assert "Traceback" not in errors
    assert not list(tmp_path.glob("dsh-chat-viewer-*"))


def test_busy_workers_do_not_outlive_a_killed_server(busy_viewer):
    busy_viewer.kill()
    output, errors = busy_viewer.communicate(timeout=PATIENCE)
    assert output == ""
    assert "Traceback" not in errors


@contextmanager
def held_by_dsh(log: Path):
    """Takes the semaphore as DSH does, by a name worked out here and not by the code under test."""
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateSemaphoreW.restype = ctypes.c_void_p
    digest = hashlib.sha256(str(log.with_name("session.lock")).lower().encode()).hexdigest()
    semaphore = ctypes.c_void_p(kernel.CreateSemaphoreW(None, 1, 1, f"Local\\dsh-session-lock-{digest}"))
    try:
        assert kernel.WaitForSingleObject(semaphore, 0) == 0
        yield
        kernel.ReleaseSemaphore(semaphore, 1, None)
    finally:
        kernel.CloseHandle(semaphore)


@on_windows
def test_repair_is_refused_while_dsh_holds_its_semaphore(tmp_path):
    log = LogBuilder("damaged").ask("q").reply(tools=[Tool("pwsh", {}, call_id="")]).end().write(tmp_path / "家 Home")
    before = log.read_bytes()
    with held_by_dsh(log):
        for spelling in str(log), log.as_posix().replace("Home", "HOME"):
            with pytest.raises(RepairRefusedError) as refusal:
                repair(spelling)
            assert refusal.value.code == "locked"
    assert (list(log.parent.iterdir()), log.read_bytes()) == ([log], before)
    assert [finding.kind for finding in repair(str(log)).repaired] == ["empty_call_id"]
    with held_by_dsh(log):
        assert log.read_bytes() != before
