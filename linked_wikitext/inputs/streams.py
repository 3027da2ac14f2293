"""Streams that can be given back the bytes already taken from them."""

import io
from typing import IO

from linked_wikitext.util.progress import Advance

BUFFER_BYTES = 1 << 16


class _Source(io.RawIOBase):
    """Any stream, after the bytes already taken from it, reporting how much is read."""

    def __init__(self, stream: IO[bytes], head: bytes, advance: Advance | None) -> None:
        self._stream, self._head, self._advance = stream, memoryview(head), advance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        taken, self._head = self._head[: len(buffer)], self._head[len(buffer) :]
        chunk = taken or self._stream.read(min(len(buffer), 1 << 18))
        buffer[: len(chunk)] = chunk
        if self._advance:
            self._advance(len(chunk))
        return len(chunk)


def reader(
    stream: IO[bytes], head: bytes = b"", advance: Advance | None = None
) -> io.BufferedReader:
    return io.BufferedReader(_Source(stream, head, advance), BUFFER_BYTES)
