"""Using a trained model from Python. The commands call the same code.

torch is imported only when one of these is called.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from linked_wikitext.dataset.folder import open_anchors
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.paths import DEFAULT_RUN

if TYPE_CHECKING:
    from linked_wikitext.kglm.evaluation.compression import Compression
    from linked_wikitext.kglm.evaluation.perplexity import Perplexity
    from linked_wikitext.kglm.families import Writer
    from linked_wikitext.kglm.generation.completion import Completion
    from linked_wikitext.kglm.run import Run

Place = str | PathLike[str]

_log = logging.getLogger(__name__)


class Model:
    """A trained run, as `load_model` and `train` give it. Its weights are read on first use."""

    def __init__(self, run: "Run", device: str | None = None, anchors: Place | None = None) -> None:
        from linked_wikitext.kglm.devices import choose_device
        from linked_wikitext.kglm.families import family_of

        table = None if anchors is None else open_anchors(anchors)
        self._run, self._family = run, family_of(run, choose_device(device), table)
        self._writer = lru_cache(2)(self._writer_for)

    def complete(
        self,
        prompt: str,
        *,
        entity: str | None = None,
        edits: Iterable[str] = (),
        max_tokens: int | None = None,
        temperature: float = 0.0,
        top_p: float = 1.0,
        seed: int = 0,
    ) -> "Completion":
        """Continue a prompt. Each edit is `ID PROPERTY VALUE`, and lasts for this call."""
        from linked_wikitext.kglm.generation.sampling import Sampling

        sampling = Sampling(max_tokens=max_tokens, temperature=temperature, top_p=top_p, seed=seed)
        changes = (edits,) if isinstance(edits, str) else tuple(edits)
        return self._writer(changes)(prompt, entity, sampling)

    def evaluate(
        self, data: Place | None = None, *, split: str = "test"
    ) -> "Compression | Perplexity":
        """A strict bound on the loss of a split of the run's dataset, or of other text."""
        from linked_wikitext.kglm.evaluation.perplexity import Method

        return self._family.evaluate(None if data is None else Path(data), split, Method())

    def _writer_for(self, edits: tuple[str, ...]) -> "Writer":
        from linked_wikitext.kglm.generation.completion import fact_text
        from linked_wikitext.kglm.generation.edits import apply_edits

        run = replace(self._run) if edits else self._run  # A copy has a world of its own.
        recipe = run.config.recipe
        if edits and recipe.model != "kglm":
            raise LinkedWikitextError(
                f"{run.folder} holds {recipe.model}, which follows no edges, so --set would change "
                "nothing. Use a run of kglm."
            )
        for fact in apply_edits(run.world, edits):
            _log.info("For this call: %s", fact_text(run.world.graph.kb, *fact))
        return self._family.writer(run)


def load_model(
    run: Place = DEFAULT_RUN,
    *,
    kb: Place | None = None,
    backbone: Place | None = None,
    device: str | None = None,
) -> Model:
    """Open a run folder. `kb` replaces its graph, and `backbone` says where that has moved."""
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.kglm.run import open_run

    moved = None if backbone is None else fspath(backbone)
    return Model(open_run(Path(run), None if kb is None else Path(kb), moved), device)
