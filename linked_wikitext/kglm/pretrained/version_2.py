"""The fixed bonus without which a run of version 2 would not give the figures that it gave.

Such a run has no question encoder. Its relations gain where the last words cover their names.
"""

from torch import Tensor

from linked_wikitext.kglm.pretrained.cues import COVERED, TELLING
from linked_wikitext.kglm.pretrained.features import FactFeatures

LABEL_SHARE = 0.6
"""A tail's label gains this share of its relation's bonus."""

_FOR_COVERING, _FOR_RARITY = 2.0, 3.0


def relation_bonus(features: FactFeatures, last_words: Tensor) -> Tensor:
    """A name or a number has used the cue up, and zeroes it."""
    cues = features.cues.float() * last_words.any(1)[:, None, None]
    return _FOR_COVERING * cues[..., COVERED] + _FOR_RARITY * cues[..., TELLING].clamp(max=1)
