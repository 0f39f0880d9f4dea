"""Which account is at the other end of a loopback connection. Only Linux tells."""

import ipaddress
import os
import sys
from contextlib import suppress

Address = tuple[str, int]

_TABLES = {"/proc/self/net/tcp": "{}", "/proc/self/net/tcp6": "::ffff:{}"}
"""The kernel's lists of sockets, with how each spells an IPv4 address. Java, for one, connects from an IPv6 socket."""
_ESTABLISHED = "01"


def can_tell_accounts() -> bool:
    return any(map(os.path.exists, _TABLES))


def is_own_account(client: Address, server: Address) -> bool:
    """Whether the client's socket belongs to the account that runs the viewer."""
    if sys.platform == "linux":
        for path, spelling in _TABLES.items():
            ends = " ".join(_as_in_table(spelling.format(host), port) for host, port in (client, server))
            with suppress(OSError), open(path, encoding="ascii") as table:
                for row in table:
                    if f": {ends} " in row:
                        return owner_in(row) == os.geteuid()
    return False


def owner_in(row: str) -> int | None:
    """The uid in a row of the table. A socket that its process has closed has no inode, and may be listed as root's."""
    _, _, _, state, _, _, _, uid, _, inode, *_ = row.split()
    return int(uid) if state == _ESTABLISHED and inode != "0" else None


def _as_in_table(host: str, port: int) -> str:
    """An address as the kernel prints it: 32-bit words in the machine's byte order."""
    words = memoryview(ipaddress.ip_address(host).packed).cast("I")
    return "".join(f"{word:08X}" for word in words) + f":{port:04X}"
