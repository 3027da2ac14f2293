"""The redirects that an Enterprise snapshot lists on each page's line."""

import tarfile
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct, field

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import DAMAGED_STREAM, decompressed, open_raw

_DAMAGE: tuple[type[Exception], ...] = (*DAMAGED_STREAM, tarfile.TarError, UnicodeError)


class _Named(Struct):
    name: str = ""
    identifier: str = "enwiki"


class _Event(Struct):
    type: str = ""


class _Line(Struct):
    name: str
    redirects: list[_Named] | None = None
    is_part_of: _Named = field(default_factory=_Named)
    event: _Event = field(default_factory=_Event)


def snapshot_redirects(path: Path, is_archive: bool) -> Iterator[tuple[str, str]]:
    with open_raw(path) as raw:
        try:
            if not is_archive:
                yield from _in_lines(decompressed(raw), str(path))
                return
            with tarfile.open(fileobj=decompressed(raw), mode="r|") as archive:
                for member in archive:
                    if member.name.endswith("json") and (lines := archive.extractfile(member)):
                        yield from _in_lines(lines, f"{path}, {member.name}")
        except _DAMAGE as error:
            raise LinkedWikitextError(
                f"{path} is cut short or damaged ({error}). Download it again."
            ) from error


def _in_lines(lines: IO[bytes], origin: str) -> Iterator[tuple[str, str]]:
    for number, text in enumerate(lines, 1):
        try:
            line = (
                None
                if text.isspace()
                else msgspec.json.decode(text.removeprefix(BOM_UTF8), type=_Line)
            )
        except (msgspec.DecodeError, RecursionError) as error:
            raise LinkedWikitextError(
                f"{origin}, line {number} is no page of an Enterprise snapshot ({error}). "
                "Mend the line, or remove it."
            ) from error
        if line and line.is_part_of.identifier == "enwiki" and line.event.type != "delete":
            yield from ((redirect.name, line.name) for redirect in line.redirects or ())
