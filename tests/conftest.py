import sys

import pytest

from lib.index import indexer

from .support import Viewer


@pytest.fixture(scope="session", autouse=True)
def _shared_bytecode(tmp_path_factory):
    """Hundreds of tests start the program. Where writing bytecode is switched off, each would compile it anew."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(autouse=True)
def _own_cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user-config"))
    monkeypatch.setenv("DSH_HOME", str(tmp_path / "no-home"))
    monkeypatch.delenv("DSH_VIEWER_TOKEN", raising=False)


@pytest.fixture(autouse=True)
def _unhurried_queries(monkeypatch):
    """A query indexes small logs only for a moment. On a busy machine its reply would be complete only by luck."""
    monkeypatch.setattr(indexer, "_ROUND_SECONDS", 30)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home" / "sessions").mkdir(parents=True)
    return tmp_path / "home"


@pytest.fixture
def serve():
    viewers = []

    def start(path, **options):
        viewers.append(Viewer(path, **options))
        return viewers[-1]

    yield start
    for viewer in viewers:
        viewer.close()


@pytest.fixture(params=[0, 2, 3, 4], ids=lambda version: f"v{version}")
def version(request):
    return request.param
