"""The EntityNLM baseline (Ji et al. 2017): entities are vectors that the document itself builds."""

from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from linked_wikitext.kglm.data.batches import CONTINUE, NONE, BatchRow, Integers, Window
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.models.language_model import LanguageModel, Scored
from linked_wikitext.kglm.models.lstm import LSTMBackbone, State
from linked_wikitext.kglm.models.ragged import group_logsumexp, indices
from linked_wikitext.kglm.presets import Shape

MAX_MENTION_TOKENS = 25

_NOISE = 0.01
_DISTANCE_BUCKETS = 14


@dataclass
class _Plan:
    """Which version of which entity's vector each step of a window reads and writes.

    Versions are the rows of one table: those carried in, one for each new entity, and updates.
    """

    depths: list[int]
    """How many updates in this window lead up to each version."""
    updates: list[tuple[int, int, int]] = field(default_factory=list)
    """Each update is a token, the old version and the new version."""
    reads: list[tuple[int, int]] = field(default_factory=list)
    """Each token inside a mention has a (token, version) pair."""
    starts: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Each mention has a token, a version, a slot and a length. A new entity's slot comes last."""
    rivals: list[Integers] = field(default_factory=list)
    """For each mention, the versions of the earlier entities, and the distances back to them."""

    def add_version(self, depth: int) -> int:
        self.depths.append(depth)
        return len(self.depths) - 1

    def walk(self, row: BatchRow, first_token: int, versions: list[int], seen: list[int]) -> None:
        """Plan one row, and leave its entities' last versions and positions in the two lists."""
        example, at = row.example, row.example.mention_at
        touched = (at[row.start - 1 : row.end - 1] >= 0) | (at[row.start : row.end] >= 0)
        for offset in np.flatnonzero(touched).tolist():
            position, token = row.start + offset, first_token + offset
            if at[position - 1] >= 0:
                slot = example.slots[example.mentions[at[position - 1]].entity]
                old = versions[slot]
                versions[slot], seen[slot] = self.add_version(self.depths[old] + 1), position - 1
                self.updates.append((token, old, versions[slot]))
            if at[position] < 0:
                continue
            start, end, entity, _ = example.mentions[at[position]]
            slot = example.slots[entity]
            if position == start:
                distances = position - np.array(seen, dtype=np.int64)
                self.rivals.append(np.array([versions, distances], dtype=np.int64))
                if slot == len(versions):
                    versions.append(self.add_version(0))
                    seen.append(position)
                self.starts.append((token, versions[slot], slot, end - start))
            self.reads.append((token, versions[slot]))


