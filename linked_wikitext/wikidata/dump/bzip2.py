"""Decoding a bzip2 file on several threads, from any block on.

Blocks are independent, but start at any bit. Each is found by its 48-bit mark, shifted to a byte
boundary and given a header and a trailer, which makes it a file that the `bz2` module reads.
"""

import bz2
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import IO, NamedTuple

_HEADER = b"BZh9"
_BLOCK_MARK = 0x314159265359
_END_MARK = 0x177245385090
_MARK_BITS = 48
_CHECKSUM_BITS = 32
_READ_BYTES = 1 << 20
# A block holds at most 900 kB, which coding can swell only a little.
_MAX_BLOCK_BYTES = 4 << 20
# The five whole bytes that a mark fills, for each of the eight bits at which it can start.
_PATTERNS = [
    (mark, shift, (mark << 8 - shift).to_bytes(7)[1:6])
    for mark in (_BLOCK_MARK, _END_MARK)
    for shift in range(8)
]


class _Segment(NamedTuple):
    """The bits from one mark up to the next."""

    start: int
    length: int
    bits: int

    @property
    def is_block(self) -> bool:
        return self.bits >> self.length - _MARK_BITS == _BLOCK_MARK

    @property
    def checksum(self) -> int:
        return self.bits >> max(0, self.length - _MARK_BITS - _CHECKSUM_BITS) & 0xFFFFFFFF

    def joined(self, after: "_Segment") -> "_Segment":
        bits = self.bits << after.length | after.bits
        return _Segment(self.start, self.length + after.length, bits)


def is_bzip2(head: bytes) -> bool:
    return head.startswith(b"BZh") and head[4:10] in (
        _BLOCK_MARK.to_bytes(6),
        _END_MARK.to_bytes(6),
    )


def read_blocks(file: IO[bytes], start_bit: int, threads: int) -> Iterator[tuple[int, bytes]]:
    """Each block's first bit and its content. Raises `EOFError` or `OSError` on damage."""
    if start_bit:
        file.seek(start_bit // 8)
    # A resumed stream's earlier blocks are unknown, so its overall checksum cannot be checked.
    checksum: int | None = None if start_bit else 0
    ended = False
    with ThreadPoolExecutor(threads) as pool:
        decoded = _decoded(_segments(file, start_bit), pool, 2 * threads)
        for segment, content in decoded:
            if not segment.is_block:
                ended, checksum = _ends_file(segment, checksum), 0
                continue
            ended = False
            if content is None:  # A mark can occur by chance inside a block, about once in 35 TB.
                for after, _ in islice(decoded, 1):
                    segment = segment.joined(after)
                    content = _decode(segment)
            if content is None:
                raise OSError(f"the bzip2 block at byte {segment.start // 8:,} cannot be decoded")
            if checksum is not None:
                checksum = (checksum << 1 & 0xFFFFFFFF | checksum >> 31) ^ segment.checksum
            yield segment.start, content
    if not ended:
        raise EOFError("the bzip2 stream ends early")


def _ends_file(segment: _Segment, checksum: int | None) -> bool:
    """After an end mark come a checksum, padding to a byte, and the next header or only zeros."""
    rest = segment.length - _MARK_BITS - _CHECKSUM_BITS
    if rest < 0:
        raise EOFError("the bzip2 stream ends early")
    if checksum not in (None, segment.checksum):
        raise OSError(f"the bzip2 stream that ends at byte {segment.start // 8:,} lacks a block")
    is_last = rest < 8 or not segment.bits & (1 << rest) - 1
    if not is_last and rest // 8 != len(_HEADER):
        raise OSError(f"what follows byte {segment.start // 8:,} is not a bzip2 stream")
    return is_last


def _decoded(
    segments: Iterator[_Segment], pool: ThreadPoolExecutor, ahead: int
) -> Iterator[tuple[_Segment, bytes | None]]:
    pending: deque[tuple[_Segment, Future[bytes | None]]] = deque()
    while True:
        for segment in islice(segments, ahead - len(pending)):
            pending.append((segment, pool.submit(_decode, segment)))
        if not pending:
            return
        segment, future = pending.popleft()
        yield segment, future.result()


def _decode(segment: _Segment) -> bytes | None:
    if not segment.is_block:
        return None
    # The checksum of a stream of one block is that block's.
    trailer = _END_MARK << _CHECKSUM_BITS | segment.checksum
    length = segment.length + _MARK_BITS + _CHECKSUM_BITS
    bits = (segment.bits << _MARK_BITS + _CHECKSUM_BITS | trailer) << -length % 8
    try:
        return bz2.decompress(_HEADER + bits.to_bytes((length + 7) // 8))
    except (OSError, ValueError):
        return None


def _segments(file: IO[bytes], start_bit: int) -> Iterator[_Segment]:
    data, base = b"", start_bit // 8 * 8  # `base` is the bit of the file at which `data` starts.
    current: int | None = None
    while chunk := file.read(_READ_BYTES):
        searched = max(0, len(data) - 6)
        data += chunk
        for mark in _marks(data, searched):
            if current is not None and mark >= current + _MARK_BITS:
                yield _cut(data, base, current, mark)
                current = mark
            elif current is None:
                current = mark
        if current is not None:
            data, base, current = data[current // 8 :], base + current // 8 * 8, current % 8
        if len(data) > _MAX_BLOCK_BYTES:
            raise OSError(f"no bzip2 block starts after byte {base // 8:,}")
    if current is not None:
        yield _cut(data, base, current, len(data) * 8)


def _marks(data: bytes, first_byte: int) -> list[int]:
    """The bits at which a mark starts, among those with all seven of their bytes in `data`."""
    found = []
    for mark, shift, pattern in _PATTERNS:
        at = first_byte
        while (at := data.find(pattern, at + 1, len(data) - 1)) > 0:
            if int.from_bytes(data[at - 1 : at + 6]) >> 8 - shift & (1 << _MARK_BITS) - 1 == mark:
                found.append((at - 1) * 8 + shift)
    return sorted(found)


def _cut(data: bytes, base: int, start: int, end: int) -> _Segment:
    bits = int.from_bytes(data[start // 8 : (end + 7) // 8]) >> -end % 8
    return _Segment(base + start, end - start, bits & (1 << end - start) - 1)
