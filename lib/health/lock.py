"""DSH's own write lock on a session."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager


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
    def session_lock(*logs: str) -> Iterator[None]:
        """Holds the semaphore of each log's session, or raises LockedError."""
        with ExitStack() as held:
            for name in {semaphore_name(lock_path(log)) for log in logs}:
                held.enter_context(_semaphore(name))
            yield

    def file_lock(log: str) -> AbstractContextManager[None]:
        """Locks this one file against other repairs, or raises LockedError."""
        return _semaphore(semaphore_name(log))

    @contextmanager
    def _semaphore(name: str) -> Iterator[None]:
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateSemaphoreW.restype = wintypes.HANDLE
        created = kernel.CreateSemaphoreW(None, 1, 1, name)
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

    from .writing import give_owner

    @contextmanager
    def session_lock(*logs: str) -> Iterator[None]:
        """Holds `flock` on each log's lock file, or raises LockedError. The file stays: DSH may be about to lock it."""
        with ExitStack() as held:
            for folder in {os.path.realpath(os.path.dirname(lock_path(log))) for log in logs}:
                path = os.path.join(folder, "session.lock")
                descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
                held.callback(os.close, descriptor)
                if os.geteuid() == 0 and os.fstat(descriptor).st_uid == 0:  # or the owner's DSH could not open it
                    give_owner(path, os.stat(folder))
                _flock(descriptor, path)
            yield

    def file_lock(log: str) -> AbstractContextManager[object]:
        """Locks this one file against other repairs, or raises LockedError."""
        with ExitStack() as held:
            # Over NFS, only a file that is open for writing can be locked.
            descriptor = os.open(log, os.O_RDWR if os.access(log, os.W_OK) else os.O_RDONLY)
            held.callback(os.close, descriptor)
            _flock(descriptor, log)
            return held.pop_all()

    def _flock(descriptor: int, path: str) -> None:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise LockedError from None
        # A lock on a file that has been replaced since it was opened keeps nobody out.
        if not os.path.samestat(os.fstat(descriptor), os.stat(path)):
            raise LockedError
