"""The YAML block that tells Hugging Face `datasets` a folder's splits and column types."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath

import yaml

from linked_wikitext.reports.credit import GraphCredit
from linked_wikitext.reports.schema import TABLE_COLUMNS, Column

_TAGS = ["entity-linking", "knowledge-graph", "linked-wt2"]
_HUB_LICENCES = {"CC BY-SA 4.0": "cc-by-sa-4.0", "CC BY-SA 3.0": "cc-by-sa-3.0", "MIT": "mit"}


def front_matter(
    files: Mapping[str, Sequence[str]],
    licences: Collection[str],
    columns: Mapping[str, Column],
    credit: GraphCredit,
    tables: Sequence[str] = (),
) -> str:
    """`datasets` refuses an empty split or table. Each table is a configuration of its own.

    The types are declared because a column that starts with nulls would be given no type.
    """
    hub_licences = {_HUB_LICENCES.get(name, "other" if name else "unknown") for name in licences}
    splits = [{"split": split, "path": list(names)} for split, names in files.items()]
    configs = [{"config_name": "default", "data_files": splits}]
    infos = [{"config_name": "default", "features": _features(columns)}]
    for path in tables:
        name = PurePosixPath(path).stem
        configs.append({"config_name": name, "data_files": [{"split": "train", "path": [path]}]})
        infos.append({"config_name": name, "features": _features(TABLE_COLUMNS[name])})
    header = {
        "language": ["en"],
        "license": sorted(hub_licences),
        "task_categories": ["text-generation", "token-classification"],
        "tags": ["wikidata", *_TAGS] if credit.is_wikidata else _TAGS,
        "configs": configs,
        "dataset_info": infos,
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
