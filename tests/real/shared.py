import json
import os
import shutil

from ..support import ROOT, age

SHARED = ROOT.parent / "shared"
CORPORA = ["v4", "v4-sdk", "v3", "v0-web", "v0", "upgraded"]


def truth(*parts):
    path = SHARED.joinpath(*parts, "expected.json")
    return json.loads(path.read_bytes()) if path.exists() else {}


def writable_copy(source, target):
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    for path in [target, *target.rglob("*")]:
        age(path).chmod(0o700)
    return target


def isolated(*command):
    """DSH calls out by default, so it runs where there is only a loopback interface."""
    unshare = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
    return [*unshare, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *map(str, command)]