class EntityNetwork(LanguageModel):
    is_latent = True

    def __init__(
        self,
        vocabulary: Vocabulary,
        backbone: LSTMBackbone,
        shape: Shape,
        *,
        proposal: bool = False,
    ) -> None:
        super().__init__(vocabulary, backbone, shape, proposal=proposal)
        width = backbone.width
        self.start_head = nn.Linear(width, 2)
        self.choose = nn.Linear(width, width)
        self.distance_terms = nn.Parameter(torch.zeros(_DISTANCE_BUCKETS))
        self.length_head = nn.Linear(2 * width, MAX_MENTION_TOKENS)
        self.gate = nn.Linear(width, width, bias=False)
        self.project = nn.Linear(width, width, bias=False)
        self.new_vector = nn.Parameter(normalize(torch.randn(width), dim=0))

    def new_vectors(self, count: int) -> Tensor:
        vectors = self.new_vector.expand(count, -1)
        return normalize(vectors + _NOISE * torch.randn_like(vectors) if self.training else vectors)

    def start_log_probs(self, hx: Tensor) -> Tensor:
        """Return the log probabilities that no mention starts here, and that one does."""
        logits: Tensor = self.start_head(hx).float()
        return logits.log_softmax(1)

    def new_logits(self, keys: Tensor) -> Tensor:
        """The score of a new slot. `keys` are `choose(hx)`."""
        return (keys @ normalize(self.new_vector, dim=0)).float()

    def distance_term(self, distances: Tensor) -> Tensor:
        """The distance adds a learned term for each power of two."""
        buckets = (distances + 0.5).log2().long() + 1
        return self.distance_terms.take(buckets.clamp_max(_DISTANCE_BUCKETS - 1))

    def length_log_probs(self, hx: Tensor, vectors: Tensor) -> Tensor:
        """Column `n` is for a mention of `n + 1` tokens."""
        logits: Tensor = self.length_head(torch.cat([hx, vectors], 1)).float()
        return logits.log_softmax(1)

    def mention_queries(self, hx: Tensor, vectors: Tensor) -> Tensor:
        queries: Tensor = hx + self.project(vectors)
        return queries

    def updated(self, hx: Tensor, vectors: Tensor) -> Tensor:
        """An entity's vector after a token of its mention. `hx` has read that token."""
        gate = (hx * self.gate(vectors)).sum(1, keepdim=True).sigmoid()
        return normalize(gate * vectors + (1 - gate) * hx)

    def forward(self, window: Window, state: State) -> Scored:
        hidden, penalty, carried = self.encode(window, state)
        hx = self.cut(hidden)[0]
        plan, table = self._entity_versions(window, hx, state, carried)

        types = indices(window.column("types"), hx)
        labels = self.start_log_probs(hx).gather(1, (types != NONE).long()[:, None])[:, 0]
        labels = labels.masked_fill(types == CONTINUE, 0.0)
        if plan.starts:
            tokens, versions, slots, lengths = indices(np.array(plan.starts), hx).T
            chosen = self._slot_log_probs(hx[tokens], table, plan.rivals, slots)
            length = self.length_log_probs(hx[tokens], table[versions])
            labels = labels.index_add(
                0, tokens, chosen + length.gather(1, lengths[:, None] - 1)[:, 0]
            )
        if self.proposal:
            return Scored(labels[:, None].expand(-1, 2), penalty, carried)

        if plan.reads:
            tokens, versions = indices(np.array(plan.reads), hx).T
            hx = hx.index_copy(0, tokens, self.mention_queries(hx[tokens], table[versions]))
        scores, _ = self.word_scores(hx, indices(window.column("words"), hx))
        return Scored(scores + labels[:, None], penalty, carried)

    def _entity_versions(
        self, window: Window, hx: Tensor, state: State, carried: State
    ) -> tuple[_Plan, Tensor]:
        """Every version that the window needs. The last ones go into `carried`."""
        keys = [(f"entities.{lane}", f"seen.{lane}") for lane in window.lanes]
        stored = [
            (state[vectors], state[seen].tolist()) if row.start > 1 else (hx.detach()[:0], [])
            for row, (vectors, seen) in zip(window.rows, keys, strict=True)
        ]
        old = torch.cat([vectors for vectors, _ in stored])
        plan = _Plan([0] * len(old))
        last_versions, first_version, first_token = [], 0, 0
        for row, (vectors, seen) in zip(window.rows, stored, strict=True):
            versions = list(range(first_version, first_version + len(vectors)))
            plan.walk(row, first_token, versions, seen)
            last_versions.append(versions)
            first_version += len(vectors)
            first_token += row.end - row.start

        table = torch.cat([old, self.new_vectors(len(plan.depths) - len(old))])
        # Updates of equal depth do not depend on each other, so each depth is one operation.
        for depth in range(1, max(plan.depths, default=0) + 1):
            due = [update for update in plan.updates if plan.depths[update[2]] == depth]
            tokens, sources, targets = indices(np.array(due), hx).T
            table = table.index_copy(0, targets, self.updated(hx[tokens], table[sources]))
        for key, versions, (_, seen) in zip(keys, last_versions, stored, strict=True):
            carried[key[0]] = table.detach()[indices(versions, hx)]
            carried[key[1]] = indices(seen, hx)
        return plan, table

    def _slot_log_probs(
        self, hx: Tensor, table: Tensor, rivals: list[Integers], slots: Tensor
    ) -> Tensor:
        keys = self.choose(hx)
        counts = indices([part.shape[1] for part in rivals], hx)
        mentions = torch.arange(len(hx), device=hx.device)
        groups = mentions.repeat_interleave(counts)
        versions, distances = indices(np.concatenate(rivals, 1), hx)
        earlier = (keys @ table.T)[groups, versions].float() + self.distance_term(distances)
        logits = torch.cat([earlier, self.new_logits(keys)])
        chosen = (counts.cumsum(0) - counts + slots).where(slots < counts, len(earlier) + mentions)
        return logits[chosen] - group_logsumexp(logits, torch.cat([groups, mentions]), len(hx))
