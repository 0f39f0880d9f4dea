"""Replace the vendored libraries with their current npm releases. Needs npm.

python scripts/vendor.py
"""

import json
import re
import shutil
import subprocess
import tarfile
import tempfile
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARIES = {
    "marked": ("marked", "lib/", ["marked.esm.js"]),
    "marked-cjk-friendly": ("marked-cjk-friendly", "dist/", ["index.js"]),
    "katex": ("katex", "dist/", ["katex.mjs", "katex.min.css", "fonts/*.woff2"]),
    "highlight.js": (
        "@highlightjs/cdn-assets",
        "es/",
        ["highlight.min.js", *(f"languages/{name}.min.js" for name in ("powershell", "dos", "dockerfile"))],
    ),
}
"""For each library, by our name for it: its npm package, the folder in that, and the files to copy unchanged."""


def npm_pack(package: str, scratch: str) -> tuple[Path, str]:
    """Download a package's archive, and return its path and version."""
    command = [shutil.which("npm") or "npm", "pack", "--json", package]
    (packed,) = json.loads(subprocess.run(command, cwd=scratch, check=True, capture_output=True).stdout)
    return Path(scratch, packed["filename"]), packed["version"]


def fetch(name: str, scratch: str) -> str:
    package, folder, patterns = LIBRARIES[name]
    archive_path, version = npm_pack(package, scratch)
    home = ROOT / "static" / "vendor" / name
    shutil.rmtree(home, ignore_errors=True)
    with tarfile.open(archive_path) as archive:
        for member in archive:
            path = member.name.removeprefix("package/")
            inner = path.removeprefix(folder)
            wanted = path == "LICENSE" or (inner != path and any(fnmatch(inner, pattern) for pattern in patterns))
            if wanted and (source := archive.extractfile(member)):
                target = home / version / inner
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(source.read())
    return version


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in LIBRARIES:
            version = fetch(name, scratch)
            for file in ROOT / "static" / "index.html", ROOT / "THIRD_PARTY_NOTICES.md":
                text = re.sub(rf"(vendor/{re.escape(name)}/)[\d.]+", rf"\g<1>{version}", file.read_text("utf-8"))
                file.write_text(text, "utf-8", newline="\n")
            print(name, version)


if __name__ == "__main__":
    main()
