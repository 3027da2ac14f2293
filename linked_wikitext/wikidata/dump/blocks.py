"""Cutting a dump into blocks of whole lines, each with a bookmark from which to go on."""

import codecs
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from linked_wikitext.store.workspace import DumpError
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import DAMAGED_STREAM, decompressed, encoding_of, open_raw
from linked_wikitext.wikidata.dump import bzip2
from linked_wikitext.wikidata.dump.entity_data import REPLY, entity_lines

BLOCK_BYTES = 2 << 20
MAX_LINE_BYTES = 64 << 20


class Bookmark(Struct, frozen=True):
    """A place in a dump's content, and the nearest earlier one at which reading can start."""

    offset: int = 0
    restart_offset: int = 0
    restart_position: int = 0
    """The position is a byte of a plain file, a bit of a bzip2 file, and 0 in any other."""


class Block(NamedTuple):
    lines: bytes
    offset: int
    end: Bookmark
    file_bytes: int
    """How much of the file has been read."""
    after_long_line: bool
    """Whether a line over the limit was left out just before."""


def read_blocks(path: Path, start: Bookmark, threads: int) -> Iterator[Block]:
    with open_raw(path) as raw:
        try:
            yield from _cut_at_lines(path, raw, start, threads)
        except DAMAGED_STREAM as error:
            if getattr(error, "errno", None):  # The disk failed, and not the dump.
                raise LinkedWikitextError(
                    f"Cannot read {path}: {error}. Check its disk, then run the command again."
                ) from error
            raise DumpError(
                f"{path} is cut short or damaged ({error}). Download it again."
            ) from error


def _cut_at_lines(
    path: Path, raw: BufferedReader, start: Bookmark, threads: int
) -> Iterator[Block]:
    held: list[bytes | memoryview] = []
    first = line_start = start.offset  # Of the block, and of the line that is not yet whole.
    after_long_line = False
    end = start.restart_offset
    pieces = read_pieces(raw, start.restart_position, threads)
    for restart_position, piece in pieces:
        offset, end = end, end + len(piece)
        if offset == 0:
            _check_encoding(path, piece)
            if REPLY.match(piece):
                piece = entity_lines(chain([piece], (rest for _, rest in pieces)), path)
                restart_position, end = None, len(piece)
        if end <= first:
            continue
        begin = max(0, first - offset)
        newline = piece.find(b"\n", begin)
        if (end if newline < 0 else offset + newline) - line_start > MAX_LINE_BYTES:
            held, after_long_line = [], True
            if newline < 0:
                continue
            begin, first = newline + 1, offset + newline + 1
        if newline < 0:
            held.append(piece[begin:])
            continue
        cut = piece.rfind(b"\n") + 1
        line_start, view = offset + cut, memoryview(piece)
        restart = (0, 0) if restart_position is None else (offset, restart_position)
        lines = b"".join([*held, view[begin:cut]])
        yield Block(lines, first, Bookmark(line_start, *restart), _tell(raw), after_long_line)
        held, first, after_long_line = [view[cut:]], line_start, False
    if (lines := b"".join(held)) or after_long_line:
        yield Block(lines, first, Bookmark(end), _tell(raw), after_long_line)


def read_pieces(
    raw: BufferedReader, position: int, threads: int
) -> Iterator[tuple[int | None, bytes]]:
    """The content in pieces, each with the position from which to read it again, if it has one."""
    if bzip2.is_bzip2(raw.peek(10)):
        yield from bzip2.read_blocks(raw, position, threads)
        return
    stream = decompressed(raw)
    if position:
        raw.seek(position)
    while piece := stream.read(BLOCK_BYTES):
        yield position if stream is raw else None, piece
        position += len(piece)


def _tell(raw: BufferedReader) -> int:
    return raw.tell() if raw.seekable() else 0


def _check_encoding(path: Path, head: bytes) -> None:
    if head.startswith((b"PK\x03\x04", b"7z\xbc\xaf")) or head[257:262] == b"ustar":
        raise DumpError(f"{path} is an archive. Unpack it, and name the dump inside.")
    if encoding_of(head) != "utf-8-sig" or b"\0" in head.removeprefix(codecs.BOM_UTF8)[:4]:
        raise DumpError(f"{path} is not UTF-8 text: it may be UTF-16. Save it as UTF-8.")
