"""The raw pages in a file, a folder or an archive, streamed in a fixed order."""

import io
import logging
import os
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Self

import msgspec

from linked_wikitext.core.corpus import SPLIT_FILE
from linked_wikitext.core.document import RawPage
from linked_wikitext.core.formats import DATASET
from linked_wikitext.inputs.forms import (
    HEAD_BYTES,
    MAX_PAGE_BYTES,
    TOO_LARGE,
    Unreadable,
    form_of,
    holds_one_page,
    is_backup,
    is_clutter,
    is_clutter_folder,
    title_in_name,
)
from linked_wikitext.inputs.json_pages import json_pages
from linked_wikitext.inputs.streams import BUFFER_BYTES, reader
from linked_wikitext.inputs.tables import PARQUET_MARK, Columns, csv_pages, parquet_pages
from linked_wikitext.inputs.wikiextractor import doc_pages
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import DAMAGED_STREAM, decompressed, open_raw, text_lines
from linked_wikitext.util.progress import Advance

_log = logging.getLogger(__name__)
_DAMAGE: tuple[type[Exception], ...] = (*DAMAGED_STREAM, tarfile.TarError, UnicodeError)
_MAX_ARCHIVE_DEPTH = 2


class _Listing(msgspec.Struct):
    files: dict[str, msgspec.Raw] = {}


def input_files(path: Path) -> Iterator[Path]:
    """The file itself, or those in a folder and its subfolders, by name, without clutter."""
    if not path.exists():
        raise LinkedWikitextError(f"{path} does not exist. Name a file, a folder or a tar archive.")
    return _files_under(path, frozenset()) if path.is_dir() else iter((path,))


def iter_raw_pages(
    path: Path, advance: Advance | None = None, columns: Columns | None = None
) -> Iterator[RawPage]:
    """Every page under `path`. `advance` is called with each amount of bytes read from the disk."""
    found = False
    for file in input_files(path):
        name = _printable(file.name if file == path else file.relative_to(path).as_posix())
        if file != path and _is_passed_over(name):
            continue
        try:
            for page in _pages_in_file(file, name, advance, columns or {}):
                found = True
                yield page
        except LinkedWikitextError as error:
            if file == path or not holds_one_page(name):  # Nobody knows how much is lost.
                raise
            found = True
            reason = f"it cannot be read ({error.__cause__}). Get it again."
            yield RawPage(name, "html", b"", title_in_name(name), reason.replace(str(file), name))
    if not found:
        raise LinkedWikitextError(
            f"{path} holds no pages. Give HTML, .txt, JSONL or CSV files, or a tar archive of them."
        )


def raw_pages_from_bytes(
    content: bytes, origin: str, columns: Columns | None = None
) -> Iterator[RawPage]:
    """The pages in content that has no file name, such as standard input."""
    with _reporting_damage(origin):
        yield from _pages_in(reader(io.BytesIO(content)), origin, None, columns or {})


def _files_under(folder: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in ancestors:  # A symbolic link leads back up.
        return
    for name in _names_in(folder):
        path = folder / name
        if path.is_dir():
            # A browser saves a page's pictures and frames beside it, under NAME_files.
            saved = (folder / f"{name.removesuffix('_files')}.{end}" for end in ("html", "htm"))
            is_assets = name.endswith("_files") and any(page.exists() for page in saved)
            if not (is_assets or is_clutter_folder(name)):
                yield from _files_under(path, ancestors | {real})
        elif path.is_file() and not is_clutter(name):
            yield path


def _names_in(folder: Path) -> list[str]:
    """The pages of a dataset folder are the splits that its manifest lists."""
    if DATASET.is_finished(folder):
        return sorted(filter(SPLIT_FILE.fullmatch, DATASET.open(folder, _Listing).files))
    return sorted(entry.name for entry in os.scandir(folder))


def _printable(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _is_passed_over(name: str) -> bool:
    if is_backup(name):
        _log.warning("%s is named like a backup, and is not read. To read it, rename it.", name)
    return is_backup(name)


@contextmanager
def _reporting_damage(place: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise LinkedWikitextError(
            f"{place} is cut short or damaged ({error}). Get it again."
        ) from error


def _pages_in_file(
    file: Path, name: str, advance: Advance | None, columns: Columns
) -> Iterator[RawPage]:
    with open_raw(file) as raw, _reporting_damage(str(file)):
        if raw.peek(len(PARQUET_MARK)).startswith(PARQUET_MARK) and raw.seekable():
            yield from parquet_pages(raw, name, columns, advance)
        else:
            yield from _pages_in(reader(raw, advance=advance), name, name, columns)


def _pages_in(
    source: io.BufferedReader, origin: str, name: str | None, columns: Columns, depth: int = 0
) -> Iterator[RawPage]:
    unpacked = decompressed(source)
    head = unpacked.read(HEAD_BYTES)
    stream = reader(unpacked, head)
    form = "table" if columns and name is None else form_of(name, head)
    title = title_in_name(name) if name else None
    if form == "tar" and depth >= _MAX_ARCHIVE_DEPTH:
        form = Unreadable("it is an archive within archives. Unpack it.")
    if isinstance(form, Unreadable):
        yield RawPage(origin, "text", b"", title, form.reason)
    elif form == "tar":
        yield from _pages_in_tar(stream, columns, depth)
    elif form == "json":
        yield from json_pages(stream, head, origin, name)
    elif form == "table":
        yield from csv_pages(text_lines(stream, origin), origin, columns)
    elif form == "docs":
        yield from doc_pages(text_lines(stream, origin), origin)
    elif len(content := stream.read(MAX_PAGE_BYTES + 1)) > MAX_PAGE_BYTES:
        yield RawPage(origin, form, b"", title, TOO_LARGE)
    else:
        yield RawPage(origin, form, content, title)


def _pages_in_tar(stream: io.BufferedReader, columns: Columns, depth: int) -> Iterator[RawPage]:
    with tarfile.open(fileobj=stream, mode="r|", bufsize=BUFFER_BYTES, tarinfo=_Member) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # Or it keeps every header.
            path = PurePosixPath(_printable(member.name))
            if is_clutter(path.name) or any(map(is_clutter_folder, path.parts[:-1])):
                continue
            if (
                member.isfile()
                and not _is_passed_over(str(path))
                and (content := archive.extractfile(member))
            ):
                yield from _pages_in(reader(content), str(path), str(path), columns, depth + 1)
    while stream.read(BUFFER_BYTES):  # A compressed stream's checksum comes at its very end.
        pass


class _Member(tarfile.TarInfo):
    """tarfile takes a missing or broken header for the archive's end. This does not."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(f"{error} in the archive") from error
