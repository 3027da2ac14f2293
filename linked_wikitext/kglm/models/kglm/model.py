"""KGLM as training, evaluation and completion use it."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.facts import NEW, is_item
from linked_wikitext.kglm.data.batches import Floats, Mention
from linked_wikitext.kglm.data.examples import mention_spans
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.models.kglm.bound import kglm_bound
from linked_wikitext.kglm.models.kglm.network import GraphNetwork
from linked_wikitext.kglm.models.kglm.next_word import next_word
from linked_wikitext.kglm.models.kglm.sampler import Sampler
from linked_wikitext.kglm.models.prediction import Prediction


class KGLM(GraphNetwork):
    def mentions(self, record: Record, misfits: Counter[str]) -> Iterator[Mention]:
        world = self.world
        cast: set[str] = set()
        for start, end, annotation in mention_spans(record):
            entity = annotation.id
            pairs = dict.fromkeys(annotation.explanations)
            cited = [p for p in pairs if p[0] != NEW and not world.withholds(p[0], entity)]
            true = [pair for pair in cited if entity in world.tails(pair[1]).get(pair[0], ())]
            if cited and not true:
                misfits[f"{cited[0][1]} {cited[0][0]} {entity} in {record.title!r}"] += 1
            elif is_item(entity) and not world.has_item(entity):
                misfits[f"{entity} in {record.title!r}"] += 1
            explanations = tuple(pair for pair in true if pair[1] in cast and self.follows_edges)
            words = record.tokens[slice(*annotation.span)]
            if explanations or self._can_be_new(entity, words):
                cast.add(entity)
                yield Mention(start, end, entity, explanations)

    def _can_be_new(self, entity: str, words: Sequence[str]) -> bool:
        """An outsider must share a word with its names, as nothing else tells it from the rest."""
        column = self.entities.new_column(entity)
        if column < len(self.entities.new):
            return column >= 0
        return not self.world.name_words(entity).isdisjoint(words)

    def bound(self, tokens: Sequence[str], lexicon: Lexicon, width: int) -> Floats:
        return kglm_bound(self, lexicon, tokens, width)

    def sample(
        self, tokens: Sequence[str], lexicon: Lexicon, count: int, generator: np.random.Generator
    ) -> tuple[list[list[Mention]], Floats]:
        sampler = Sampler(self, lexicon, tokens, generator)
        drawn = [sampler.sample() for _ in range(count)]
        return [mentions for mentions, _ in drawn], np.array([log_prob for _, log_prob in drawn])

    @torch.no_grad()
    def predict(self, tokens: Sequence[str], mentions: Sequence[Mention]) -> Prediction:
        return next_word(self, self.vocabulary.ids(tokens), mentions)
