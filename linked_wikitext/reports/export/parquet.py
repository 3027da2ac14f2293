"""Parquet: a file a split, a row a record, and the same schema whatever the data."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from linked_wikitext.core.corpus import Record
from linked_wikitext.dataset.tables import Tables
from linked_wikitext.dataset.tally import NO_LICENCE
from linked_wikitext.reports.card.front_matter import front_matter
from linked_wikitext.reports.credit import GraphCredit
from linked_wikitext.reports.export.splits import batches
from linked_wikitext.reports.schema import RECORD_COLUMNS, TABLE_COLUMNS, Column
from linked_wikitext.util.errors import LinkedWikitextError

_ROW_GROUP_TOKENS = 200_000
_ROW_GROUP_ROWS = 50_000
_DESCRIPTION = """\
# Text linked to {name}

A Parquet export of a linked-wt2 corpus. Each row's `license` gives the terms of its text, and its
`url` leads to the article and the history that credits its editors.
{terms}

`tables/` names every id and relation that the rows use: `load_dataset(folder, "entities")` and
`load_dataset(folder, "relations")` read it. The card of the dataset explains the columns.
"""


def write_parquet(
    splits: Mapping[str, Iterable[Record]],
    tables: Tables,
    folder: Path,
    credit: GraphCredit,
    notice: str,
) -> None:
    schema = arrow_schema(RECORD_COLUMNS)
    licences: set[str] = set()
    for split, records in splits.items():
        with pq.ParquetWriter(folder / f"{split}.parquet", schema, compression="zstd") as writer:
            for batch in map(list, batches(records, _ROW_GROUP_TOKENS)):
                licences.update(record.license or NO_LICENCE for record in batch)
                try:
                    table = pa.Table.from_pylist(msgspec.to_builtins(batch), schema)
                except (OverflowError, pa.ArrowInvalid) as error:
                    raise LinkedWikitextError(
                        f"A number in {split} is too large for its Parquet column ({error}). "
                        "Check the records' `revision` and `offsets`."
                    ) from error
                writer.write_table(table)
    (folder / "tables").mkdir()
    rows = {
        "tables/entities.parquet": tables.entities(),
        "tables/relations.parquet": tables.relations(),
    }
    filled = [name for name in rows if _write_table(rows[name], folder / name)]
    # Left to itself, `datasets` would call the valid split `validation`.
    files = {split: [f"{split}.parquet"] for split in splits}
    header = front_matter(files, licences, RECORD_COLUMNS, credit, filled)
    description = _DESCRIPTION.format(**credit._asdict())
    (folder / "README.md").write_bytes(f"{header}\n\n{description}{notice}".encode())


def _write_table(rows: Iterator[object], path: Path) -> int:
    """Returns how many rows there were."""
    schema, count = arrow_schema(TABLE_COLUMNS[path.stem]), 0
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while batch := list(islice(rows, _ROW_GROUP_ROWS)):
            writer.write_table(pa.Table.from_pylist(msgspec.to_builtins(batch), schema))
            count += len(batch)
    return count


def arrow_schema(columns: Mapping[str, Column]) -> pa.Schema:
    return pa.schema([(name, _arrow_type(column)) for name, column in columns.items()])


def _arrow_type(column: Column) -> pa.DataType:
    if isinstance(column, str):
        return pa.type_for_alias(column)
    if isinstance(column, list):
        return pa.list_(_arrow_type(column[0]))
    return pa.struct([(name, _arrow_type(inner)) for name, inner in column.items()])
