"""run.sh and run.bat: which Python they pick, and that they otherwise stay out of the server's way."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from lib.demo.builder import LogBuilder

ROOT = Path(__file__).resolve().parents[2]
WINDOWS = sys.platform == "win32"
PATIENCE = 90
PIXI_PYTHON = rb"C:\pixi_env\.pixi\envs\default\python.exe"
REPORTING_SERVER = """
import json, os, sys
report = {"python": os.environ.get("STAND_IN"), "arguments": sys.argv[1:], "cwd": os.getcwd(), "pid": os.getpid()}
print(json.dumps(report))
sys.exit(int(os.environ.get("EXIT_STATUS", 0)))
"""
STOP_WHEN_ASKED = """
import _thread, os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def stop_when_asked():
    while not os.path.exists("stop"):
        time.sleep(0.05)
    _thread.interrupt_main()
threading.Thread(target=stop_when_asked, daemon=True).start()
"""

on_windows = pytest.mark.skipif(not WINDOWS, reason="run.bat needs Windows")
on_posix = pytest.mark.skipif(WINDOWS, reason="run.sh needs a POSIX shell")
on_python_without_zstd = pytest.mark.skipif(sys.version_info >= (3, 14), reason="needs Python 3.11 to 3.13")


class Machine:
    """A copy of the launcher, on a PATH that holds only the Pythons that a test puts there."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.bin, self.cwd = folder, folder / "bin", folder / "elsewhere"
        self.project = folder / "查看 器 (1) [副本]"
        for made in self.bin, self.cwd, self.project:
            made.mkdir()
        (self.project / "server.py").write_text(REPORTING_SERVER)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("DSH_", "PYTHON"))}
        self.env |= {"PATH": str(self.bin), "PIXI_STAND_IN": str(self.bin / "pixi.bat")}
        self.launcher = self.project / ("run.bat" if WINDOWS else "run.sh")
        shutil.copy(ROOT / self.launcher.name, self.launcher)
        if WINDOWS:  # a test may neither write to the real place nor be swayed by what lies there
            self.launcher.write_bytes(self.launcher.read_bytes().replace(PIXI_PYTHON, b"%PIXI_STAND_IN%"))
        else:
            for tool in "dirname", "readlink", "rm", "mv":
                (self.bin / tool).symlink_to(shutil.which(tool))

    def use_real_server(self) -> None:
        shutil.copy(ROOT / "server.py", self.project)
        shutil.copytree(ROOT / "lib", self.project / "lib")

    def add_program(self, name: str, *lines: str) -> Path:
        path = self.bin / (f"{name}.bat" if WINDOWS else name)
        path.write_text("\n".join(["@echo off" if WINDOWS else "#!/bin/sh", *lines, ""]))
        path.chmod(0o755)
        return path

    def add_python(self, name: str, minor: int = 14, *, zstd: bool = True) -> Path:
        """This Python, posing as 3.`minor` with the zstd that suits it."""
        disguise = self.bin / f"{name}-modules"
        package = disguise / ("compression" if minor >= 14 else "backports")
        package.mkdir(parents=True)
        (package / "__init__.py").touch()
        (package / "zstd.py").write_text("" if zstd else "raise ImportError")
        (disguise / "sitecustomize.py").write_text(f"import sys; sys.hexversion = 0x03{minor:02X}00F0")
        if not WINDOWS:
            variables = f"STAND_IN={name} PYTHONPATH={shlex.quote(str(disguise))}"
            return self.add_program(name, f'{variables} exec {shlex.quote(sys.executable)} "$@"')
        self.env["REAL_PYTHON"] = sys.executable
        lines = ["setlocal", f"set STAND_IN={name}", f'set "PYTHONPATH=%~dp0{disguise.name}"']
        if name == "py":
            lines += ['if not "%1"=="-3.14" exit /b 103', '"%REAL_PYTHON%" %2 %3 %4 %5 %6']
        else:
            lines += ['"%REAL_PYTHON%" %*']
        return self.add_program(name, *lines, "exit /b %errorlevel%")

    def command(self, *arguments: str) -> str | list[str]:
        if not WINDOWS:
            return [str(self.launcher), *arguments]
        words = " ".join(f'"{word}"' for word in (self.launcher, *arguments))
        return f'"{os.environ["COMSPEC"]}" /d /s /c "{words}"'

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = self.command(*arguments)
        return subprocess.Popen(command, cwd=self.cwd, env=self.env, encoding="utf-8", errors="replace", **pipes)

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        process = self.start(*arguments)
        output = process.communicate(timeout=PATIENCE)
        return subprocess.CompletedProcess(process.args, process.returncode, *output)

    def report(self, *arguments: str) -> dict:
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.fixture
def bare_python(tmp_path):
    """This Python without any of its packages."""
    venv.create(tmp_path / "bare", symlinks=not WINDOWS)
    return tmp_path / "bare" / ("Scripts/python.exe" if WINDOWS else "bin/python")


