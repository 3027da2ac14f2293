"""The column types that cards declare and the Parquet export writes."""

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
            "score": "float64",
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
    "sections": [{"level": "int32", "heading": "string", "span": ["int32"]}],
    "unresolved_links": [{"span": ["int32"], "title": "string"}],
    "link_count": "int32",
    "resolved_link_count": "int32",
    "version": "int32",
}

TABLE_COLUMNS: Mapping[str, Mapping[str, Column]] = {
    "entities": {
        "id": "string",
        "kind": "string",
        "label": "string",
        "description": "string",
        "types": ["string"],
        "type_labels": ["string"],
        "aliases": ["string"],
        "article": "string",
        "mention_count": "int64",
    },
    "relations": {
        "id": "string",
        "label": "string",
        "description": "string",
        "aliases": ["string"],
        "citation_count": "int64",
        "fact_count": "int64",
    },
}
"""The tables go by the stems of their files."""

TRIPLE_COLUMNS: Mapping[str, Column] = {
    "document": "int64",
    "title": "string",
    "sentence_number": "int32",
    "sentence": "string",
    "subject": "string",
    "subject_label": "string",
    "subject_text": "string",
    "subject_span": ["int32"],
    "relation": "string",
    "relation_label": "string",
    "object": "string",
    "object_label": "string",
    "object_text": "string",
    "object_span": ["int32"],
    "implied": "string",
    "score": "float64",
    "status": "string",
    "subject_types": ["string"],
    "subject_type_labels": ["string"],
    "object_types": ["string"],
    "object_type_labels": ["string"],
    "url": "string",
    "license": "string",
}
