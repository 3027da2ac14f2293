"""Texts in CSV, TSV or Parquet. Each row becomes the JSON record that it stands for."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import msgspec

from linked_wikitext.core.document import RawPage
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.progress import Advance
from linked_wikitext.util.tables import quoted_rows, tab_rows, with_separator

Columns = Mapping[str, str]
"""This maps a record's key to the column that holds it, where that has another name."""

KEYS = ("text", "title", "id", "links", "url")
PARQUET_MARK = b"PAR1"

_MOST_TITLE_ROWS = 5
_BATCH_ROWS = 64


def csv_pages(lines: Iterable[tuple[int, str]], origin: str, columns: Columns) -> Iterator[RawPage]:
    wanted = _folded(columns.get("text", "text"))

    def is_header(cells: Sequence[str]) -> bool:
        return wanted in map(_folded, cells)

    separator, lines = with_separator(lines, is_header)
    rows = tab_rows(lines, origin) if separator == "\t" else quoted_rows(lines, separator, origin)
    above = []
    for _, header in islice(rows, _MOST_TITLE_ROWS + 1):
        if is_header(header):
            break
        above.append(header)
    else:
        raise _no_column(
            origin, columns.get("text", "text"), "text", max(above, key=len, default=[])
        )
    places = {key: header.index(name) for key, name in _chosen(header, origin, columns).items()}
    for number, cells in rows:
        place = f"{origin}, line {number}"
        if any(cells[len(header) :]):
            reason = (
                f"it has more cells than the header. Put a text that holds {separator!r} in quotes."
            )
            yield RawPage(place, "json", b"", refusal=reason)
        else:
            yield _page(
                place, {key: cells[n] for key, n in places.items() if n < len(cells)}, columns
            )


def parquet_pages(
    file: io.BufferedReader, origin: str, columns: Columns, advance: Advance | None
) -> Iterator[RawPage]:
    require_extra("export", "pyarrow")
    from pyarrow import ArrowException, parquet

    size = file.seek(0, io.SEEK_END)
    try:
        table = parquet.ParquetFile(file)
        chosen, number = _chosen(table.schema_arrow.names, origin, columns), 0
        for batch in table.iter_batches(_BATCH_ROWS, columns=list(set(chosen.values()))):
            if advance:
                advance(size * len(batch) / table.metadata.num_rows)
            for row in batch.to_pylist():
                number += 1
                cells = {key: row[name] for key, name in chosen.items()}
                yield _page(f"{origin}, row {number}", cells, columns)
    except ArrowException as error:
        raise LinkedWikitextError(
            f"{origin} is cut short or damaged ({error}). Get it again."
        ) from error


def _chosen(header: Sequence[str], origin: str, columns: Columns) -> dict[str, str]:
    """Each key's column, as the header spells it. An empty name leaves a key out."""
    spelled = {_folded(name): name for name in reversed(header)}
    names = {key: name for key in (*KEYS, "wikidata_id") if (name := columns.get(key, key))}
    for key, name in names.items():
        if _folded(name) not in spelled and (key == "text" or key in columns):
            raise _no_column(origin, name, key, header)
    return {key: spelled[_folded(name)] for key, name in names.items() if _folded(name) in spelled}


def _no_column(origin: str, name: str, key: str, header: Sequence[str]) -> LinkedWikitextError:
    found = ", ".join(repr(each[:40]) for each in header[:12]) or "none"
    return LinkedWikitextError(
        f"{origin} has no column {name!r} (its columns: {found}). "
        f"Give the file a header, and name the column with --column {key}=NAME."
    )


def _page(place: str, cells: dict[str, Any], columns: Columns) -> RawPage:
    record = {"text": ""} | {key: cell for key, cell in cells.items() if cell not in (None, "")}
    if "id" in record:
        record["id"] = str(record["id"])
        if record["id"].isdigit() and "id" not in columns:  # It numbers the rows.
            del record["id"]
    if isinstance(links := record.get("links"), str):
        record["links"] = msgspec.Raw(links)
    return RawPage(place, "json", msgspec.json.encode(record))


def _folded(name: str) -> str:
    return name.strip().casefold()