SEARCH_ORDER = ["chosen", "pixi", "py", "python"] if WINDOWS else ["chosen", "python3.14", "python3", "python"]


@pytest.mark.parametrize("first", SEARCH_ORDER)
def test_the_first_python_in_the_search_order_wins(machine, first):
    pythons = {name: machine.add_python(name) for name in SEARCH_ORDER[SEARCH_ORDER.index(first) :]}
    if "chosen" in pythons:
        machine.env["DSH_VIEWER_PYTHON"] = str(pythons["chosen"])
    assert machine.report()["python"] == first


@pytest.mark.parametrize("flaw", [{"minor": 10}, {"zstd": False}], ids=["too old", "built without zstd"])
def test_an_unfit_python_is_passed_over_and_named_if_the_user_chose_it(machine, flaw):
    unfit = [machine.add_python(name, **flaw) for name in SEARCH_ORDER[:-1]]
    machine.add_python("python", 15)
    machine.env["DSH_VIEWER_PYTHON"] = str(unfit[0])
    result = machine.run()
    assert json.loads(result.stdout)["python"] == "python"
    assert "DSH_VIEWER_PYTHON" in result.stderr
    assert unfit[0].name in result.stderr


@pytest.mark.parametrize("too_old", [False, True], ids=["none at all", "only an old one"])
def test_without_a_python_it_says_what_to_do(machine, too_old):
    if too_old:
        machine.add_python("python", 13 if WINDOWS else 10)
    result = machine.run()
    assert (result.returncode, result.stdout) == (1, "")
    assert all(advice in result.stderr for advice in ("3.14", "python.org", "DSH_VIEWER_PYTHON"))


def test_arguments_and_the_callers_folder_reach_the_server(machine):
    machine.env["DSH_VIEWER_PYTHON"] = str(machine.add_python("chosen"))
    arguments = ["search", "缓存 (a) & b!", "", "--home", "../my home", "x=1;y,z", "*", "a^b", "-o", "tenth"]
    report = machine.report(*arguments)
    assert report["arguments"] == arguments
    assert machine.cwd.samefile(report["cwd"])


@pytest.mark.parametrize("status", [1, 2, 130])
def test_the_exit_status_is_the_servers_and_an_open_pipe_is_not_waited_on(machine, status):
    machine.env["DSH_VIEWER_PYTHON"] = sys.executable
    machine.env["EXIT_STATUS"] = str(status)
    with machine.start() as process:
        assert process.wait(PATIENCE) == status


def test_a_relative_home_is_the_callers(machine):
    machine.use_real_server()
    machine.env["DSH_VIEWER_PYTHON"] = sys.executable
    LogBuilder("mine").exchange("问", "答").write(machine.cwd / "我的 home")
    listing = machine.report("list", "--json", "--no-cache", "--home", "我的 home")
    assert [chat["id"] for chat in listing["chats"]] == ["mine"]


def test_the_first_line_of_output_holds_the_address(machine):
    machine.use_real_server()
    # Ending cmd.exe would leave the server running.
    (machine.project / "server.py").write_text(STOP_WHEN_ASKED + (ROOT / "server.py").read_text())
    machine.env["DSH_VIEWER_PYTHON"] = sys.executable
    with machine.start("--demo", "--port", "0", "--no-open") as server:
        try:
            address = re.fullmatch(r"DSH Chat Viewer: (http://\S+)\?token=(\S+)\n", server.stdout.readline())
            request = Request(f"{address[1]}api/chats", headers={"Authorization": f"Bearer {address[2]}"})
            with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
                assert json.load(reply)["chats"]
        finally:
            (machine.cwd / "stop").touch()
        assert server.wait(PATIENCE) == 0


def test_run_bat_has_crlf_line_ends_and_only_ascii():
    data = (ROOT / "run.bat").read_bytes()
    assert data.count(b"\r\n") == data.count(b"\n") == data.count(b"\r") > 0
    assert data.isascii()
    assert PIXI_PYTHON in data


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a git checkout")
def test_git_keeps_the_launchers_line_ends_and_mode():
    listed = subprocess.check_output(["git", "ls-files", "--stage", "--eol", "run.bat", "run.sh"], cwd=ROOT, text=True)
    bat, sh = (line.split() for line in listed.splitlines())
    assert {"i/crlf", "attr/-text"} <= set(bat)
    assert {"i/lf", "100755"} <= set(sh)


@on_python_without_zstd
def test_server_py_without_zstd_says_in_one_line_what_to_do(bare_python):
    result = subprocess.run([bare_python, "-E", ROOT / "server.py"], capture_output=True, text=True, timeout=PATIENCE)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert "3.14" in line
    assert "pip install backports.zstd" in line


