"""The paper's estimator: the mean of P(x, z) / q(z | x) over annotations z drawn from q.

The mean is taken a document at a time, and each document's draws are seeded by its own text.
"""

import hashlib
import math
from collections.abc import Sequence

import numpy as np

from linked_wikitext.kglm.data.batches import Example, Floats
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.models.joint import joint_scores
from linked_wikitext.kglm.models.language_model import LanguageModel


def importance_weights(
    model: LanguageModel,
    proposal: LanguageModel,
    lexicon: Lexicon,
    tokens: Sequence[str],
    *,
    samples: int,
    seed: int,
    batch_size: int,
) -> Floats:
    """A row for each sample: log P(x, z) - log q(z | x), for UPP and for PPL."""
    digest = hashlib.sha256("\0".join(tokens).encode()).digest()
    generator = np.random.default_rng([seed, int.from_bytes(digest)])
    annotations, log_q = proposal.sample(tokens, lexicon, samples, generator)
    words = model.vocabulary.ids(tokens)
    examples = [Example(words, mentions) for mentions in annotations]
    return joint_scores(model, examples, batch_size) - log_q[:, None]


def log_mean(log_weights: Floats) -> Floats:
    return np.asarray(np.logaddexp.reduce(log_weights) - math.log(len(log_weights)))
