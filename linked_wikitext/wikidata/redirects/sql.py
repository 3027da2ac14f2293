"""The rows of a MySQL or MariaDB dump, as Wikimedia publishes its tables."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linked_wikitext.util.errors import LinkedWikitextError

_STRING = r"'(?:[^'\\]++|\\.|'')*+'"
_CREATE = re.compile(r"CREATE TABLE (?:IF NOT EXISTS )?`?(\w+)`?", re.IGNORECASE)
_COLUMN = re.compile(r"\s+`(\w+)` ")
_INSERT = re.compile(
    r"(?:INSERT(?: IGNORE)?|REPLACE) INTO `?(\w+)`?\s*(?:\(([^()]*)\)\s*)?VALUES", re.IGNORECASE
)
_ROW = re.compile(rf"\s*+\(((?:[^'()]++|{_STRING})*+)\)\s*+([,;])")
_VALUE = re.compile(rf"(?:_binary ?)?({_STRING})|([^,\s]+)")
_ESCAPE = re.compile(r"\\(.)|''")
_ESCAPED = {"0": "\0", "b": "\b", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a"}
_HEX = re.compile(r"0x(?:[0-9A-Fa-f]{2})+")


class SqlRow(NamedTuple):
    table: str
    values: dict[str, str | None]
    """The values go by column. Numbers stay text, and NULL is None."""
    line: int


def read_rows(lines: Iterable[str], origin: str) -> Iterator[SqlRow]:
    """Rows may share a line, as MySQL writes them, or have one each, as MariaDB does."""
    created: dict[str, list[str]] = {}
    columns: list[str] = []
    table: str | None = None  # Set while inside an INSERT.
    number = 0
    for number, line in enumerate(lines, 1):
        position = 0
        if table is None:
            if insert := _INSERT.match(line):
                table, position = insert[1], insert.end()
                columns = re.findall(r"\w+", insert[2] or "") or created.get(table, [])[:]
            elif line.startswith("INSERT"):
                position = len("INSERT")
            elif create := _CREATE.match(line):
                columns = created[create[1]] = []
            elif column := _COLUMN.match(line):
                columns.append(column[1])
        while table is not None and (row := _ROW.match(line, position)):
            values = [_parse(string, bare) for string, bare in _VALUE.findall(row[1])]
            if len(values) != len(columns):
                raise LinkedWikitextError(
                    f"{origin}, line {number}: a row has {len(values)} values, and the table "
                    f"`{table}` has {len(columns)} columns. Use the file as Wikimedia publishes "
                    "it, with its CREATE TABLE."
                )
            yield SqlRow(table, dict(zip(columns, values, strict=True)), number)
            table, position = table if row[2] == "," else None, row.end()
        if (position or table) and line[position:].strip():
            raise LinkedWikitextError(
                f"{origin}, line {number}, column {position + 1}: this is not a whole SQL row, "
                "so the file is cut short or damaged. Download it again."
            )
    if table is not None:
        raise LinkedWikitextError(
            f"{origin} is cut short: it ends inside an INSERT, at line {number}. Download it again."
        )


def _parse(string: str, bare: str) -> str | None:
    if string:
        text = string[1:-1]
        return _ESCAPE.sub(_unescape, text) if "\\" in text or "'" in text else text
    if bare.startswith("0x") and _HEX.fullmatch(bare):
        return bytes.fromhex(bare[2:]).decode(errors="surrogateescape")
    return None if bare.upper() == "NULL" else bare


def _unescape(match: re.Match[str]) -> str:
    return _ESCAPED.get(match[1], match[1]) if match[1] else "'"
