"""Reading files as people save them, and writing them so that a crash leaves the old one."""

import bz2
import codecs
import hashlib
import io
import lzma
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, cast

from isal import igzip, isal_zlib

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.zstd import zstd

MAX_LINE_CHARACTERS = 64 << 20
MAX_BLANK_LINES = 100_000
CHEAP_TO_HASH_BYTES = 256 << 20
"""Looking a few things up in a larger file does not repay hashing all of it."""
DAMAGED_STREAM: tuple[type[Exception], ...] = (
    EOFError,
    OSError,
    lzma.LZMAError,
    zlib.error,
    cast(type[Exception], isal_zlib.error),
    zstd.ZstdError,
)
_DAMAGED_TEXT: tuple[type[Exception], ...] = (*DAMAGED_STREAM, UnicodeError)

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decompressed(raw: io.BufferedReader) -> io.BufferedReader:
    """The content of a plain, gzip, bzip2, xz or zstd stream, told apart by its first bytes."""
    magic = raw.peek(6)
    stream: object
    if magic.startswith(b"\x1f\x8b"):
        stream = igzip.IGzipFile(fileobj=raw)
    elif magic.startswith(b"BZh") and magic[4:6] in (b"1A", b"\x17r"):
        stream = bz2.BZ2File(raw)
    elif magic.startswith(b"\xfd7zXZ"):
        stream = lzma.LZMAFile(raw)  # noqa: SIM115
    elif magic.startswith(b"\x28\xb5\x2f\xfd"):
        stream = zstd.ZstdFile(raw)
    else:
        return raw
    return io.BufferedReader(cast(io.RawIOBase, stream), 1 << 18)


def open_raw(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise LinkedWikitextError(
            f"Cannot read {path}: {error.strerror}. Check the path."
        ) from error


def file_digest(path: Path) -> str:
    with open_raw(path) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def encoding_of(head: bytes) -> str:
    """The encoding that a byte order mark announces, or else UTF-8."""
    return next((name for mark, name in _BYTE_ORDER_MARKS if head.startswith(mark)), "utf-8-sig")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The numbered, non-blank lines of a text file, compressed or not, without their endings."""
    number = 0
    with open_raw(path) as raw:
        try:
            for number, line in text_lines(decompressed(raw), str(path)):
                if not line.isspace():
                    yield number, line.removesuffix("\n")
        except _DAMAGED_TEXT as error:
            raise LinkedWikitextError(
                f"{path} is cut short or damaged after line {number} ({error}). Get it again."
            ) from error


def text_lines(stream: io.BufferedReader, origin: str) -> Iterator[tuple[int, str]]:
    """Every line with its number. Whatever ended it becomes a line feed."""
    text = io.TextIOWrapper(stream, encoding_of(stream.peek(4)), "surrogateescape")
    blank = 0
    for number, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARACTERS), ""), 1):
        _check_line(line, place := f"{origin}, line {number}")
        blank = blank + 1 if line.isspace() else 0
        if blank:
            check_blank_lines(blank, place)
        yield number, line


def check_blank_lines(in_a_row: int, place: str) -> None:
    """Refuse a long run of blank lines, since a small compressed file can hold millions."""
    if in_a_row > MAX_BLANK_LINES:
        raise LinkedWikitextError(
            f"{place} follows {MAX_BLANK_LINES:,} blank lines, which is the limit. Remove them."
        )


def _check_line(line: str, place: str) -> None:
    if len(line) >= MAX_LINE_CHARACTERS:
        raise LinkedWikitextError(
            f"{place} is longer than {MAX_LINE_CHARACTERS:,} characters. Put one record on a line."
        )
    if "\0" in line or not _is_decoded(line):
        raise LinkedWikitextError(f"{place} is not UTF-8 text. Save the file as UTF-8.")


def _is_decoded(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return False
    return True


@contextmanager
def write_atomically(path: Path) -> Iterator[IO[bytes]]:
    """Write under a temporary name, and rename to `path` only if the block succeeds."""
    if path.exists() and not path.is_file() and not path.is_dir():
        with path.open("wb") as device:  # A pipe or /dev/stdout must not be replaced.
            yield device
        return
    if path.is_dir():
        raise LinkedWikitextError(f"{path} is a folder. Name a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with unfinished.open("wb") as stream:
            yield stream
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
