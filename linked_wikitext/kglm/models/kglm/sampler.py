"""Drawing KGLM's annotations of one document from its proposal."""

import math
from collections.abc import Sequence

import numpy as np

from linked_wikitext.kglm.data.batches import CONTINUE, NEW, RELATED, EntitySpan, Floats
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.models.kglm.candidates import named_at
from linked_wikitext.kglm.models.kglm.lattice import type_table
from linked_wikitext.kglm.models.kglm.network import GraphNetwork
from linked_wikitext.kglm.models.ragged import indices, probabilities

_NAMED_SHARE = 0.95


class Sampler:
    def __init__(
        self,
        proposal: GraphNetwork,
        lexicon: Lexicon,
        tokens: Sequence[str],
        generator: np.random.Generator,
    ) -> None:
        self._model, self._lexicon, self._tokens = proposal, lexicon, tokens
        self._generator = generator
        hx, self._hp, self._hr = proposal.cut(proposal.read(proposal.vocabulary.ids(tokens)))
        self._types = type_table(proposal, hx)
        self._log_prob = 0.0

    def sample(self) -> tuple[list[EntitySpan], float]:
        """An annotation, and the log probability of exactly the choices that made it."""
        self._log_prob = 0.0
        mentions: list[EntitySpan] = []
        mentioned: dict[str, None] = {}
        for position in range(1, len(self._tokens)):
            in_mention = bool(mentions) and mentions[-1].end == position
            kind = self._draw(self._types[position, int(bool(mentioned)), int(in_mention)])
            if kind == CONTINUE:
                mentions[-1] = mentions[-1]._replace(end=position + 1)
            elif kind in (NEW, RELATED):
                mention = (
                    self._new(position) if kind == NEW else self._related(position, [*mentioned])
                )
                mentions.append(mention)
                mentioned[mention.entity] = None
        return mentions, self._log_prob

    def _draw(self, weights: Floats) -> int:
        sums = weights.cumsum()
        choice = int(sums.searchsorted(self._generator.random() * sums[-1], side="right"))
        self._log_prob += math.log(weights[choice] / sums[-1])
        return choice

    def _new(self, position: int) -> EntitySpan:
        entities = self._model.entities
        here = slice(position, position + 1)
        weights = probabilities(self._model.new_log_probs(self._hp[here], self._hr[here])[0])
        column = self._draw(weights if entities.outsiders else weights[:-1])
        entity = entities.new[column] if column < len(entities.new) else self._outsider(position)
        return EntitySpan(position, position + 1, entity)

    def _outsider(self, position: int) -> str:
        """Mostly draw one whose name begins here, since a blind draw almost never fits."""
        entities = self._model.entities
        found = named_at(entities.world, self._lexicon, self._tokens, position)
        named = [c.entity for c in found if entities.new_column(c.entity) == len(entities.new)]
        share = _NAMED_SHARE if named else 0.0
        pool = named if self._generator.random() < share else entities.outsiders
        entity = pool[self._generator.integers(len(pool))]
        guided = share * named.count(entity) / max(len(named), 1)
        self._log_prob += math.log(guided + (1 - share) / len(entities.outsiders))
        return entity

    def _related(self, position: int, mentioned: list[str]) -> EntitySpan:
        model = self._model
        logits = model.parent_logits(self._hp[position], mentioned)
        parent = mentioned[self._draw(probabilities(logits.log_softmax(0)))]
        logits = model.relation_logits(self._hr[position])
        logits = logits[indices(model.entities.relations_of(parent), logits)]
        choices = list(model.world.tails(parent).items())
        relation, tails = choices[self._draw(probabilities(logits.log_softmax(0)))]
        tail = tails[self._draw(np.ones(len(tails)))]
        return EntitySpan(position, position + 1, tail, ((relation, parent),))
