"""The wheel, built and installed without a network, works away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from lib import __version__
from lib.demo.builder import LogBuilder

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120


def run(*command, cwd: Path) -> str:
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace", timeout=PATIENCE)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (folder / "README.md").write_text("Only the wheel's description.")
    for name in "pyproject.toml", "THIRD_PARTY_NOTICES.md", ".gitignore":
        shutil.copy(ROOT / name, folder)
    for name in "lib", "static":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=folder)
    (built,) = folder.glob("dist/*.whl")
    return built


@pytest.fixture(scope="module")
def scripts(wheel, tmp_path_factory):
    """The programs of a venv that holds the wheel and its one dependency, and nothing else."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, symlinks=os.name != "nt")
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-index", "--no-deps", wheel, cwd=folder)
    if sys.version_info < (3, 14):
        packages = next(folder.rglob("site-packages"))
        for file in distribution("backports.zstd").files:
            (packages / file).parent.mkdir(parents=True, exist_ok=True)
            if file.suffix != ".pyc":
                (packages / file).write_bytes(file.read_binary())
    return programs


@pytest.fixture
def home(tmp_path):
    LogBuilder("installed").exchange("Does it work?", "It does.").write(tmp_path / "home")
    return tmp_path / "home"


def test_the_wheel_holds_one_package_with_the_page_and_the_licences(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    static = {path.relative_to(ROOT).as_posix() for path in (ROOT / "static").rglob("[!.]*") if path.is_file()}
    wanted = {"py.typed", "THIRD_PARTY_NOTICES.md", *static}
    assert {name.split("/")[0] for name in names} == {"dsh_chat_viewer", f"dsh_chat_viewer-{__version__}.dist-info"}
    assert {f"dsh_chat_viewer/{name}" for name in wanted} <= names


def test_the_only_dependency_is_the_backport_and_only_before_3_14(wheel):
    with zipfile.ZipFile(wheel) as archive:
        metadata = archive.read(f"dsh_chat_viewer-{__version__}.dist-info/METADATA").decode()
    assert re.findall(r"^Requires-Dist: (.*)", metadata, re.MULTILINE) == ["backports-zstd; python_version < '3.14'"]


def test_the_installed_command_serves_from_any_folder(scripts, home):
    command = [scripts / "dsh-chat-viewer", "--home", home.name, "--port", "0", "--no-open", "--no-cache"]
    with subprocess.Popen(command, cwd=home.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, token = re.search(r"(http://[\d.:]+)/\?token=(\S+)", server.stdout.readline()).groups()

            def get(path: str) -> bytes:
                request = Request(address + path, headers={"Authorization": f"Bearer {token}"})
                with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
                    return reply.read()

            assert b"/static/app.js" in get("/")
            assert get("/static/app.js") == (ROOT / "static" / "app.js").read_bytes()
            assert [chat["id"] for chat in json.loads(get("/api/chats"))["chats"]] == ["installed"]
            assert json.loads(get("/api/meta"))["command"] == "dsh-chat-viewer"
        finally:
            server.terminate()


def test_the_installed_package_reads_a_home(scripts, home):
    program = (
        "from dsh_chat_viewer.dsh import Home\n"
        "session = Home('home').session('installed')\n"
        "print(session.answer(session.questions()[0].seq).answer)"
    )
    assert run(scripts / "python", "-c", program, cwd=home.parent).strip() == "It does."
