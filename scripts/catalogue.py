"""Make `lib/costs/catalogue.json` of the rates in a pinned release of pi-ai. Needs npm.

python -m scripts.catalogue
"""

import json
import tarfile
import tempfile
from pathlib import Path, PurePosixPath
from typing import Any

from .vendor import ROOT, npm_pack

RELEASE = "@earendil-works/pi-ai@1.3.0"
TARGET = ROOT / "lib" / "costs" / "catalogue.json"
_DATA = PurePosixPath("package/dist/providers/data")
_MANIFEST = ".manifest"
_RATES = ("input", "cacheRead", "cacheWrite", "output")
_WITH_A_TABLE_OF_OURS = "deepseek"


def data_files(archive_path: Path) -> dict[str, Any]:
    """The release's data files, by their names without `.json`."""
    files = {}
    with tarfile.open(archive_path) as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            if path.parent == _DATA and (source := archive.extractfile(member)):
                files[path.stem] = json.load(source)
    return files


def tiers_of(cost: dict[str, Any]) -> list[list[float | None]]:
    """A row for each tier: the prompt size above which it holds, and its rates. A rate of 0 is no rate."""
    tiers = [{**cost, "inputTokensAbove": 0}, *cost.get("tiers", [])]
    return sorted([tier["inputTokensAbove"], *(round(tier[key], 8) or None for key in _RATES)] for tier in tiers)


def priced_models(provider: dict[str, Any]) -> dict[str, list[list[float | None]]]:
    chat_models = [model for api in provider.values() for model in api.values() if model.get("type", "chat") == "chat"]
    return {model["id"]: tiers_of(model["cost"]) for model in chat_models if model["cost"]["input"] > 0}


def catalogue_text(files: dict[str, Any]) -> str:
    """The file, with a line for each model, so that a new release makes a readable diff."""
    providers = []
    for name in sorted(files.keys() - {_MANIFEST, _WITH_A_TABLE_OF_OURS}):
        models = sorted(priced_models(files[name]).items())
        lines = [f"{json.dumps(model)}:{json.dumps(tiers, separators=(',', ':'))}" for model, tiers in models]
        if lines:
            providers.append(f'"{name}":{{\n' + ",\n".join(lines) + "\n}")
    as_of = files[_MANIFEST]["generatedAt"].partition("T")[0]
    return f'{{"source":"{RELEASE}","as_of":"{as_of}","providers":{{\n' + ",\n".join(providers) + "\n}}\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        archive_path, _ = npm_pack(RELEASE, scratch)
        TARGET.write_text(catalogue_text(data_files(archive_path)), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
