"""Data that is kept in a nameless temporary file once it is large."""

import pickle
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Generic, TypeVar

T = TypeVar("T")

MAX_BYTES_IN_MEMORY = 16 * 1024 * 1024


class Spool(Generic[T]):
    """Values that move to a temporary file once they are large. They can be reread, by one reader at a time."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115 - see `close`
        self._count = 0

    def fill(self, values: Iterable[T]) -> None:
        """Replace the spool's contents with these values."""
        self._file.seek(0)
        self._count = 0
        for value in values:
            pickle.dump(value, self._file)
            self._count += 1

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)

    def close(self) -> None:
        self._file.close()


def spooled(pieces: Iterable[bytes]) -> IO[bytes]:
    """A file with these bytes, in memory unless it is large. The caller closes it."""
    file = SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115
    for piece in pieces:  # `writelines` would look at the size only after the last
        file.write(piece)
    return file
