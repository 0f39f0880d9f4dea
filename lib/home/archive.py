"""A zip of logs, as DSH exports it or as a person packs it, unpacked into a scratch home under names of our own."""

import re
import shutil
import zipfile
import zlib
from pathlib import Path

from ..log.header import HEAD_BYTES, read_header
from .folders import LOG_NAME
from .images import MAX_IMAGE_BYTES, attachment_path
from .layout import EXPECTED, NotAHomeError
from .storages import MAX_WORKSPACE_BYTES

MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 4 * 1024**3
_FREE_EXPANSION_BYTES = 64 * 1024 * 1024
_MAX_EXPANSION = 200
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_IMAGE = re.compile(r"(?:^|/)(?:sha256.(?=\w{64}\.)|objects/[0-9a-f]{2}/)([0-9a-f]{64})(?:\.\w+)?$")
_WORKSPACES = re.compile(r"(?:^|/)storages/workspace\.json$")
_NEVER_A_LOG = re.compile(r"^files/|(?:^|/)(?:attachments/v1/|storages/|\.[^/]*$|$)")
"""Matches members that are never logs: attachments, DSH's side stores, hidden files such as credentials, folders."""
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_FIRST_BYTES = 4096

Plan = dict[Path, zipfile.ZipInfo]


def unpack(archive: Path, home: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as bundle:
            members = bundle.infolist()
            if len(members) > MAX_MEMBERS:
                raise NotAHomeError(f"{archive} holds more than {MAX_MEMBERS:,} files.")
            logs = _logs(bundle, home)
            if not logs:
                _check_methods(archive, members)
                raise NotAHomeError(f"{archive} holds no session log. Expected {EXPECTED}.")
            plan = logs | _side_files(members, home)
            _check_methods(archive, list(plan.values()))
            _check_size(archive, list(plan.values()))
            for target, member in plan.items():
                target.parent.mkdir(parents=True, exist_ok=True)
                # zipfile stops at the declared size, and fails the CRC of a member that lies about it.
                with bundle.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise NotAHomeError(f"{archive} cannot be unpacked: {error}") from None


def _path_of(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/")


def _logs(bundle: zipfile.ZipFile, home: Path) -> Plan:
    by_folder: dict[str, dict[str, zipfile.ZipInfo]] = {}
    for member in bundle.infolist():
        folder, _, name = _path_of(member).rpartition("/")
        if not _NEVER_A_LOG.search(_path_of(member)):
            by_folder.setdefault(folder, {})[name] = member
    sessions: list[dict[str, zipfile.ZipInfo]] = []
    for members in by_folder.values():
        generations = {name: member for name, member in members.items() if LOG_NAME.fullmatch(name)}
        if generations:
            sessions.append(generations)
        for name, member in members.items():
            is_a_backup = bool(generations) and LOG_NAME.match(name) is not None
            if not is_a_backup and (own_name := _name_as_a_log(bundle, member, home)):
                sessions.append({own_name: member})
    return {
        home / "sessions" / "export" / f"session-{number}" / name: member
        for number, generations in enumerate(sessions)
        for name, member in generations.items()
    }


def _name_as_a_log(bundle: zipfile.ZipFile, member: zipfile.ZipInfo, scratch: Path) -> str | None:
    """What DSH would call this file, if it begins as a log does."""
    if member.compress_type not in _METHODS:
        return None
    with bundle.open(member) as source:
        head = source.read(_FIRST_BYTES)
        is_compressed = head.startswith(_ZSTD_MAGIC)
        if not is_compressed and b'"session"' not in head:
            return None
        sample = scratch / "sample"
        sample.write_bytes(head + source.read(HEAD_BYTES))
    header = read_header(str(sample))
    sample.unlink()
    if header is None:
        return None
    suffix = ".jsonl.zstd" if is_compressed else ".jsonl"
    versioned = f"session.v{header.version}{suffix}"
    return versioned if LOG_NAME.fullmatch(versioned) else f"session{suffix}"


def _side_files(members: list[zipfile.ZipInfo], home: Path) -> Plan:
    """Where to unpack the images, and the workspace store, which has the pins and archive marks."""
    plan: Plan = {}
    for member in members:
        if (image := _IMAGE.search(_path_of(member))) and member.file_size <= MAX_IMAGE_BYTES:
            plan[attachment_path(home, image[1])] = member
        elif _WORKSPACES.search(_path_of(member)) and member.file_size <= MAX_WORKSPACE_BYTES:
            plan.setdefault(home / "storages" / "workspace.json", member)
    return plan


def _check_methods(archive: Path, members: list[zipfile.ZipInfo]) -> None:
    if any(member.compress_type not in _METHODS for member in members):
        raise NotAHomeError(f"{archive} is not compressed with deflate, as DSH's exports are.")


def _check_size(archive: Path, members: list[zipfile.ZipInfo]) -> None:
    limit = min(MAX_UNPACKED_BYTES, _FREE_EXPANSION_BYTES + _MAX_EXPANSION * archive.stat().st_size)
    if (size := sum(member.file_size for member in members)) > limit:
        raise NotAHomeError(f"{archive} would unpack to {size:,} bytes; the limit for a zip of its size is {limit:,}.")