@on_windows
class TestRunBat:
    def test_the_store_stub_is_no_python(self, machine):
        machine.add_program("python", "echo Python was not found; install from the Microsoft Store.", "exit /b 9009")
        result = machine.run()
        assert (result.returncode, result.stdout) == (1, "")
        assert "found none" in result.stderr
        assert "Store" not in result.stderr

    def test_a_python_that_crashes_on_start_is_passed_over(self, machine):
        missing_dll = -1073741515
        machine.add_program("pixi", f"exit /b {missing_dll}")
        machine.add_python("python")
        assert machine.report()["python"] == "python"

    def test_the_chosen_python_may_be_quoted_and_lie_in_an_awkward_folder(self, machine):
        venv.create(machine.project / "my env")
        machine.env["DSH_VIEWER_PYTHON"] = f'"{machine.project / "my env" / "Scripts" / "python.exe"}"'
        assert machine.report("--demo")["arguments"] == ["--demo"]

    @pytest.mark.parametrize(
        ("python", "arguments", "status", "waits"),
        [
            (True, ["--demo"], 0, False),
            (True, ["--demo"], 1, True),
            (True, ["--home", "x", "search", "nothing"], 1, False),
            (False, [], 1, True),
        ],
        ids=["success", "error", "search with no hit", "no Python"],
    )
    def test_in_a_console_it_waits_for_a_key_after_an_error(self, machine, python, arguments, status, waits):
        machine.env |= {"EXIT_STATUS": str(status)} | ({"DSH_VIEWER_PYTHON": sys.executable} if python else {})
        machine.launcher.write_bytes(machine.launcher.read_bytes().replace(b"pause >&2", b"echo waiting for a key"))
        in_console = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1], stdin=open('CONIN$', 'rb+', 0)))"
        result = subprocess.run(
            [sys.executable, "-c", in_console, machine.command(*arguments)],
            env=machine.env,
            capture_output=True,
            creationflags=subprocess.CREATE_NO_WINDOW,
            timeout=PATIENCE,
        )
        assert (result.returncode, b"waiting for a key" in result.stdout) == (status, waits), result.stderr


@on_posix
class TestRunSh:
    def test_it_becomes_the_server_so_that_signals_arrive(self, machine):
        machine.add_python("python3")
        process = machine.start()
        assert json.loads(process.communicate(timeout=PATIENCE)[0])["pid"] == process.pid

    def test_it_works_through_a_link(self, machine):
        machine.add_python("python3")
        machine.launcher = machine.bin / "viewer"
        machine.launcher.symlink_to(Path("..", machine.project.name, "run.sh"))
        assert machine.report()["python"] == "python3"

    def test_a_new_python_goes_before_an_old_one_unless_the_user_chose_that(self, machine):
        old = machine.add_python("python3", 12)
        machine.add_python("python")
        assert machine.report()["python"] == "python"
        machine.env["DSH_VIEWER_PYTHON"] = str(old)
        assert machine.report()["python"] == "python3"

    def test_an_old_python_that_has_the_backport_needs_no_venv(self, machine):
        machine.add_python("python3.11", 11)
        assert machine.report()["python"] == "python3.11"
        assert not list(machine.project.glob(".venv*"))


@on_posix
@on_python_without_zstd
class TestRunShVenv:
    @pytest.fixture(autouse=True)
    def offline_with_only_an_old_python(self, machine, bare_python):
        machine.use_real_server()
        machine.add_program("python3", f'exec {shlex.quote(str(bare_python))} "$@"')
        machine.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(machine.bin), "PIP_CONFIG_FILE": os.devnull}

    def offer_backport(self, machine) -> Path:
        installed = distribution("backports.zstd")
        wheel = machine.bin / f"backports_zstd-{installed.version}-py3-none-any.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            for file in installed.files:
                if file.suffix != ".pyc":
                    archive.write(file.locate(), str(file))
        return wheel

    def test_a_half_made_venv_is_made_anew_and_then_kept(self, machine):
        wheel = self.offer_backport(machine)
        venv.create(machine.project / ".venv-run", symlinks=True)
        first = machine.run("list", "--demo", "--json")
        assert "Installing backports.zstd" in first.stderr
        assert json.loads(first.stdout)["chats"]
        wheel.unlink()
        again = machine.run("list", "--demo")
        assert (again.returncode, again.stderr) == (0, "")
        assert [path.name for path in machine.project.glob(".venv*")] == [".venv-run"]

    def test_a_failed_install_is_explained_and_leaves_nothing(self, machine):
        result = machine.run("--version")
        assert (result.returncode, result.stdout) == (1, "")
        assert "Could not install backports.zstd" in result.stderr
        assert not list(machine.project.glob(".venv*"))
