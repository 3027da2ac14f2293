"""The rows of a table of a graph, in CSV, TSV or Parquet."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import msgspec

from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.files import open_raw, read_lines
from linked_wikitext.util.tables import Row, quoted_rows, with_separator

_BATCH_ROWS = 1024


def text_rows(path: Path) -> tuple[str, Iterator[Row]]:
    """The separator, and rows without comments, the spaces around a cell or empty last cells."""
    # Three cells fit best, since a cell of two columns may hold another separator.
    separator, lines = with_separator(read_lines(path), lambda cells: min(len(cells) - 1, 2))
    lines = (each for each in lines if not each[1].startswith("# "))
    if separator == "\t":
        rows: Iterator[Row] = ((number, _tab_cells(line)) for number, line in lines)
    else:
        rows = quoted_rows(((number, f"{line}\n") for number, line in lines), separator, str(path))
    return separator, _trimmed(rows)


def _trimmed(rows: Iterator[Row]) -> Iterator[Row]:
    for number, cells in rows:
        cells = list(map(str.strip, cells))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _tab_cells(line: str) -> list[str]:
    """Quotes mark a value, unless they are a spreadsheet's: doubled, or around the subject too."""
    cells = line.split("\t")
    if '"' not in line:
        return cells
    return [
        cell[1:-1].replace('""', '"')
        if len(cell) > 1 and cell[0] == cell[-1] == '"' and (line[0] == '"' or '""' in cell[1:-1])
        else cell
        for cell in cells
    ]


def parquet_rows(path: Path) -> Iterator[Row]:
    """The header is row 0. Each cell is written as a CSV file would have it."""
    require_extra("export", "pyarrow")
    from pyarrow import ArrowException, parquet

    try:
        with open_raw(path) as file:
            table = parquet.ParquetFile(file)
            names = [name for name in table.schema_arrow.names if not name.startswith("__index")]
            yield 0, names
            batches = table.iter_batches(_BATCH_ROWS, columns=names)
            rows = (row for batch in batches for row in batch.to_pylist())
            yield from _trimmed(enumerate((list(map(_cell, row.values())) for row in rows), 1))
    except (ArrowException, OSError) as error:
        raise LinkedWikitextError(
            f"{path} is no Parquet file, or is cut short ({error}). Get it again."
        ) from error


def _cell(value: object) -> str:
    if isinstance(value, list):
        return msgspec.json.encode([_cell(each) for each in value]).decode()
    if isinstance(value, float):  # A column of whole numbers with a gap is stored so.
        return f"{Decimal(repr(value)):f}".removesuffix(".0") if abs(value) < 1e30 else ""
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return "" if value is None or isinstance(value, bytes | dict) else str(value)
