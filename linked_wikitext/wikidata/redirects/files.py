"""The (title, target) pairs in each form that Wikipedia's redirects come in."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Literal
from xml.parsers import expat

from linked_wikitext.core.titles import parse_title
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import (
    DAMAGED_STREAM,
    MAX_LINE_CHARACTERS,
    decompressed,
    encoding_of,
    open_raw,
    read_lines,
)
from linked_wikitext.wikidata.dump.blocks import read_pieces
from linked_wikitext.wikidata.redirects.sql import SqlRow, read_rows

Redirect = tuple[str, str]

_log = logging.getLogger(__name__)
_DAMAGE: tuple[type[Exception], ...] = (*DAMAGED_STREAM, UnicodeError, expat.ExpatError)
_HEAD_BYTES = 4096
_MAX_FIELD_CHARACTERS = 1 << 12
_SQL_START = re.compile(r"(?:--|/\*|(?:DROP|CREATE) TABLE |INSERT INTO )[^\t\n]*(?:\n|$)", re.I)
_SQL_DATABASE = re.compile(r"^-- Host: .*Database: (\w+)", re.MULTILINE)
_XML_DATABASE = re.compile(r"<dbname>(\w+)</dbname>")
_HEADER = re.compile(r"(?:\w+[_ ])?(?:from|to|source|target|redirect|title|alias)(?:_\w+)?", re.I)
_TARGET_HEADER = re.compile(r"target|(?<![a-z])to(?![a-z])", re.I)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def form_of(path: Path) -> Literal["xml", "sql", "tsv", "snapshot", "archive"]:
    """Tell a file's form from its content, and warn if it says that it is from another wiki."""
    if not path.is_file():
        raise LinkedWikitextError(f"{path} is not a regular file. Save the redirects to one.")
    with _text(path, errors="replace") as text:
        head = text.read(_HEAD_BYTES).lstrip()
    database = _SQL_DATABASE.search(head) or _XML_DATABASE.search(head)
    if database and database[1] != "enwiki":
        _log.warning(
            "%s is from %s, not enwiki: only its redirects to English titles can resolve.",
            path,
            database[1],
        )
    if "ustar" in head[:300] and "\0" in head:
        return "archive"
    if re.match(r'\{\s*"', head):
        return "snapshot"
    if head.startswith("<"):
        return "xml"
    return "sql" if _SQL_START.match(head) else "tsv"


@contextmanager
def _damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise LinkedWikitextError(
            f"{path} is cut short or damaged ({error}). Download it again."
        ) from error


@contextmanager
def _text(path: Path, errors: str) -> Iterator[io.TextIOWrapper]:
    with open_raw(path) as raw, _damage_named(path):
        stream = decompressed(raw)
        yield io.TextIOWrapper(stream, encoding_of(stream.peek(4)), errors)


def sql_rows(path: Path) -> Iterator[SqlRow]:
    # The tables' columns are binary, so a few old titles are not UTF-8.
    with _text(path, errors="surrogateescape") as text:
        yield from read_rows(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), str(path))


def xml_redirects(path: Path, threads: int) -> Iterator[Redirect]:
    reader = _XmlReader(path)
    with open_raw(path) as raw, _damage_named(path):
        for _, piece in read_pieces(raw, 0, threads):
            yield from reader.feed(piece)
        yield from reader.feed(b"", is_last=True)


class _XmlReader:
    """It takes text only inside `title` and `ns`, so the articles cost no Python call."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._parser = expat.ParserCreate()
        self._parser.StartDoctypeDeclHandler = self._refuse
        self._parser.StartElementHandler = self._start_root
        self._fields = {"title": "", "ns": "0"}
        self._field = "title"
        self._found: list[Redirect] = []

    def feed(self, piece: bytes, is_last: bool = False) -> list[Redirect]:
        self._parser.Parse(piece, is_last)
        found, self._found = self._found, []
        return found

    def _refuse(self, *_: object) -> None:
        raise LinkedWikitextError(
            f"{self._path} is not a MediaWiki XML dump. Name one, such as "
            "enwiki-latest-pages-articles.xml.bz2."
        )

    def _start_root(self, name: str, _: dict[str, str]) -> None:
        if name != "mediawiki":
            self._refuse()
        self._parser.StartElementHandler = self._start

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name in self._fields:
            self._field, self._fields[name] = name, ""
        elif name == "redirect" and self._fields["ns"].strip() == "0":
            self._found.append((self._fields["title"], attributes.get("title", "")))
        self._parser.CharacterDataHandler = self._add_text if name in self._fields else None

    def _add_text(self, text: str) -> None:
        self._fields[self._field] = (self._fields[self._field] + text)[:_MAX_FIELD_CHARACTERS]


def tsv_redirects(path: Path) -> Iterator[Redirect]:
    good, bad, first_fault = 0, 0, ""
    for number, fields in _without_header(_tsv_rows(path)):
        try:
            if len(fields) != 2:
                raise LinkedWikitextError("it is not a title, a tab and the title's target.")
            redirect = parse_title(fields[0]), parse_title(fields[1])
        except LinkedWikitextError as error:
            bad, first_fault = bad + 1, first_fault or f"line {number}: {error}"
            if bad > good + 1000:
                break
        else:
            good += 1
            yield redirect
    if bad > good:
        raise LinkedWikitextError(
            f"{path}, {first_fault} Give redirects as a TSV of two columns, an XML dump, "
            "or page.sql with redirect.sql."
        )
    if bad:
        _log.warning("%s: %s lines were skipped, starting with %s", path, f"{bad:,}", first_fault)


def _tsv_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in read_lines(path):
        if not line.startswith("#"):  # No title holds one, so this is a comment.
            yield number, _unquoted([field.strip() for field in line.strip().split("\t")])


def _unquoted(fields: list[str]) -> list[str]:
    """Undo a spreadsheet's quoting. `"Heroes"` is a title, so quotes alone prove nothing."""
    matches = list(map(_QUOTED.fullmatch, fields))
    return [
        match[1].replace('""', '"')
        if match and (all(matches) or '"' in match[1] or "," in match[1])
        else field
        for field, match in zip(fields, matches, strict=True)
    ]


def _without_header(rows: Iterator[tuple[int, list[str]]]) -> Iterable[tuple[int, list[str]]]:
    """A header that names the target first turns every row round."""
    first = next(rows, None)
    if first is None:
        return ()
    if len(first[1]) != 2 or not all(map(_HEADER.fullmatch, first[1])):
        return chain([first], rows)
    step = -1 if _TARGET_HEADER.search(first[1][0]) else 1
    return ((number, fields[::step]) for number, fields in rows)
