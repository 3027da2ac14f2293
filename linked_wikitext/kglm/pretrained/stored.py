"""The model of a run, from its heads and the backbone that they were trained on."""

import torch

from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.cues import CueWords
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.questions.encoder import load_encoder
from linked_wikitext.kglm.pretrained.questions.paths import QuestionReader
from linked_wikitext.kglm.run import CUE_WORDS, QUESTIONS, Run
from linked_wikitext.util.errors import LinkedWikitextError

_MOVED = "If it now lies elsewhere, name that place with --backbone."


def untrained_heads(run: Run, backbone: FrozenBackbone) -> Heads:
    recipe, is_version_2 = run.config.recipe, run.config.version == 2
    heads = Heads(
        backbone, recipe.preset, follows_edges=recipe.reads_graph, is_version_2=is_version_2
    )
    return heads.to(backbone.device)


def model_of(run: Run, backbone: FrozenBackbone, heads: Heads) -> PretrainedKGLM:
    words, is_version_2 = CueWords(run.checked(CUE_WORDS)), run.config.version == 2
    candidates = CopyCandidates(run.world, backbone.tokenizer, words, is_version_2=is_version_2)
    if is_version_2 or not run.config.recipe.reads_graph:
        return PretrainedKGLM(backbone, heads, candidates, None)
    encoder = load_encoder(run.checked(QUESTIONS)).to(backbone.device)
    return PretrainedKGLM(backbone, heads, candidates, QuestionReader(encoder))


def open_pretrained(run: Run, device: torch.device) -> PretrainedKGLM:
    recipe = run.config.recipe
    backbone = FrozenBackbone(run.backbone or recipe.backbone, device, _MOVED)
    if backbone.digest != recipe.backbone_digest:
        raise LinkedWikitextError(
            f"{backbone.source} is not the backbone that {run.folder} was trained on: its weights "
            f"or its tokenizer differ from those that {recipe.backbone} then had. {_MOVED}"
        )
    heads = run.restored(lambda: untrained_heads(run, backbone), run.folder)
    return model_of(run, backbone, heads)
