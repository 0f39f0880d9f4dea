"""A small made-up home that shows what the viewer can do."""

import json
import os
import time
from pathlib import Path

from . import history, limiter, report

_HOUR = 3_600_000


def write_demo_home(folder: Path) -> Path:
    home, now = folder / "demo-home", int(time.time() * 1000)
    first, *others = limiter.sessions(now - 2 * _HOUR)
    logs = [first, *others, *history.sessions(now), *report.sessions(home, now - 27 * _HOUR)]
    for log in logs:
        os.utime(log.write(home), (log.time / 1000,) * 2)
    workspaces = {
        "w1": {"path": limiter.FOLDER, "title": "api-gateway"},
        "w2": {"path": report.FOLDER, "title": "销售分析"},
    }
    order = {"workspaceIds": list(workspaces), "pinnedSessionIds": [first.id], "archivedSessionIds": [logs[-1].id]}
    (home / "storages").mkdir()
    store = {"unit": {"name": "workspace", "version": 2}, "global": order, "tables": {"workspaces": workspaces}}
    (home / "storages" / "workspace.json").write_text(json.dumps(store), encoding="utf-8")
    return home
