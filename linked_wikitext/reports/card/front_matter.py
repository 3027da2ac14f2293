"""The YAML block that tells Hugging Face `datasets` a folder's splits and column types."""

from collections.abc import Collection, Mapping, Sequence

import yaml

from linked_wikitext.reports.schema import RECORD_COLUMNS, Column

_HUB_LICENCES = {"CC BY-SA 4.0": "cc-by-sa-4.0", "CC BY-SA 3.0": "cc-by-sa-3.0", "MIT": "mit"}


def front_matter(files: Mapping[str, Sequence[str]], licences: Collection[str]) -> str:
    """`files` must leave out empty splits, which `datasets` refuses.

    The types are declared because a column that starts with nulls would be given no type.
    """
    hub_licences = {_HUB_LICENCES.get(name, "other" if name else "unknown") for name in licences}
    splits = [{"split": split, "path": list(names)} for split, names in files.items()]
    header = {
        "language": ["en"],
        "license": sorted(hub_licences),
        "task_categories": ["text-generation", "token-classification"],
        "tags": ["wikidata", "entity-linking", "knowledge-graph", "linked-wt2"],
        "configs": [{"config_name": "default", "data_files": splits}],
        "dataset_info": {"features": _features(RECORD_COLUMNS)},
    }
    return f"---\n{yaml.safe_dump(header, sort_keys=False)}---"


def _features(columns: Mapping[str, Column]) -> list[dict[str, object]]:
    return [{"name": name, **_type(column)} for name, column in columns.items()]


def _type(column: Column) -> dict[str, object]:
    if not isinstance(column, list):
        return {"dtype": column}
    if isinstance(item := column[0], str):
        return {"list": item}
    return {"list": _type(item) if isinstance(item, list) else _features(item)}
