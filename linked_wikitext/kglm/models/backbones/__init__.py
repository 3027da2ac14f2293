"""The networks that can read words for a model's heads, by the name that a run records."""

from collections.abc import Callable

from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.models.backbones.lstm import LSTMBackbone
from linked_wikitext.kglm.models.backbones.protocol import Backbone
from linked_wikitext.kglm.presets import Preset

BACKBONES: dict[str, Callable[[Vocabulary, Preset], Backbone]] = {"lstm": LSTMBackbone}
