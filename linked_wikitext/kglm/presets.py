"""The sizes of a model and the schedule that trains it. Importing this loads no torch."""

from msgspec import Struct
from msgspec.structs import replace

MODELS = ("kglm", "awd-lstm", "entity-nlm", "entity-copynet")
NO_GRAPH = "no-graph"
"""`no-graph` is another name for `awd-lstm`, which suits the baseline on any backbone."""
ESTIMATORS = ("bound", "importance", "joint")
NEW_ENTITY_SETS = ("train", "corpus")
DEFAULT_BACKBONE = "lstm"
DEFAULT_BEAM = 8
DEFAULT_SAMPLES = 20
DEFAULT_PIECES = 600_000


class Regularisation(Struct, frozen=True, kw_only=True):
    """The dropout rates and penalties of AWD-LSTM (Merity et al. 2018)."""

    words: float = 0.0
    inputs: float = 0.0
    between_layers: float = 0.0
    outputs: float = 0.0
    recurrent_weights: float = 0.0
    output_penalty: float = 0.0
    step_penalty: float = 0.0


class Shape(Struct, frozen=True, kw_only=True):
    word_width: int
    hidden_width: int
    layers: int
    entity_width: int
    clusters: tuple[int, ...] = ()
    """The word ranks at which the clusters of an adaptive softmax begin. Empty for a full one."""
    adapters: bool = False
    """Four additions to the paper that let a narrow network learn in few passes: a linear layer
    between the LSTM and its heads, a learned offset on each relation's vector, a learned bias on
    each new entity, and names that are read in both directions."""


class Preset(Struct, frozen=True, kw_only=True):
    name: str
    shape: Shape
    regularisation: Regularisation
    min_count: int
    """A word of the vocabulary occurs at least this often in the train split."""
    min_documents: int
    """A word of the vocabulary occurs in at least this many documents of the train split."""
    max_words: int | None
    batch_size: int
    window: int
    passes: int
    learning_rate: float
    decays: bool
    """Whether the learning rate warms up and then falls linearly to zero."""


PRESETS = {
    "tiny": Preset(
        name="tiny",
        shape=Shape(word_width=64, hidden_width=128, layers=1, entity_width=32, adapters=True),
        regularisation=Regularisation(words=0.1, inputs=0.3, outputs=0.3),
        min_count=3,
        min_documents=3,
        max_words=2_000,
        batch_size=8,
        window=64,
        passes=20,
        learning_rate=1e-2,
        decays=True,
    ),
    "small": Preset(
        name="small",
        shape=Shape(
            word_width=128,
            hidden_width=256,
            layers=1,
            entity_width=64,
            clusters=(800, 2_500, 6_000, 12_000),
            adapters=True,
        ),
        regularisation=Regularisation(inputs=0.05, outputs=0.05),
        min_count=3,
        min_documents=2,
        max_words=20_000,
        batch_size=32,
        window=32,
        passes=2,
        learning_rate=1.2e-2,
        decays=True,
    ),
    "paper": Preset(
        name="paper",
        shape=Shape(word_width=400, hidden_width=1150, layers=3, entity_width=256),
        regularisation=Regularisation(
            words=0.1,
            inputs=0.65,
            between_layers=0.3,
            outputs=0.4,
            recurrent_weights=0.5,
            output_penalty=2.0,
            step_penalty=1.0,
        ),
        min_count=3,
        min_documents=1,
        max_words=None,
        batch_size=60,
        window=70,
        passes=100,
        learning_rate=1e-3,
        decays=False,
    ),
}
_AWD = replace(PRESETS["paper"].regularisation, inputs=0.2, outputs=0.2, recurrent_weights=0.2)
PRESETS["small-awd"] = replace(PRESETS["small"], name="small-awd", regularisation=_AWD, passes=6)

_HEADS = Preset(
    name="small",
    shape=Shape(word_width=64, hidden_width=256, layers=1, entity_width=64),
    regularisation=Regularisation(outputs=0.2),
    min_count=0,
    min_documents=0,
    max_words=0,
    batch_size=4,
    window=128,
    passes=2,
    learning_rate=2e-3,
    decays=True,
)
HEAD_PRESETS = {"small": _HEADS, "tiny": replace(_HEADS, name="tiny", batch_size=2, passes=12)}
"""These are for a pretrained backbone, which has its own vocabulary. A batch counts documents."""
