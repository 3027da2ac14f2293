"""Writing a file that the user named, after the one check that every command makes of it."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from linked_wikitext.core.formats import FOLDERS
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.stored import FolderFormat

STANDARD_STREAM = Path("-")

_log = logging.getLogger(__name__)


def check_output(
    output: Path | None, reads: Iterable[Path | None] = (), replaces: FolderFormat | None = None
) -> None:
    """Refuse a file that the command reads, or that belongs to a stored folder.

    `reads` are files, folders of pages, or `-`. `replaces` is what the command is there to rebuild.
    """
    if output is None or output == STANDARD_STREAM or output.is_char_device():
        return
    for path in dict.fromkeys((Path(os.path.abspath(output)), output.resolve())):  # noqa: PTH100
        for folder in path.parents:
            for stored in FOLDERS:
                if stored is not replaces and stored.claims(folder, path):
                    raise LinkedWikitextError(
                        f"{output} belongs to the {stored.name} in {folder}, which writing it "
                        "would damage. Name another place."
                    )
    for source in filter(None, reads):
        if output.is_file() and any(os.path.samestat(output.stat(), s) for s in _statuses(source)):
            raise LinkedWikitextError(
                f"{output} is read as input, and would be lost. Name another file, or if it is "
                "an earlier output, move it away."
            )
        if os.path.isdir(source) and output.resolve().is_relative_to(source.resolve()):  # noqa: PTH112
            _log.warning("%s lies in %s, so the next run may take it for input.", output, source)


def _statuses(source: Path) -> Iterator[os.stat_result]:
    from linked_wikitext.inputs.sources import input_files

    with suppress(OSError, ValueError):  # It may be a title, or a stream with no file behind it.
        if source == STANDARD_STREAM:
            yield os.fstat(sys.stdin.fileno())
        elif source.exists():
            yield from (file.stat() for file in input_files(source))


@contextmanager
def open_output(output: Path | None) -> Iterator[Callable[[str | bytes], object]]:
    """Text is for people and ends a line. Bytes are written as they are."""
    from linked_wikitext.util.files import write_atomically

    if output is None or output == STANDARD_STREAM:
        yield lambda part: click.echo(part, nl=isinstance(part, str))
        return
    with write_atomically(output) as stream:
        yield lambda part: stream.write(
            f"{click.unstyle(part)}\n".encode() if isinstance(part, str) else part
        )
