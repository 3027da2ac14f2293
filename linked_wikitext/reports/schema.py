"""The record's column types, which the card declares and the Parquet export writes."""

from collections.abc import Mapping
from typing import TypeAlias

Column: TypeAlias = "str | list[Column] | Mapping[str, Column]"
"""An Arrow type's name, a list of one column for a list, or a mapping for a struct."""

RECORD_COLUMNS: Mapping[str, Column] = {
    "title": "string",
    "id": "string",
    "url": "string",
    "revision": "int64",
    "license": "string",
    "text": "string",
    "tokens": ["string"],
    "offsets": [["int32"]],
    "annotations": [
        {
            "span": ["int32"],
            "id": "string",
            "source": "string",
            "relation": ["string"],
            "parent_id": ["string"],
        }
    ],
    "facts": [
        {
            "subject": "string",
            "relation": "string",
            "object": "string",
            "subject_span": ["int32"],
            "object_span": ["int32"],
            "score": "float64",
        }
    ],
    "link_count": "int32",
    "resolved_link_count": "int32",
    "version": "int32",
}
