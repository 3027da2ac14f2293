"""Using a trained model from Python. The commands call the same code.

torch is imported only when one of these is called.
"""

import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from linked_wikitext.dataset.folder import open_anchors
from linked_wikitext.util.errors import LinkedWikitextError, require_extra

if TYPE_CHECKING:
    from linked_wikitext.kglm.data.world import World
    from linked_wikitext.kglm.evaluation.compression import Compression
    from linked_wikitext.kglm.evaluation.perplexity import Perplexity
    from linked_wikitext.kglm.families import Pretrained, Request
    from linked_wikitext.kglm.generation.completion import Completion
    from linked_wikitext.kglm.harness import HarnessModel
    from linked_wikitext.kglm.run import Run

Place = str | PathLike[str]
Prompt = str | Mapping[str, Any]
"""A mapping has `prompt`, and may have `entity` and `edits`, as a line of a prompts file does."""

_RUN_TOGETHER = re.compile(r"[\w:,.?!]\w")

_log = logging.getLogger(__name__)


class _About(TypedDict, total=False):
    entity: str | None
    edits: Iterable[str]


class _Drawing(_About, total=False):
    max_tokens: int | None
    temperature: float
    top_p: float
    seed: int


class Model:
    """A trained run, as `load_model` and `train` give it. Its weights are read on first use."""

    def __init__(self, run: "Run", device: str | None = None, anchors: Place | None = None) -> None:
        from linked_wikitext.kglm.devices import choose_device
        from linked_wikitext.kglm.families import family_of

        table = None if anchors is None else open_anchors(anchors)
        self._run, self._family = run, family_of(run, choose_device(device), table)
        self._edited = lru_cache(2)(self._edited_world)

    @property
    def name(self) -> str:
        return self._run.config.recipe.model_name

    @overload
    def complete(self, prompt: str, **options: Unpack[_Drawing]) -> "Completion": ...

    @overload
    def complete(self, prompt: list[Prompt], **options: Unpack[_Drawing]) -> list["Completion"]: ...

    def complete(
        self,
        prompt: str | list[Prompt],
        *,
        entity: str | None = None,
        edits: Iterable[str] = (),
        max_tokens: int | None = None,
        temperature: float = 0.0,
        top_p: float = 1.0,
        seed: int = 0,
    ) -> "Completion | list[Completion]":
        """Continue a prompt, or a list of them in batches. Each prompt takes the next seed.

        An edit is `SUBJECT RELATION VALUE`, and lasts for this call.
        """
        from linked_wikitext.kglm.generation.sampling import Sampling

        sampling = Sampling(max_tokens=max_tokens, temperature=temperature, top_p=top_p, seed=seed)
        requests = self._requests(prompt, entity, edits)
        samplings = [replace(sampling, seed=seed + number) for number in range(len(requests))]
        done = self._family.complete(requests, samplings)
        return done[0] if isinstance(prompt, str) else done

    @overload
    def score(self, prompt: str, continuation: str, **options: Unpack[_About]) -> float: ...

    @overload
    def score(
        self, prompt: str | list[Prompt], continuation: list[str], **options: Unpack[_About]
    ) -> list[float]: ...

    def score(
        self,
        prompt: str | list[Prompt],
        continuation: str | list[str],
        *,
        entity: str | None = None,
        edits: Iterable[str] = (),
    ) -> float | list[float]:
        """Return the log probability, in nats, that `complete` goes on with these pieces.

        Lists are paired. A space is put before a continuation that would run into the prompt.
        """
        from linked_wikitext.kglm.pretrained.scoring import log_probabilities, scored_text

        family, requests = self._pretrained_family(), self._requests(prompt, entity, edits)
        endings = [continuation] if isinstance(continuation, str) else list(continuation)
        if isinstance(prompt, str):
            requests *= len(endings)
        if len(requests) != len(endings):
            raise LinkedWikitextError(
                f"There are {len(requests):,} prompts and {len(endings):,} continuations. "
                "Give one continuation for each prompt."
            )
        texts = []
        for request, ending in zip(requests, endings, strict=True):
            gap = " " if _RUN_TOGETHER.fullmatch(request.text[-1:] + ending[:1]) else ""
            texts.append(scored_text(family.start(request), gap + ending))
        scores = log_probabilities(texts)
        return scores[0] if isinstance(continuation, str) else scores

    def evaluate(
        self, data: Place | None = None, *, split: str = "test"
    ) -> "Compression | Perplexity":
        """A strict bound on the loss of a split of the run's dataset, or of other text."""
        from linked_wikitext.kglm.evaluation.perplexity import Method

        return self._family.evaluate(None if data is None else Path(data), split, Method())

    def for_harness(self) -> "HarnessModel":
        """Return this as a model for `lm_eval.simple_evaluate`."""
        require_extra("harness", "lm_eval")
        from linked_wikitext.kglm.harness import HarnessModel

        return HarnessModel(self._pretrained_family().model)

    def _pretrained_family(self) -> "Pretrained":
        from linked_wikitext.kglm.families import Pretrained

        if not isinstance(self._family, Pretrained):
            raise LinkedWikitextError(
                f"{self._run.folder} is a word-level model, which gives no exact score of a "
                "continuation. Use `evaluate`, or a run on a pretrained backbone."
            )
        return self._family

    def _requests(
        self, prompts: str | list[Prompt], entity: str | None, edits: Iterable[str]
    ) -> list["Request"]:
        from linked_wikitext.kglm.families import Request
        from linked_wikitext.kglm.generation.prompt_file import prompt_line

        shared = (edits,) if isinstance(edits, str) else tuple(edits)
        lines = map(prompt_line, [prompts] if isinstance(prompts, str) else prompts)
        return [
            Request(line.prompt, line.entity or entity, self._edited(shared, line.own_edits))
            for line in lines
        ]

    def _edited_world(self, shared: tuple[str, ...], own: tuple[str, ...]) -> "World":
        """A prompt's own edits come second, and so replace the call's."""
        from linked_wikitext.kglm.generation.edits import apply_edits, edit_text

        if not (shared or own):
            return self._run.world
        if (name := self._run.config.recipe.model) != "kglm":
            raise LinkedWikitextError(
                f"{self._run.folder} holds {name}, which follows no edges, so an edit would "
                "change nothing. Use a run of kglm."
            )
        world = self._run.world.for_edits()
        for edit in apply_edits(world, shared):
            _log.log(
                logging.DEBUG if own else logging.INFO, "For this call: %s", edit_text(world, edit)
            )
        apply_edits(world, own)
        return world


def load_model(
    run: Place | None = None,
    *,
    kb: Place | None = None,
    backbone: Place | None = None,
    device: str | None = None,
) -> Model:
    """Open a run folder: by default `output/run`, or else the model that ships.

    `kb` replaces its graph, and `backbone` says where that has moved.
    """
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.kglm.ready import choose_run

    folder, graph = (None if each is None else Path(each) for each in (run, kb))
    return Model(choose_run(folder, graph, None if backbone is None else fspath(backbone)), device)
