"""The record's column types, for Hugging Face `datasets`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from linked_wikitext.reports.schema import RECORD_COLUMNS
from linked_wikitext.util.errors import LinkedWikitextError

if TYPE_CHECKING:
    from datasets import Features


def record_features() -> "Features":
    """Give these to `Dataset.map`, which cannot infer the types from rows with no mention."""
    if find_spec("datasets") is None:
        raise LinkedWikitextError("This needs Hugging Face datasets. Run: pip install datasets")
    from datasets import Features

    from linked_wikitext.reports.export.parquet import arrow_schema

    return Features.from_arrow_schema(arrow_schema(RECORD_COLUMNS))
