"""The Knowledge Graph Language Model (Logan et al. 2019), as a proper distribution.

At each token the model draws, in the paper's order:

1. a type: none, new, related, or continue for a mention's later tokens;
2. for a new mention, an entity;
3. for a related one, a parent among the entities so far, one of its relations, and a tail;
4. a word, from the vocabulary or from the entity's names.

Each step is one method, which training, the estimators and completion all call.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from linked_wikitext.kglm.data.batches import (
    CONTINUE,
    NEW,
    NONE,
    RELATED,
    EntitySpan,
    Integers,
    Window,
)
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.models.kglm.entities import Entities
from linked_wikitext.kglm.models.kglm.name_reader import NameReader
from linked_wikitext.kglm.models.language_model import LanguageModel, Scored
from linked_wikitext.kglm.models.lstm import LSTMBackbone, State
from linked_wikitext.kglm.models.ragged import IMPOSSIBLE, group_logsumexp, indices, ranges
from linked_wikitext.kglm.models.word_softmax import zipf_bias
from linked_wikitext.kglm.presets import Shape


class Copies(NamedTuple):
    """The softmax entries that names add: one for each token of each name of each row's entity."""

    rows: Tensor
    words: Tensor
    logits: Tensor


class GraphNetwork(LanguageModel):
    is_latent = True

    def __init__(
        self,
        vocabulary: Vocabulary,
        backbone: LSTMBackbone,
        shape: Shape,
        entities: Entities,
        *,
        follows_edges: bool = True,
        proposal: bool = False,
    ) -> None:
        """Without `follows_edges` every mention is new, which makes this EntityCopyNet."""
        super().__init__(vocabulary, backbone, shape, proposal=proposal)
        self.entities = entities
        self.world = entities.world
        self.follows_edges = follows_edges
        word_width, entity_width = backbone.width, shape.entity_width
        self.type_head = nn.Linear(word_width, 4)
        self.outsider_head = nn.Linear(entity_width, 1)
        self.project = nn.Linear(word_width + entity_width, word_width)
        self.copy = nn.Linear(word_width, word_width)
        self.names = NameReader(backbone, self.world, vocabulary, both_ways=shape.adapters)

        self.new_vectors = nn.Buffer(entities.vectors(entities.new), persistent=False)
        self.relation_vectors = nn.Buffer(entities.relation_vectors, persistent=False)
        adapts = shape.adapters
        bias = zipf_bias(len(entities.new)) if adapts else torch.zeros(len(entities.new))
        self.new_bias = nn.Parameter(bias, requires_grad=adapts)
        self.relation_offsets = nn.Parameter(torch.zeros_like(self.relation_vectors), adapts)

    def vectors(self, entities: Sequence[str]) -> Tensor:
        return self.entities.vectors(entities).to(self.new_vectors.device)

    def type_log_probs(self, hx: Tensor, in_mention: Tensor, has_parents: Tensor) -> Tensor:
        """Step 1 draws a type. `CONTINUE` needs an open mention, and `RELATED` a parent."""
        possible = torch.ones(len(hx), 4, dtype=torch.bool, device=hx.device)
        possible[:, CONTINUE] = in_mention
        possible[:, RELATED] = has_parents & self.follows_edges
        logits: Tensor = self.type_head(hx).float()
        return logits.masked_fill(~possible, IMPOSSIBLE).log_softmax(1)

    def new_log_probs(self, hp: Tensor, hr: Tensor) -> Tensor:
        """Step 2 draws a new entity. The last column stands for all the outsiders."""
        query = hp + hr
        listed = (query @ self.new_vectors.T).float() + self.new_bias
        others = self.outsider_head(query).float()
        if not self.entities.outside_count:
            others = torch.full_like(others, IMPOSSIBLE)
        return torch.cat([listed, others], 1).log_softmax(1)

    def new_entity_log_probs(self, new: Tensor, rows: Tensor, entities: Sequence[str]) -> Tensor:
        """Pick entities from the rows of `new_log_probs`. Outsiders share its last column."""
        columns = indices([self.entities.new_column(entity) for entity in entities], new)
        outside = columns == len(self.entities.new)
        share = outside * math.log(max(self.entities.outside_count, 1))
        return (new[rows, columns] - share).masked_fill(columns < 0, IMPOSSIBLE)

    def parent_logits(self, hp: Tensor, parents: Sequence[str]) -> Tensor:
        """Step 3 first draws a parent. The caller normalises each row over the entities so far."""
        return (hp @ self.vectors(parents).T).float()

    def relation_logits(self, hr: Tensor) -> Tensor:
        return (hr @ (self.relation_vectors + self.relation_offsets).T).float()

    def edge_log_probs(
        self, hr: Tensor, rows: Integers, explanations: Sequence[tuple[str, str]]
    ) -> Tensor:
        """Step 3 then draws an edge: P(relation | parent), divided by the number of its tails."""
        logits = self.relation_logits(hr)
        rivals = [self.entities.relations_of(parent) for _, parent in explanations]
        groups = np.repeat(np.arange(len(rivals)), list(map(len, rivals)))
        rival_logits = logits[indices(rows[groups], hr), indices(np.concatenate(rivals), hr)]
        normalisers = group_logsumexp(rival_logits, indices(groups, hr), len(rivals))
        chosen = [self.entities.relation_row(relation) for relation, _ in explanations]
        tails = [len(self.world.tails(parent)[relation]) for relation, parent in explanations]
        log_tails = indices(tails, hr).log()
        return logits[indices(rows, hr), indices(chosen, hr)] - normalisers - log_tails

    def mention_queries(self, hx: Tensor, entities: Sequence[str]) -> tuple[Tensor, Copies]:
        """Step 4 first computes the paper's h' for each row's entity, and its copy scores."""
        queries = self.project(torch.cat([hx, self.vectors(entities)], 1)).float()
        distinct = {entity: number for number, entity in enumerate(dict.fromkeys(entities))}
        words, encodings, sizes = self.names.forward(list(distinct))
        numbers = np.array([distinct[entity] for entity in entities], dtype=np.int64)
        spans = ranges((sizes.cumsum() - sizes)[numbers], sizes[numbers])
        rows, tokens = (indices(part, hx) for part in spans)
        keys = self.copy(queries).tanh().index_select(0, rows)
        logits = (keys * encodings.index_select(0, tokens)).sum(1).float()
        return queries, Copies(rows, words[tokens], logits)

    def scores_with_copies(self, queries: Tensor, copies: Copies, words: Tensor) -> Tensor:
        """Step 4 then draws a word, by one softmax over the vocabulary and the names' tokens."""
        generated, normaliser = self.word_scores(queries, words)
        wanted = words[copies.rows]
        same_word = copies.words == wanted
        same_event = self.vocabulary.known(copies.words) == self.vocabulary.known(wanted)
        *copied, all_copies = (
            group_logsumexp(copies.logits[chosen], copies.rows[chosen], len(words))
            for chosen in (same_word, same_event, slice(None))
        )
        total = torch.logaddexp(generated + normaliser[:, None], torch.stack(copied, 1))
        return total - torch.logaddexp(normaliser, all_copies)[:, None]

    def forward(self, window: Window, state: State) -> Scored:
        hidden, penalty, state = self.encode(window, state)
        hx, hp, hr = self.cut(hidden)
        types = window.column("types")
        mentioned_counts = np.concatenate(
            [row.example.mentioned_count(np.arange(row.start, row.end)) for row in window.rows]
        )
        in_mention, has_parents = window.column("types", -1) != NONE, mentioned_counts > 0
        labels = self.type_log_probs(
            hx, indices(in_mention, hx).bool(), indices(has_parents, hx).bool()
        ).gather(1, indices(types, hx)[:, None])[:, 0]

        marked = window.mention_tokens()
        if new := [(token, m.entity) for token, _, m in marked if types[token] == NEW]:
            tokens, entities = indices([token for token, _ in new], hx), [e for _, e in new]
            log_probs = self.new_log_probs(hp[tokens], hr[tokens])
            rows = torch.arange(len(new), device=hx.device)
            labels = labels.index_add(
                0, tokens, self.new_entity_log_probs(log_probs, rows, entities)
            )
        if related := [item for item in marked if types[item[0]] == RELATED]:
            numbers = [token for token, _, _ in related]
            tokens = indices(numbers, hx)
            log_probs = self._related(
                hp[tokens], hr[tokens], window, related, mentioned_counts[numbers]
            )
            labels = labels.index_add(0, tokens, log_probs)
        if self.proposal:
            return Scored(labels[:, None].expand(-1, 2), penalty, state)

        tokens = indices([token for token, _, _ in marked], hx)
        queries, copies = self.mention_queries(hx[tokens], [m.entity for _, _, m in marked])
        scores = self.scores_with_copies(
            hx.index_copy(0, tokens, queries),
            copies._replace(rows=tokens[copies.rows]),
            indices(window.column("words"), hx),
        )
        return Scored(scores + labels[:, None], penalty, state)

    def _related(
        self,
        hp: Tensor,
        hr: Tensor,
        window: Window,
        related: Sequence[tuple[int, int, EntitySpan]],
        mentioned_counts: Integers,
    ) -> Tensor:
        """Each related mention's log probability, summed over its explanations."""
        # The rows' sets lie end to end, so a mention's possible parents are a range of columns.
        parents: list[str] = []
        first_columns: dict[int, int] = {}
        for row, size in dict(
            zip((row for _, row, _ in related), mentioned_counts, strict=True)
        ).items():
            first_columns[row] = len(parents)
            parents += window.rows[row].example.mentioned[:size]
        logits = self.parent_logits(hp, parents)
        starts = np.array([first_columns[row] for _, row, _ in related])
        groups, members = (indices(part, hp) for part in ranges(starts, mentioned_counts))
        normalisers = group_logsumexp(logits[groups, members], groups, len(related))

        explanations = [pair for _, _, mention in related for pair in mention.explanations]
        owners = np.repeat(np.arange(len(related)), [len(m.explanations) for _, _, m in related])
        columns = [
            first_columns[row] + window.rows[row].example.slots[parent]
            for _, row, mention in related
            for _, parent in mention.explanations
        ]
        log_probs = logits[indices(owners, hp), indices(columns, hp)]
        log_probs = log_probs + self.edge_log_probs(hr, owners, explanations)
        return group_logsumexp(log_probs, indices(owners, hp), len(related)) - normalisers
