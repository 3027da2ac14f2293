"""EntityNLM, a token at a time: its beam search, its sampler and its next-word distribution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from linked_wikitext.core.corpus import Record
from linked_wikitext.kglm.data.batches import NONE, EntitySpan, Floats
from linked_wikitext.kglm.data.examples import mention_spans
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.models.entity_nlm.network import MAX_MENTION_TOKENS, EntityNetwork
from linked_wikitext.kglm.models.language_model import PPL, UPP, Choice, Prediction
from linked_wikitext.kglm.models.ragged import IMPOSSIBLE, indices
from linked_wikitext.kglm.presets import DEFAULT_BEAM

_NO_SLOT = -1


class _Memories:
    """The entities of several annotations, as rows of one table that they share.

    Row 0 is the new vector, which every slot past an annotation's count points to.
    """

    def __init__(self, model: EntityNetwork, size: int) -> None:
        self._model = model
        self._table, self._used = model.new_vectors(1), 1
        self._counts = indices([0] * size, self._table)
        self._versions, self._seen = (self._counts[:, None].clone() for _ in range(2))
        self.slots = self._counts + _NO_SLOT
        """The slot of the mention that each annotation's last token is in."""

    def vectors(self, rows: Tensor, slots: Tensor) -> Tensor:
        return self._table.index_select(0, self._versions[rows, slots])

    def absorb(self, hx: Tensor, position: int) -> None:
        """Update the entities of the token before `position`, which `hx` has read."""
        rows = (self.slots != _NO_SLOT).nonzero()[:, 0]
        if not (count := rows.shape[0]):
            return
        if self._used + count > self._table.shape[0]:
            self._make_room(count)
        slots, added = self.slots[rows], slice(self._used, self._used + count)
        self._table[added] = self._model.updated(hx, self.vectors(rows, slots))
        self._versions[rows, slots] = torch.arange(added.start, added.stop, device=hx.device)
        self._seen[rows, slots], self._used = position - 1, added.stop
        self._counts = self._counts.maximum(self.slots + 1)
        if self._counts.max() == self._versions.shape[1]:
            self._versions, self._seen = pad(self._versions, (0, 1)), pad(self._seen, (0, 1))

    def _make_room(self, count: int) -> None:
        """Drop the rows that no annotation points to. A spare slot keeps row 0 in its place."""
        live, self._versions = self._versions.unique(return_inverse=True)
        self._table, self._used = pad(self._table[live], (0, 0, 0, len(live) + count)), len(live)

    def slot_log_probs(self, hx: Tensor, position: int) -> Tensor:
        scores = self._table[: self._used] @ self._model.choose(hx)[0]
        beyond = torch.arange(self._versions.shape[1], device=hx.device) - self._counts[:, None]
        distances = self._model.distance_term(position - self._seen) * (beyond < 0)
        logits: Tensor = scores.take(self._versions) + distances
        return logits.masked_fill(beyond > 0, IMPOSSIBLE).log_softmax(1)

    def keep(self, rows: Tensor, slots: Tensor) -> None:
        self._versions, self._seen, self._counts = (
            part.index_select(0, rows) for part in (self._versions, self._seen, self._counts)
        )
        self.slots = slots


class _Children(NamedTuple):
    """These extend the annotations by one label. Those in no mention come first."""

    rows: Tensor
    slots: Tensor
    log_probs: Tensor
    lengths: Tensor
    queries: Tensor
    """These feed the word softmax, for the extensions inside a mention."""


