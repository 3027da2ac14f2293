"""One interface over the two families of model: word-level ones, and heads on a backbone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import torch

from linked_wikitext.kglm.evaluation.compression import Compression, measure_compression
from linked_wikitext.kglm.evaluation.fact_table import System
from linked_wikitext.kglm.evaluation.perplexity import Method, Perplexity, measure
from linked_wikitext.kglm.evaluation.systems import HuggingFaceSystem, PieceSystem, WordSystem
from linked_wikitext.kglm.generation.completion import Completion, complete_prompt
from linked_wikitext.kglm.generation.prompts import given_link, link_prompt
from linked_wikitext.kglm.generation.sampling import Sampling
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.stored import open_pretrained
from linked_wikitext.kglm.pretrained.writing import write
from linked_wikitext.kglm.run import CONFIG, Run, open_run
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.util.errors import LinkedWikitextError

Writer = Callable[[str, str | None, Sampling], Completion]
"""A writer continues a prompt. Its second argument is the prompt's entity, if that is given."""

_GIVEN, _LINKED = ", entity given", ", entity linked"
_WAYS = {_GIVEN: False, _LINKED: True}


@dataclass
class WordLevel:
    run: Run
    device: torch.device
    anchors: Anchors | None

    @cached_property
    def _model(self) -> LanguageModel:
        return self.run.model().to(self.device)

    def evaluate(
        self, data: Path | None, split: str, method: Method, states: Path | None = None
    ) -> Perplexity:
        return measure(self.run, data, split, method, self.device)

    def system(self, label: str, links: bool) -> System:
        return WordSystem(label, self.run, self._model, self.anchors, links)

    def writer(self, edited: Run) -> Writer:
        """`edited` is this run, with a graph that may have been edited."""
        model, world = edited.model().to(self.device), edited.world

        def complete(text: str, entity: str | None, sampling: Sampling) -> Completion:
            prompt = link_prompt(text, world, edited.config.settings, entity, self.anchors)
            return complete_prompt(model, world.graph.kb, text, prompt, sampling)

        return complete


@dataclass
class Pretrained:
    run: Run
    device: torch.device

    @cached_property
    def _model(self) -> PretrainedKGLM:
        return open_pretrained(self.run, self.device)

    def evaluate(
        self, data: Path | None, split: str, method: Method, states: Path | None = None
    ) -> Compression:
        if method.estimator != "bound":
            raise LinkedWikitextError(
                f"{self.run.folder} has a frozen backbone, whose bound sums over every "
                "annotation. Leave --estimator out."
            )
        return measure_compression(self.run, self._model, data, split, states)

    def system(self, label: str, links: bool) -> System:
        return PieceSystem(label, self._model, links)

    def writer(self, edited: Run) -> Writer:
        """`edited` is this run, with a graph that may have been edited."""
        model, world = self._model, edited.world
        candidates = CopyCandidates(world, model.backbone.tokenizer, model.candidates.words)
        model = replace(model, candidates=candidates)
        return lambda text, entity, sampling: write(
            model, text, given_link(text, world, entity), sampling
        )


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
