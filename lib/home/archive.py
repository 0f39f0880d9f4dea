"""DSH's export zip, unpacked into a scratch home under names of our own making."""

import re
import shutil
import zipfile
import zlib
from pathlib import Path

from .folders import LOG_NAME
from .images import MAX_IMAGE_BYTES, attachment_path
from .layout import EXPECTED, NotAHomeError

MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 4 * 1024**3
_FREE_EXPANSION_BYTES = 64 * 1024 * 1024
_MAX_EXPANSION = 200
_MEDIA = re.compile(r"sha256.([0-9a-f]{64})\.\w+")


def unpack(archive: Path, home: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as bundle:
            members = bundle.infolist()
            if len(members) > MAX_MEMBERS:
                raise NotAHomeError(f"{archive} holds more than {MAX_MEMBERS:,} files.")
            plan = _plan(members, home)
            _check(archive, list(plan.values()))
            for target, member in plan.items():
                target.parent.mkdir(parents=True, exist_ok=True)
                # zipfile stops at the declared size, and fails the CRC of a member that lies about it.
                with bundle.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise NotAHomeError(f"{archive} cannot be unpacked: {error}") from None


def _plan(members: list[zipfile.ZipInfo], home: Path) -> dict[Path, zipfile.ZipInfo]:
    plan: dict[Path, zipfile.ZipInfo] = {}
    folders: dict[str, int] = {}
    for member in members:
        folder, _, name = member.filename.replace("\\", "/").rpartition("/")
        if LOG_NAME.fullmatch(name) and "files" not in folder.split("/")[:1]:
            plan[home / "sessions" / "export" / f"session-{folders.setdefault(folder, len(folders))}" / name] = member
        elif (media := _MEDIA.fullmatch(name)) and member.file_size <= MAX_IMAGE_BYTES:
            plan[attachment_path(home, media[1])] = member
    return plan


def _check(archive: Path, members: list[zipfile.ZipInfo]) -> None:
    if not any(member.filename.endswith((".jsonl", ".zstd")) for member in members):
        raise NotAHomeError(f"{archive} holds no session log. Expected {EXPECTED}.")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise NotAHomeError(f"{archive} is not compressed with deflate, as DSH's exports are.")
    limit = min(MAX_UNPACKED_BYTES, _FREE_EXPANSION_BYTES + _MAX_EXPANSION * archive.stat().st_size)
    if (size := sum(member.file_size for member in members)) > limit:
        raise NotAHomeError(f"{archive} would unpack to {size:,} bytes; the limit for a zip of its size is {limit:,}.")