class _Beam:
    """A mention's length is summed out lazily: at each token the mention ends or goes on."""

    def __init__(self, model: EntityNetwork, width: int) -> None:
        self._model, self._width = model, width
        self._memories = _Memories(model, 1)
        self.log_probs = model.new_vector.new_zeros(1, dtype=torch.double)
        self._lengths = self._ended(1)
        """Column `n` is the log probability that the open mention has `n` tokens still to come."""

    def _ended(self, count: int) -> Tensor:
        lengths = self._model.new_vector.new_full((count, MAX_MENTION_TOKENS), IMPOSSIBLE)
        lengths[:, 0] = 0
        return lengths

    def children(self, hx: Tensor, position: int, may_start: bool) -> _Children:
        model, memories = self._model, self._memories
        memories.absorb(hx, position)
        ended = self.log_probs + self._lengths[:, 0]
        stay_out, start = model.start_log_probs(hx)[0]
        rows = torch.arange(len(ended), device=hx.device)
        parts = [(rows, torch.full_like(rows, _NO_SLOT), ended + stay_out, self._ended(len(rows)))]

        goes_on = self._lengths[:, 1:].logsumexp(1)
        if len(rows := (goes_on > IMPOSSIBLE / 2).nonzero()[:, 0]):
            lengths = self._lengths[rows].roll(-1, 1) - goes_on[rows, None]
            lengths[:, -1] = IMPOSSIBLE
            parts.append((rows, memories.slots[rows], (self.log_probs + goes_on)[rows], lengths))
        if may_start:
            choices = memories.slot_log_probs(hx, position) + (ended + start)[:, None]
            log_probs, best = choices.flatten().topk(min(2 * self._width, choices.numel()))
            possible = log_probs > IMPOSSIBLE / 2
            log_probs, best = log_probs[possible], best[possible]
            rows, slots = best // choices.shape[1], best % choices.shape[1]
            lengths = model.length_log_probs(
                hx.expand(len(rows), -1), memories.vectors(rows, slots)
            )
            parts.append((rows, slots, log_probs, lengths))
        rows, slots, log_probs, lengths = (torch.cat(column) for column in zip(*parts, strict=True))
        vectors = memories.vectors(rows[len(ended) :], slots[len(ended) :])
        return _Children(rows, slots, log_probs, lengths, model.mention_queries(hx, vectors))

    def advance(self, children: _Children, word: Tensor, plain: Tensor) -> None:
        """Score the word, whose log probability outside a mention is `plain`, and keep the best."""
        count = len(children.queries)
        scores = plain.expand(len(children.rows) - count)
        if count:
            inside = self._model.word_scores(children.queries, word.expand(count))[0][:, PPL]
            scores = torch.cat([scores, inside])
        scores = scores + children.log_probs
        kept = scores.topk(min(self._width, int((scores > IMPOSSIBLE / 2).sum()))).indices
        self.log_probs, self._lengths = scores[kept], children.lengths[kept]
        self._memories.keep(children.rows[kept], children.slots[kept])

    def read(self, hx: Tensor, words: Tensor) -> Tensor:
        """Search a text. Returns each word's scores outside a mention."""
        model = self._model
        plain = model.text_scores(hx, words)
        probe = model.text_scores(model.mention_queries(hx, model.new_vectors(1)), words)
        # Mentions start only where one of a new entity has odds of at least 1 in width squared.
        odds = model.start_log_probs(hx).diff(dim=1)[:, 0] + (probe - plain)[:, PPL]
        may_start = (odds.exp() * self._width**2 >= 1).tolist()
        outside = model.start_log_probs(hx)[:, 0] + plain[:, PPL]
        for position in range(1, len(words)):
            if not may_start[position] and self._memories.slots.max() == _NO_SLOT:
                self.log_probs = self.log_probs + outside[position]
                continue
            children = self.children(hx[position, None], position, may_start[position])
            self.advance(children, words[position], plain[position, PPL])
        return plain


class EntityNLM(EntityNetwork):
    def mentions(self, record: Record, misfits: Counter[str]) -> Iterator[EntitySpan]:
        for start, end, annotation in mention_spans(record):
            yield EntitySpan(start, min(end, start + MAX_MENTION_TOKENS), annotation.id)

    def bound(self, tokens: Sequence[str], lexicon: Lexicon, width: int) -> Floats:
        words, beam = self.vocabulary.ids(tokens), _Beam(self, width)
        hx = self.cut(self.read(words))[0]
        plain = beam.read(hx, indices(words, hx))[1:].double()
        total = float(beam.log_probs.logsumexp(0))
        return np.array([total + float((plain[:, UPP] - plain[:, PPL]).sum()), total])

    @torch.no_grad()
    def predict(self, tokens: Sequence[str], mentions: Sequence[EntitySpan]) -> Prediction:
        """The model knows no entity by its id, so it searches the prompt's annotations."""
        words, beam = self.vocabulary.ids(tokens), _Beam(self, DEFAULT_BEAM)
        hx = self.cut(self.read([*words, 0]))[0]
        beam.read(hx[:-1], indices(words, hx))
        children = beam.children(hx[-1:], len(words), may_start=True)
        outside = hx[-1].expand(len(children.rows) - len(children.queries), -1)
        log_probs, _ = self.backbone.distribution(torch.cat([outside, children.queries]))
        mixture = children.log_probs.softmax(0) @ log_probs.double().exp()
        return Prediction([Choice(NONE)], np.asarray(mixture.cpu())[None])

    def sample(
        self, tokens: Sequence[str], lexicon: Lexicon, count: int, generator: np.random.Generator
    ) -> tuple[list[list[EntitySpan]], Floats]:
        hx = self.cut(self.read(self.vocabulary.ids(tokens)))[0]
        start_log_probs = np.asarray(self.start_log_probs(hx).double().cpu())
        memories = _Memories(self, count)
        samples: list[list[EntitySpan]] = [[] for _ in range(count)]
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
            memories.slots[indices(free, hx)] = _NO_SLOT
            starts = generator.random(len(free)) < np.exp(start_log_probs[position, 1])
            log_probs[free] += start_log_probs[position, starts.astype(int)]
            if rows := free[starts].tolist():
                slots = draw(memories.slot_log_probs(here, position)[rows], rows)
                memories.slots[rows] = indices(slots, hx)
                vectors = memories.vectors(indices(rows, hx), memories.slots[rows])
                lengths = draw(self.length_log_probs(here.expand(len(rows), -1), vectors), rows)
                for row, slot, length in zip(rows, slots, lengths, strict=True):
                    ends[row] = position + length + 1
                    samples[row].append(EntitySpan(position, int(ends[row]), str(slot)))
        return samples, log_probs
