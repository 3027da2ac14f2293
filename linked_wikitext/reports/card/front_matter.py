"""The YAML block that tells Hugging Face `datasets` a folder's splits and column types."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence

from linked_wikitext.reports.schema import RECORD_COLUMNS, Column

_HUB_LICENCES = {"CC BY-SA 4.0": "cc-by-sa-4.0", "CC BY-SA 3.0": "cc-by-sa-3.0", "MIT": "mit"}


def front_matter(files: Mapping[str, Sequence[str]], licences: Collection[str]) -> str:
    """`files` must leave out empty splits, which `datasets` refuses.

    The types are declared because a column that starts with nulls would be given no type.
    """
    hub_licences = {_HUB_LICENCES.get(name, "other" if name else "unknown") for name in licences}
    lines = [
        "---",
        "language: [en]",
        f"license: [{', '.join(sorted(hub_licences))}]",
        "task_categories: [text-generation, token-classification]",
        "tags: [wikidata, entity-linking, knowledge-graph, linked-wt2]",
        "configs:",
        "- config_name: default",
        "  data_files:",
    ]
    for split, names in files.items():
        lines += [f"  - split: {split}", f"    path: {json.dumps(list(names))}"]
    lines += ["dataset_info:", "  features:", *_indented(_features(RECORD_COLUMNS)), "---"]
    return "\n".join(lines)


def _features(columns: Mapping[str, Column]) -> Iterator[str]:
    for name, column in columns.items():
        yield f"- name: {name}"
        yield from _indented(_type(column))


def _type(column: Column) -> Iterator[str]:
    if not isinstance(column, list):
        yield f"dtype: {column}"
    elif isinstance(item := column[0], str):
        yield f"list: {item}"
    else:
        yield "list:"
        yield from _indented(_type(item)) if isinstance(item, list) else _features(item)


def _indented(lines: Iterator[str]) -> list[str]:
    return [f"  {line}" for line in lines]
