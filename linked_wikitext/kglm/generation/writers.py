"""One way to continue a prompt, whether a model writes words or a backbone's pieces."""

from collections.abc import Callable
from dataclasses import replace

import torch

from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.generation.completion import Completion, complete_prompt
from linked_wikitext.kglm.generation.prompts import given_link, link_prompt
from linked_wikitext.kglm.generation.sampling import Sampling
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.writing import write
from linked_wikitext.kglm.run import Run
from linked_wikitext.mentions.anchors import Anchors

Writer = Callable[[str, str | None, Sampling], Completion]
"""From a prompt, and the entity that it names if that is given."""


def word_writer(run: Run, device: torch.device, anchors: Anchors | None) -> Writer:
    model = run.model().to(device)

    def complete(text: str, entity: str | None, sampling: Sampling) -> Completion:
        prompt = link_prompt(text, run.world, run.config.settings, entity, anchors)
        return complete_prompt(model, run.world.graph.kb, text, prompt, sampling)

    return complete


def piece_writer(model: PretrainedKGLM, world: World) -> Writer:
    model = replace(
        model, candidates=CopyCandidates(world, model.backbone.tokenizer, model.candidates.words)
    )
    return lambda text, entity, sampling: write(
        model, text, given_link(text, world, entity), sampling
    )
