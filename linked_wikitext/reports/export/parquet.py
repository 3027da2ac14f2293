"""Parquet: a file a split, a row a record, and the same schema whatever the data."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from linked_wikitext.core.corpus import Record
from linked_wikitext.dataset.tally import NO_LICENCE
from linked_wikitext.reports.card.front_matter import front_matter
from linked_wikitext.reports.export.splits import batches
from linked_wikitext.reports.schema import RECORD_COLUMNS, Column
from linked_wikitext.util.errors import LinkedWikitextError

_ROW_GROUP_TOKENS = 200_000
_DESCRIPTION = """\
# Text linked to Wikidata

A Parquet export of a linked-wt2 corpus. Each row's `license` gives the terms of its text, and its
`url` leads to the article and the history that credits its editors. Ids are Wikidata's (CC0).
"""


def write_parquet(splits: Mapping[str, Iterable[Record]], folder: Path, notice: str) -> None:
    schema = pa.schema([(name, _arrow_type(column)) for name, column in RECORD_COLUMNS.items()])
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
    # Left to itself, `datasets` would call the valid split `validation`.
    header = front_matter({split: [f"{split}.parquet"] for split in splits}, licences)
    (folder / "README.md").write_bytes(f"{header}\n\n{_DESCRIPTION}{notice}".encode())


def _arrow_type(column: Column) -> pa.DataType:
    if isinstance(column, str):
        return pa.type_for_alias(column)
    if isinstance(column, list):
        return pa.list_(_arrow_type(column[0]))
    return pa.struct([(name, _arrow_type(inner)) for name, inner in column.items()])
