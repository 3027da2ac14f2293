"""The model of a run, from its heads and the backbone that they were trained on."""

import torch

from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.cues import CueWords
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.run import CUE_WORDS, Run
from linked_wikitext.util.errors import LinkedWikitextError

_MOVED = "If it now lies elsewhere, name that place with --backbone."


def untrained_heads(run: Run, backbone: FrozenBackbone) -> Heads:
    recipe = run.config.recipe
    return Heads(backbone, recipe.preset, follows_edges=recipe.reads_graph).to(backbone.device)


def candidates_of(run: Run, backbone: FrozenBackbone) -> CopyCandidates:
    return CopyCandidates(run.world, backbone.tokenizer, CueWords(run.checked(CUE_WORDS)))


def open_pretrained(run: Run, device: torch.device) -> PretrainedKGLM:
    recipe = run.config.recipe
    backbone = FrozenBackbone(run.backbone or recipe.backbone, device, _MOVED)
    if backbone.digest != recipe.backbone_digest:
        raise LinkedWikitextError(
            f"{backbone.source} is not the backbone that {run.folder} was trained on: its weights "
            f"or its tokenizer differ from those that {recipe.backbone} then had. {_MOVED}"
        )
    heads = run.restored(lambda: untrained_heads(run, backbone), run.folder)
    return PretrainedKGLM(backbone, heads, candidates_of(run, backbone))
