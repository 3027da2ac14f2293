"""Where things go when the user names no place."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE_DATA = Path(__file__).parents[1] / "data"
DEFAULT_DATASET = Path("output", "dataset")
DEFAULT_RUN = Path("output", "run")


def cache_folder() -> Path:
    """`wikidata_cache/` in a checkout, and the user's cache folder for an installed package."""
    if chosen := os.environ.get("LINKED_WT2_CACHE"):
        return Path(chosen)
    for root in (Path(__file__).parents[2], Path.cwd()):
        if (root / "wikidata_cache" / "README.md").is_file():
            return root / "wikidata_cache"
    return user_cache_path("linked-wt2")


def default_kb() -> Path:
    return cache_folder() / "kb"
