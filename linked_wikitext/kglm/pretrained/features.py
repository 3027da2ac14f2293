"""The tensors that the heads score, for a window of rows. No weight is needed to make them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States
from linked_wikitext.kglm.pretrained.copy_candidates import KINDS, SPELLING_FEATURES, Slot
from linked_wikitext.kglm.pretrained.cues import cue_features, relation_names
from linked_wikitext.kglm.pretrained.prefix import Copy, Prefix

ROWS_AT_ONCE = 256
NAME_FEATURES = SPELLING_FEATURES + 3
TRAITS = KINDS + 1

Value = TypeVar("Value")
Query = tuple[int, Slot]
"""A query asks for the probabilities of one slot's names at one row."""


class Features(NamedTuple):
    rows: Tensor
    last_words: Tensor
    appearance_at: Tensor
    """For each row and each parent, this is its appearance's number, or -1 where it is absent."""
    appearance_rows: Tensor
    appearance_features: Tensor
    meanings: Tensor
    """This has a vector for each relation. `traits` adds its tails' kind and its direction."""
    traits: Tensor
    cues: Tensor
    """For each row and each relation, this says how well the last words match its names."""
    slots: Tensor
    """This gives each slot's parent, relation and number of tails."""
    namings: Tensor
    """This gives the slot and the row of each tail that the text has named."""
    is_closed: Tensor
    """For each row and each slot, this says whether the sentence has named all its tails."""
    queries: Tensor
    """This gives each query's place among the rows, and its slot."""
    query_of: Tensor
    """This gives each queried name's query. The two fields below have the same order."""
    name_features: Tensor
    is_fresh: Tensor


def slots_at(prefix: Prefix, row: int) -> list[Slot]:
    return [
        slot for each in prefix.rows[row].parents for slot in prefix.candidates.slots(each.entity)
    ]


def queries_for(copies: Sequence[Copy]) -> tuple[list[Query], list[int]]:
    """Return the queries that score these copies, and each copy's place among the queried names."""
    queries: dict[tuple[int, str, str], tuple[Slot, int]] = {}
    places, size = [], 0
    for copy in copies:
        key = copy.start, copy.slot.parent, copy.slot.relation
        if key not in queries:
            queries[key], size = (copy.slot, size), size + len(copy.slot.names)
        places.append(queries[key][1] + copy.number)
    return [(key[0], slot) for key, (slot, _) in queries.items()], places


def make_features(
    prefix: Prefix, rows: range, queries: Sequence[Query], backbone: FrozenBackbone, states: States
) -> Features | None:
    """Return None where no row has a fact that could be copied."""
    here = prefix.rows[rows.start : rows.stop]
    groups = {id(row.parents): row.parents for row in here}
    appearances = _numbered([each for group in groups.values() for each in group])
    parents = _numbered([each.entity for each in appearances])
    slots = [slot for parent in parents for slot in prefix.candidates.slots(parent)]
    if not slots:
        return None
    tables = {key: np.full(len(parents), -1) for key in groups}
    for key, group in groups.items():
        tables[key][[parents[each.entity] for each in group]] = [appearances[a] for a in group]
    relations = _numbered([(slot.relation, slot.kind) for slot in slots])
    graph, words = prefix.candidates.world.graph, prefix.candidates.words
    wordings = [relation_names(graph, words, relation) for relation, _ in relations]
    numbers = _numbered([(slot.parent, slot.relation) for slot in slots])
    namings = [
        (number, row)
        for number, slot in enumerate(slots)
        for tail in slot.tails
        if (row := prefix.first_naming(tail)) < rows.stop
    ]
    features = Features(
        torch.arange(rows.start, rows.stop),
        torch.from_numpy(np.stack([words.vector(row.last_word) for row in here])).half(),
        torch.from_numpy(np.stack([tables[id(row.parents)] for row in here])),
        torch.tensor([(each.first_row, each.last_row) for each in appearances]),
        torch.tensor([each.features for each in appearances]),
        torch.from_numpy(np.stack([each.meaning for each in wordings])),
        torch.tensor(
            [
                [*(kind == n for n in range(KINDS)), name.startswith(REVERSE)]
                for name, kind in relations
            ]
        ).float(),
        torch.from_numpy(cue_features([row.cues for row in here], wordings, words)).half(),
        torch.tensor(
            [(parents[s.parent], relations[s.relation, s.kind], len(s.tails)) for s in slots]
        ),
        _pairs(namings),
        _closed(prefix, rows, slots),
        _pairs([(row - rows.start, numbers[slot.parent, slot.relation]) for row, slot in queries]),
        torch.from_numpy(
            np.repeat(np.arange(len(queries)), [len(slot.names) for _, slot in queries])
        ),
        _name_features(prefix, queries, backbone, states),
        torch.tensor(
            [prefix.is_fresh(slot.tails[n], row) for row, slot in queries for n in slot.tail_of],
            dtype=torch.bool,
        ),
    )
    return Features(*(part.to(backbone.device) for part in features))


def _closed(prefix: Prefix, rows: range, slots: Sequence[Slot]) -> Tensor:
    closed = np.zeros((len(rows), len(slots)), np.bool_)
    for number, slot in enumerate(slots):
        if all(tail in prefix.namings for tail in slot.tails):
            closed[:, number] = [
                not any(prefix.is_fresh(t, row) for t in slot.tails) for row in rows
            ]
    return torch.from_numpy(closed)


def _name_features(
    prefix: Prefix, queries: Sequence[Query], backbone: FrozenBackbone, states: States
) -> Tensor:
    """Add if the tail was named, how many unnamed precede it, and its first piece's score."""
    if not queries:
        return torch.zeros(0, NAME_FEATURES)
    parts, rows, firsts = [], [], list[int]()
    for row, slot in queries:
        is_named = np.array([prefix.first_naming(tail) <= row for tail in slot.tails])
        turn = np.log1p((~is_named).cumsum() - ~is_named)
        parts.append(np.column_stack([slot.features, is_named[slot.tail_of], turn[slot.tail_of]]))
        firsts += (pieces[0] for pieces in prefix.candidates.pieces(slot, prefix.rows[row].spaced))
        rows += [row] * len(slot.names)
    begins = backbone.first_piece_log_probs(
        states, *torch.tensor([rows, firsts], device=backbone.device)
    )
    return torch.column_stack(
        [torch.from_numpy(np.vstack(parts)).float(), begins.cpu().clamp(min=-16) / 4]
    )


def _numbered(values: list[Value]) -> dict[Value, int]:
    return {value: number for number, value in enumerate(dict.fromkeys(values))}


def _pairs(pairs: list[tuple[int, int]]) -> Tensor:
    return torch.tensor(pairs, dtype=torch.long).view(-1, 2)
