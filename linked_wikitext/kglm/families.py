"""One interface over the two families of model: word-level ones, and heads on a backbone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import torch

from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.evaluation.compression import Compression, measure_compression
from linked_wikitext.kglm.evaluation.fact_table import System
from linked_wikitext.kglm.evaluation.perplexity import Method, Perplexity, measure
from linked_wikitext.kglm.evaluation.systems import HuggingFaceSystem, PieceSystem, WordSystem
from linked_wikitext.kglm.generation.completion import Completion, complete_prompt
from linked_wikitext.kglm.generation.prompts import given_link, link_prompt
from linked_wikitext.kglm.generation.sampling import Sampling
from linked_wikitext.kglm.pretrained.growing import Start
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.stored import open_pretrained
from linked_wikitext.kglm.pretrained.writing import write
from linked_wikitext.kglm.run import CONFIG, Run, open_run
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.util.errors import LinkedWikitextError


class Request(NamedTuple):
    """A request is a prompt, with its entity if that is given, and its graph after any edits."""

    text: str
    entity: str | None
    world: World


_GIVEN, _LINKED = ", entity given", ", entity linked"
_WAYS = {_GIVEN: False, _LINKED: True}
_GRAPHS_KEPT = 2


@dataclass
class WordLevel:
    run: Run
    device: torch.device
    anchors: Anchors | None

    def __post_init__(self) -> None:
        self._model_on = lru_cache(_GRAPHS_KEPT)(
            lambda world: self.run.model(world=world).to(self.device)
        )

    def evaluate(
        self, data: Path | None, split: str, method: Method, states: Path | None = None
    ) -> Perplexity:
        return measure(self.run, data, split, method, self.device)

    def system(self, label: str, links: bool) -> System:
        return WordSystem(label, self.run, self._model_on(self.run.world), self.anchors, links)

    def complete(
        self, requests: Sequence[Request], samplings: Sequence[Sampling]
    ) -> list[Completion]:
        done = []
        for (text, entity, world), sampling in zip(requests, samplings, strict=True):
            prompt = link_prompt(text, world, self.run.config.settings, entity, self.anchors)
            done.append(
                complete_prompt(self._model_on(world), world.graph.kb, text, prompt, sampling)
            )
        return done


@dataclass
class Pretrained:
    run: Run
    device: torch.device

    def __post_init__(self) -> None:
        self._model_on = lru_cache(_GRAPHS_KEPT)(self._with_graph)

    @cached_property
    def model(self) -> PretrainedKGLM:
        return open_pretrained(self.run, self.device)

    def evaluate(
        self, data: Path | None, split: str, method: Method, states: Path | None = None
    ) -> Compression:
        if method.estimator != "bound":
            raise LinkedWikitextError(
                f"{self.run.folder} has a frozen backbone, whose bound sums over every "
                "annotation. Leave --estimator out."
            )
        run = self.run.for_text(data)
        return measure_compression(run, self._model_on(run.world), data, split, states)

    def system(self, label: str, links: bool) -> System:
        return PieceSystem(label, self.model, links)

    def complete(
        self, requests: Sequence[Request], samplings: Sequence[Sampling]
    ) -> list[Completion]:
        return write(list(map(self.start, requests)), samplings)

    def start(self, request: Request) -> Start:
        text, entity, world = request
        return Start(self._model_on(world), text, given_link(text, world, entity))

    def _with_graph(self, world: World) -> PretrainedKGLM:
        if world is self.run.world:
            return self.model
        return replace(self.model, candidates=self.model.candidates.of_world(world))


def family_of(run: Run, device: torch.device, anchors: Anchors | None) -> WordLevel | Pretrained:
    if not run.config.recipe.is_pretrained:
        return WordLevel(run, device, anchors)
    if anchors:
        raise LinkedWikitextError(
            f"{run.folder} has a frozen backbone, which finds names without the linker. "
            "Leave --anchors out."
        )
    return Pretrained(run, device)


def open_systems(
    run: Run, baselines: Sequence[str], device: torch.device, anchors: Anchors | None
) -> dict[str, System]:
    """The columns of the fact-completion table. The anchors go to the runs that use the linker."""
    runs = {
        name: open_run(Path(name), run.kb) for name in baselines if Path(name, CONFIG).is_file()
    }
    runs[""] = run
    has_linker = not all(each.config.recipe.is_pretrained for each in runs.values())
    systems: dict[str, System] = {}
    for name in ("", *baselines):
        if name not in runs:
            systems[name] = HuggingFaceSystem(name, device)
            continue
        recipe = runs[name].config.recipe
        family = family_of(
            runs[name], device, None if has_linker and recipe.is_pretrained else anchors
        )
        label = f"{name} ({recipe.model_name})" if name else recipe.model_name
        for way, links in _WAYS.items() if recipe.reads_graph else [("", False)]:
            systems[(name or recipe.model) + way] = family.system(label + way, links)
    return systems


def writing_systems(
    run: Run, baselines: Sequence[str], device: torch.device, anchors: Anchors | None
) -> dict[str, System]:
    """Each run is told its prompt's entity, and a frozen backbone also writes alone."""
    recipe = run.config.recipe
    bare = [run.backbone or recipe.backbone] if recipe.is_pretrained else []
    systems = open_systems(run, [*bare, *baselines], device, anchors)
    return {name: system for name, system in systems.items() if not name.endswith(_LINKED)}
