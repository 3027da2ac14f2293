"""EntityNLM as training, evaluation and completion use it."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.corpus import Record
from linked_wikitext.kglm.data.batches import NONE, Floats, Mention
from linked_wikitext.kglm.data.examples import mention_spans
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.models.entity_nlm.network import MAX_MENTION_TOKENS, EntityNetwork
from linked_wikitext.kglm.models.entity_nlm.search import NO_SLOT, EntityBeam, Memories
from linked_wikitext.kglm.models.language_model import PPL, UPP
from linked_wikitext.kglm.models.prediction import Choice, Prediction
from linked_wikitext.kglm.models.ragged import indices
from linked_wikitext.kglm.presets import DEFAULT_BEAM


class EntityNLM(EntityNetwork):
    def mentions(self, record: Record, misfits: Counter[str]) -> Iterator[Mention]:
        for start, end, annotation in mention_spans(record):
            yield Mention(start, min(end, start + MAX_MENTION_TOKENS), annotation.id)

    def bound(self, tokens: Sequence[str], lexicon: Lexicon, width: int) -> Floats:
        words, beam = self.vocabulary.ids(tokens), EntityBeam(self, width)
        hx = self.cut(self.read(words))[0]
        plain = beam.read(hx, indices(words, hx))[1:].double()
        total = float(beam.log_probs.logsumexp(0))
        return np.array([total + float((plain[:, UPP] - plain[:, PPL]).sum()), total])

    @torch.no_grad()
    def predict(self, tokens: Sequence[str], mentions: Sequence[Mention]) -> Prediction:
        """Under a beam of the prompt's annotations, as this model knows no entity by its id."""
        words, beam = self.vocabulary.ids(tokens), EntityBeam(self, DEFAULT_BEAM)
        hx = self.cut(self.read([*words, 0]))[0]
        beam.read(hx[:-1], indices(words, hx))
        children = beam.children(hx[-1:], len(words), may_start=True)
        outside = hx[-1].expand(len(children.rows) - len(children.queries), -1)
        log_probs, _ = self.backbone.distribution(torch.cat([outside, children.queries]))
        mixture = children.log_probs.softmax(0) @ log_probs.double().exp()
        return Prediction([Choice(NONE)], np.asarray(mixture.cpu())[None])

    def sample(
        self, tokens: Sequence[str], lexicon: Lexicon, count: int, generator: np.random.Generator
    ) -> tuple[list[list[Mention]], Floats]:
        hx = self.cut(self.read(self.vocabulary.ids(tokens)))[0]
        start_log_probs = np.asarray(self.start_log_probs(hx).double().cpu())
        memories = Memories(self, count)
        samples: list[list[Mention]] = [[] for _ in range(count)]
        log_probs, ends = np.zeros(count), np.zeros(count, dtype=np.int64)

        def draw(choices: Tensor, rows: Sequence[int]) -> list[int]:
            table = np.asarray(choices.double().cpu())
            drawn = (table + generator.gumbel(size=table.shape)).argmax(1)
            log_probs[rows] += table[np.arange(len(rows)), drawn]
            return list(drawn)

        for position in range(1, len(tokens)):
            here = hx[position, None]
            memories.absorb(here, position)
            free = np.flatnonzero(ends <= position)
            memories.slots[indices(free, hx)] = NO_SLOT
            starts = generator.random(len(free)) < np.exp(start_log_probs[position, 1])
            log_probs[free] += start_log_probs[position, starts.astype(int)]
            if rows := free[starts].tolist():
                slots = draw(memories.slot_log_probs(here, position)[rows], rows)
                memories.slots[rows] = indices(slots, hx)
                vectors = memories.vectors(indices(rows, hx), memories.slots[rows])
                lengths = draw(self.length_log_probs(here.expand(len(rows), -1), vectors), rows)
                for row, slot, length in zip(rows, slots, lengths, strict=True):
                    ends[row] = position + length + 1
                    samples[row].append(Mention(position, int(ends[row]), str(slot)))
        return samples, log_probs
