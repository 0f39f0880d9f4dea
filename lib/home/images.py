"""Images that a log refers to: DSH's attachments by id, and local files by path."""

import ntpath
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..common.paths import WINDOWS_DEVICES, is_windows_path
from ..log.messages import ATTACHMENT_ID
from .folders import stamp_of

MAX_IMAGE_BYTES = 40 * 1024 * 1024
IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".bmp": "image/bmp",
    ".svg": "image/svg+xml",
    ".ico": "image/x-icon",
    ".avif": "image/avif",
}
_SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif", b"RIFF": "image/webp"}
_NETWORK_OR_DEVICE = re.compile(
    r"^[\\/]{2}|^[\\/]\?\?[\\/]|^/(?:dev|proc|sys)/(?!shm/)"
    rf"|(?:^|[\\/:]){WINDOWS_DEVICES} *(?:\.[^\\/]*)?$",
    re.IGNORECASE,
)
_WSL_SHARE = re.compile(r"\\\\wsl(?:\$|\.localhost)\\[^\\]+", re.IGNORECASE)
_MAX_LINKS = 40


ImageRefusal = Literal["bad_request", "forbidden", "not_found", "too_large"]


class ImageRefusedError(Exception):
    def __init__(self, code: ImageRefusal, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class ImageFile:
    data: bytes
    media_type: str


def _read(path: str) -> bytes:
    stamp = stamp_of(path)
    if stamp and stamp.size > MAX_IMAGE_BYTES:
        raise ImageRefusedError("too_large", f"The image is larger than {MAX_IMAGE_BYTES >> 20} MB.")
    try:
        if stamp:
            with open(path, "rb") as file:
                return file.read(stamp.size)
    except OSError:
        pass
    raise ImageRefusedError("not_found", "There is no such image.")


def attachment_path(root: Path, digest: str) -> Path:
    return root / "attachments" / "v1" / "objects" / digest[:2] / digest


def read_attachment(root: Path, attachment_id: str) -> ImageFile:
    """Read an attached image. Its first bytes tell its type: it has no suffix, and DSH stores only four types."""
    match = ATTACHMENT_ID.fullmatch(attachment_id)
    if not match:
        raise ImageRefusedError("bad_request", "An attachment id is sha256: and 64 hex digits.")
    stored = attachment_path(root, match[1])
    unpacked = () if stored.exists() else (root / "media").glob(f"*{match[1]}.*")
    data = _read(str(next(iter(unpacked), stored)))
    for signature, media_type in _SIGNATURES.items():
        if data.startswith(signature):
            return ImageFile(data, media_type)
    raise ImageRefusedError("forbidden", "The attachment is not an image.")


def local_path(path: str, cwd: str | None, root: Path) -> tuple[str, str]:
    """The share that a logged path lies on ("" for this machine's own disks), and the path within it.

    The Linux paths in a home under \\\\wsl$ belong to that distribution.
    """
    if re.match(r"~[\\/]", path):
        path = os.path.expanduser(path)
    elif cwd and not (path.startswith(("/", "\\")) or is_windows_path(path)):
        path = ntpath.join(cwd, path) if is_windows_path(cwd) else f"{cwd}/{path}"
    share = _WSL_SHARE.match(str(root))
    return (share[0] if share and path.startswith("/") else ""), path


def read_local_image(path: str, cwd: str | None, root: Path) -> ImageFile:
    share, path = local_path(path, cwd, root)
    if "\0" in path or not path:
        raise ImageRefusedError("bad_request", "That is no path.")
    _refuse_remote(path)
    if not (share or os.path.isabs(path)):
        raise ImageRefusedError("not_found", "The path is not an absolute path on this system.")
    real = _resolve(share + path)
    media_type = IMAGE_TYPES.get(os.path.splitext(real)[1].lower())
    if media_type is None:
        raise ImageRefusedError("forbidden", f"Only these types are served: {' '.join(IMAGE_TYPES)}")
    return ImageFile(_read(real), media_type)


def _refuse_remote(path: str) -> None:
    if _NETWORK_OR_DEVICE.search(path):
        raise ImageRefusedError("forbidden", "Network and device paths are never served.")


def _resolve(path: str) -> str:
    """Resolves a path's links one by one, since on Windows `realpath` would contact a host that a link names."""
    pending = list(reversed(Path(path).parts))
    current, links = Path(pending.pop()), 0
    while pending:
        part = pending.pop()
        current = current.parent if part == ".." else current / part
        try:
            target = os.readlink(current)
        except (OSError, ValueError):
            continue
        target = re.sub(r"^\\\\\?\\(?=[A-Za-z]:)", "", target)
        _refuse_remote(target)
        if (links := links + 1) > _MAX_LINKS:
            raise ImageRefusedError("not_found", "The path's links go round in a circle.")
        current = current.parent
        pending += reversed(Path(target).parts)
    if not _WSL_SHARE.match(path):
        _refuse_remote(str(current))
    return str(current)
