"""Finding the user's own graph behind a dataset, which holds only what its texts mention."""

import logging
from pathlib import Path

from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.run.folder import load_build
from linked_wikitext.store.reader import Store, holds_store, open_store
from linked_wikitext.util.errors import LinkedWikitextError

_log = logging.getLogger(__name__)


def whole_graph(dataset: Dataset, given: Path | None) -> Store | None:
    """Return None where the dataset has all that training needs, or the graph cannot be found."""
    origin = dataset.store and dataset.store.summary.origin
    if not (origin and origin.is_excerpt):
        if given:
            raise LinkedWikitextError(
                f"{dataset.path} has the graph that it needs. Leave --kb out."
            )
        return None
    if given:
        if open_store(given).digest != dataset.manifest.kb.digest:
            raise LinkedWikitextError(
                f"{given} is not the graph that {dataset.path} was built with. Name that one, or "
                "build the dataset again."
            )
        return open_store(given)
    saved = load_build(dataset.folder)
    place = Path(saved.recipe.kb) if saved and saved.recipe.kb else None
    if place and holds_store(place) and open_store(place).digest == dataset.manifest.kb.digest:
        return open_store(place)
    _log.warning(
        "The graph that %s was built with is gone or has changed. The model will choose only among "
        "facts that the texts mention, which flatters it. Name that graph with --kb.",
        dataset.path,
    )
    return None
