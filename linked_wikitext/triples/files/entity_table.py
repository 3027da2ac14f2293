"""A table with a row for each thing and a column for each property. Neo4j's nodes are one."""

import re
import sqlite3
from ast import literal_eval
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from linked_wikitext.triples.files.triple_table import id_space
from linked_wikitext.triples.options import GraphOptions, folded
from linked_wikitext.triples.triple import ObjectForm, Triple, Triples
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.tables import Row
from linked_wikitext.util.words import words

_IDS = ("id", "identifier", "uri", "iri", "key", "sku", "code")
_NAMES = ("name", "full name", "title", "pref label", "label")
_THINGS = words("""
    album article book city company country disease drug entity film game gene item model movie
    organisation organization person place player product song species team term
""")
_OF_ALIASES = words("alias aliases aka synonym synonyms")
_OF_DESCRIPTIONS = words("abstract comment comments definition description notes overview summary")
_OF_LISTS = _OF_ALIASES | words("cast categories genre genres ingredients keywords tags")
_NOTHING = words("n/a null nan \\n - – — #n/a #div/0! #value! #ref! #name? #num! #null!")
_FLAGS = words("true false yes no")
_NEO4J = re.compile(
    r"(?P<name>[^:]*):(?P<kind>ID|LABEL|IGNORE|string|int|long|float|double|boolean|byte|short|char"
    r"|date|datetime|localdatetime|time|localtime|duration|point)(?:\((?P<space>.+)\))?(?P<list>\[])?",
    re.IGNORECASE,
)
_LONGEST_LIST = 10_000
_NUMBERED = re.compile(r"|unnamed: 0|index")


def is_key_heading(heading: str) -> bool:
    """Whether a column of this name may hold the things' ids or names."""
    name, is_typed = folded(_plain(heading)), _NEO4J.fullmatch(heading) is not None
    is_key = name in (*_IDS, *_NAMES) or name in _THINGS
    return is_typed or is_key or name.endswith((" id", " name", " title"))


