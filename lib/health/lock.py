"""DSH's own write lock on a session."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class LockedError(Exception):
    """DSH, or another repair, has the session open."""


def lock_path(log: str) -> str:
    return os.path.join(os.path.dirname(os.path.abspath(log)), "session.lock")


def semaphore_name(lock: str) -> str:
    """The name of the semaphore that DSH takes on Windows, where it creates no lock file."""
    digest = hashlib.sha256(lock.lower().encode("utf-8", "replace")).hexdigest()
    return f"Local\\dsh-session-lock-{digest}"


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    @contextmanager
    def session_lock(log: str) -> Iterator[None]:
        """Holds the session's semaphore, or raises LockedError."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateSemaphoreW.restype = wintypes.HANDLE
        created = kernel.CreateSemaphoreW(None, 1, 1, semaphore_name(lock_path(log)))
        if not created:
            raise ctypes.WinError(ctypes.get_last_error())
        handle = wintypes.HANDLE(created)
        try:
            if kernel.WaitForSingleObject(handle, 0) != 0:
                raise LockedError
            try:
                yield
            finally:
                kernel.ReleaseSemaphore(handle, 1, None)
        finally:
            kernel.CloseHandle(handle)

else:
    import fcntl

    @contextmanager
    def session_lock(log: str) -> Iterator[None]:
        """Holds `flock` on the lock file, or raises LockedError. The file stays: DSH may be about to lock it."""
        path = lock_path(log)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise LockedError from None
            # A lock on a file that has been replaced since it was opened keeps nobody out.
            if not os.path.samestat(os.fstat(descriptor), os.stat(path)):
                raise LockedError
            yield
        finally:
            os.close(descriptor)
