"""Which sessions changed a file, and what it looked like. No file of the user's is ever read or written."""

from .history import FileHistory, FileList, FileRow, Files, FileVersion
from .net import NetChange, NetFile, RebuiltChange, net_change, rebuilt_change

__all__ = [
    "FileHistory",
    "FileList",
    "FileRow",
    "FileVersion",
    "Files",
    "NetChange",
    "NetFile",
    "RebuiltChange",
    "net_change",
    "rebuilt_change",
]