class RowIds:
    """The rows' ids by their names, since one row may refer to another by either."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE IF NOT EXISTS things (id PRIMARY KEY, name) WITHOUT ROWID")
        self.resolved = lru_cache(1 << 16)(self._resolved)

    def add(self, identifier: str, name: str) -> bool:
        """Note the row, and return False if an earlier one has this id."""
        query = "INSERT OR IGNORE INTO things VALUES (?, ?)"
        return self._database.execute(query, (identifier, name)).rowcount > 0

    def finish(self) -> bool:
        """Whether there is any row."""
        self._database.execute("CREATE INDEX by_name ON things (name)")
        return self._database.execute("SELECT 1 FROM things").fetchone() is not None

    def _resolved(self, cell: str) -> str | None:
        if self._database.execute("SELECT 1 FROM things WHERE id = ?", (cell,)).fetchone():
            return cell
        query = "SELECT id FROM things WHERE name = ? LIMIT 2"
        found = self._database.execute(query, (cell,)).fetchall()
        return found[0][0] if len(found) == 1 else None


class EntityTable:
    def __init__(
        self,
        header: list[str],
        path: Path,
        options: GraphOptions,
        database: sqlite3.Connection,
        skipped: Counter[str],
    ) -> None:
        self._path, self._skipped, self._rows = path, skipped, RowIds(database)
        self._typed = [_NEO4J.fullmatch(each) for each in header]
        self._header = list(map(_plain, header))
        self._folded = list(map(folded, self._header))
        self._id, self._name = self._keys(options)
        typed_id = self._typed[self._id] if self._id is not None else None
        self._space = id_space(typed_id and typed_id["space"])
        self._separators = {folded(name): each for name, each in options.split.items()}
        self._columns = [
            n
            for n, name in enumerate(self._folded)
            if n not in (self._id, self._name)
            and self._kind(n) != "IGNORE"
            and not _NUMBERED.fullmatch(name)
        ]

    def triples(self, rows: Iterator[Row]) -> Triples:
        for number, cells in rows:
            if len(cells) > len(self._header):
                raise LinkedWikitextError(
                    f"{self._path}, line {number} has more cells than the header. "
                    "Put a cell that holds the separator in quotes."
                )
            cells = [_unquoted(each) for each in cells] + [""] * (len(self._header) - len(cells))
            yield from ((f"line {number}", each) for each in self._row(number, cells))

    def _row(self, number: int, cells: list[str]) -> Iterator[Triple]:
        name = "" if self._name is None else cells[self._name]
        key = name if self._id is None else cells[self._id]
        if not key:
            heading = self._header[self._name or 0 if self._id is None else self._id]
            raise LinkedWikitextError(
                f"{self._path}, line {number} has no {heading!r}. Fill it in, or remove the line."
            )
        subject = self._space + key
        if not self._rows.add(subject, name) and self._id is None:
            subject = f"{name} (line {number})"  # Two films may have one title.
        if name:
            yield Triple(subject, self._header[self._name or 0], name, "name")
        if self._id is not None and self._folded[self._id] in ("sku", "code") and not key.isdigit():
            yield Triple(subject, self._header[self._id], key, "alias")
        for column in self._columns:
            heading, form = self._header[column], _form_of(self._folded[column])
            for value in self._values(column, cells[column]):
                if value.lower() in _FLAGS or value.startswith(("http://", "https://")):
                    self._skipped["flags_and_addresses"] += 1
                elif value and value.lower() not in _NOTHING:
                    yield Triple(subject, heading, value, form)

    def _values(self, column: int, cell: str) -> list[str]:
        name, typed = self._folded[column], self._typed[column]
        if cell.startswith("[") and len(cell) < _LONGEST_LIST:  # As JSON or Python writes a list.
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return [str(each).strip() for each in literal_eval(cell)]
        separator = self._separators.get(name)
        if separator is None and name not in _OF_DESCRIPTIONS:
            is_list = name in _OF_LISTS or bool(typed and typed["list"])
            usual = "|;," if is_list else "|;"
            separator = next((each for each in usual if each in cell), None)
        return [each.strip() for each in cell.split(separator)] if separator else [cell]

    def _keys(self, options: GraphOptions) -> tuple[int | None, int | None]:
        """The columns of the id and of the name. One may stand for both."""
        names, numbers = self._folded, range(len(self._folded))
        left_out = set(map(folded, options.leave_out))

        def first(*tests: Iterator[int]) -> int | None:
            return next((n for test in tests for n in test if names[n] not in left_out), None)

        def called(*wanted: str | None) -> Iterator[int]:
            return (n for each in wanted if each for n in numbers if names[n] == folded(each))

        start = next((n for n in numbers if not _NUMBERED.fullmatch(names[n])), 0)
        identifier = first(
            called(options.id_column),
            (n for n in numbers if self._kind(n) == "ID"),
            called("id"),
            (n for n in numbers[start : start + 1] if names[n] in _IDS or names[n].endswith(" id")),
        )
        after_id = [n for n in numbers[start:] if n != identifier][:1]
        name = first(
            called(options.name_column, *_NAMES[:2]),
            (n for n in after_id if names[n] in _THINGS or names[n].endswith((" name", " title"))),
            called(*_NAMES[2:]),
        )
        if (
            name is not None
            and names[name] in ("first name", "last name")
            and not options.name_column
        ):
            name = identifier = None
        if identifier is None and name is None:
            raise LinkedWikitextError(
                f"{self._path} is no list of triples, and has no column of names "
                f"(its columns: {', '.join(repr(each[:40]) for each in self._header[:12])}). "
                "Give it a header, and name the column with --name-column."
            )
        return identifier, name

    def _kind(self, column: int) -> str:
        typed = self._typed[column]
        return typed["kind"].upper() if typed else ""


def _plain(heading: str) -> str:
    """Return a heading without the type that Neo4j adds. Its `:LABEL` column holds types."""
    if typed := _NEO4J.fullmatch(heading):
        return "type" if typed["kind"].upper() == "LABEL" else typed["name"] or "id"
    return heading


def _form_of(heading: str) -> ObjectForm:
    if heading in _OF_ALIASES:
        return "alias"
    return "description" if heading in _OF_DESCRIPTIONS else "field"


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
