"""The paper's estimator: the mean of P(x, z) / q(z | x) over annotations z drawn from q.

The mean is taken a document at a time, and each document's draws are seeded by its own text.
"""

import hashlib
import math
from collections.abc import Sequence

import numpy as np

from linked_wikitext.kglm.data.batches import CONTINUE, NEW, RELATED, Example, Mention
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.evaluation.candidates import named_at
from linked_wikitext.kglm.evaluation.lattice import probabilities, type_table
from linked_wikitext.kglm.models.awd_lstm import LanguageModel
from linked_wikitext.kglm.models.entity_nlm import EntityNLM
from linked_wikitext.kglm.models.entity_nlm_search import sample_entity_nlm
from linked_wikitext.kglm.models.joint import Floats, joint_scores
from linked_wikitext.kglm.models.kglm import KGLM
from linked_wikitext.kglm.models.ragged import indices

_NAMED_SHARE = 0.95


class _Sampler:
    """Draws KGLM annotations of one document from the proposal."""

    def __init__(
        self,
        proposal: KGLM,
        lexicon: Lexicon,
        tokens: Sequence[str],
        generator: np.random.Generator,
    ) -> None:
        self._model, self._lexicon, self._tokens = proposal, lexicon, tokens
        self._generator = generator
        words = [proposal.vocabulary.id(token) for token in tokens]
        hx, self._hp, self._hr = proposal.cut(proposal.read(words))
        self._types = type_table(proposal, hx)
        self._log_prob = 0.0

    def sample(self) -> tuple[list[Mention], float]:
        """An annotation, and the log probability of exactly the choices that made it."""
        self._log_prob = 0.0
        mentions: list[Mention] = []
        cast: dict[str, None] = {}
        for position in range(1, len(self._tokens)):
            in_mention = bool(mentions) and mentions[-1].end == position
            kind = self._draw(self._types[position, int(bool(cast)), int(in_mention)])
            if kind == CONTINUE:
                mentions[-1] = mentions[-1]._replace(end=position + 1)
            elif kind in (NEW, RELATED):
                mention = self._new(position) if kind == NEW else self._related(position, [*cast])
                mentions.append(mention)
                cast[mention.entity] = None
        return mentions, self._log_prob

    def _draw(self, weights: Floats) -> int:
        sums = weights.cumsum()
        choice = int(sums.searchsorted(self._generator.random() * sums[-1], side="right"))
        self._log_prob += math.log(weights[choice] / sums[-1])
        return choice

    def _new(self, position: int) -> Mention:
        entities = self._model.entities
        here = slice(position, position + 1)
        weights = probabilities(self._model.new_log_probs(self._hp[here], self._hr[here])[0])
        column = self._draw(weights if entities.outsiders else weights[:-1])
        entity = entities.new[column] if column < len(entities.new) else self._outsider(position)
        return Mention(position, position + 1, entity)

    def _outsider(self, position: int) -> str:
        """Usually one whose name begins here, since a blind draw would almost never fit."""
        entities = self._model.entities
        found = named_at(entities.world, self._lexicon, self._tokens, position)
        named = [c.entity for c in found if entities.new_column(c.entity) == len(entities.new)]
        share = _NAMED_SHARE if named else 0.0
        pool = named if self._generator.random() < share else entities.outsiders
        entity = pool[self._generator.integers(len(pool))]
        guided = share * named.count(entity) / max(len(named), 1)
        self._log_prob += math.log(guided + (1 - share) / len(entities.outsiders))
        return entity

    def _related(self, position: int, cast: list[str]) -> Mention:
        model = self._model
        logits = model.parent_logits(self._hp[position], cast)
        parent = cast[self._draw(probabilities(logits.log_softmax(0)))]
        logits = model.relation_logits(self._hr[position])
        logits = logits[indices(model.entities.relations_of(parent), logits)]
        choices = list(model.world.tails(parent).items())
        relation, tails = choices[self._draw(probabilities(logits.log_softmax(0)))]
        tail = tails[self._draw(np.ones(len(tails)))]
        return Mention(position, position + 1, tail, ((relation, parent),))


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
    words = [model.vocabulary.id(token) for token in tokens]
    if isinstance(proposal, EntityNLM):
        annotations, log_q = sample_entity_nlm(proposal, words, samples, generator)
    else:
        assert isinstance(proposal, KGLM)
        sampler = _Sampler(proposal, lexicon, tokens, generator)
        drawn = [sampler.sample() for _ in range(samples)]
        annotations, log_q = [z for z, _ in drawn], np.array([log_prob for _, log_prob in drawn])
    examples = [Example(words, mentions) for mentions in annotations]
    return joint_scores(model, examples, batch_size) - log_q[:, None]


def log_mean(log_weights: Floats) -> Floats:
    return np.asarray(np.logaddexp.reduce(log_weights) - math.log(len(log_weights)))
