"""Some rows of a text as the tables that the heads score. No weight is needed to make them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States
from linked_wikitext.kglm.pretrained.cast import Cast, Copy
from linked_wikitext.kglm.pretrained.cues import cue_features, wording_of
from linked_wikitext.kglm.pretrained.offers import KINDS, SPELLING_FEATURES, Slot

ROWS_AT_ONCE = 256
NAME_FEATURES = SPELLING_FEATURES + 3
TRAITS = KINDS + 1

Value = TypeVar("Value")
Ask = tuple[int, Slot]
"""A row, and a slot whose names are wanted there."""


class Scene(NamedTuple):
    rows: Tensor
    last_words: Tensor
    appearance_at: Tensor
    """For each row and each parent, the number of its appearance, or -1 where it is no parent."""
    appearance_rows: Tensor
    appearance_features: Tensor
    meanings: Tensor
    """For each relation, as are the traits: its tails' kind, and whether it is reversed."""
    traits: Tensor
    cues: Tensor
    """For each row and each relation."""
    slots: Tensor
    """Each one's parent, relation, and number of tails."""
    namings: Tensor
    """The slot and the row, for each tail that the text has named."""
    is_closed: Tensor
    """For each row and each slot, whether none of its tails is fresh."""
    asks: Tensor
    """Each one's place among the rows, and its slot."""
    ask_of: Tensor
    """For each name of each ask, end to end, as are the features."""
    name_features: Tensor
    is_fresh: Tensor


def slots_at(cast: Cast, row: int) -> list[Slot]:
    return [slot for each in cast.rows[row].parents for slot in cast.offers.slots(each.entity)]


def asks_for(copies: Sequence[Copy]) -> tuple[list[Ask], list[int]]:
    """What must be asked to score these copies, and where each stands among the asks' names."""
    asks: dict[tuple[int, str, str], tuple[Slot, int]] = {}
    places, size = [], 0
    for copy in copies:
        key = copy.start, copy.slot.parent, copy.slot.relation
        if key not in asks:
            asks[key], size = (copy.slot, size), size + len(copy.slot.names)
        places.append(asks[key][1] + copy.number)
    return [(key[0], slot) for key, (slot, _) in asks.items()], places


def make_scene(
    cast: Cast, rows: range, asks: Sequence[Ask], backbone: FrozenBackbone, states: States
) -> Scene | None:
    """None where no row has a fact to offer."""
    here = cast.rows[rows.start : rows.stop]
    groups = {id(row.parents): row.parents for row in here}
    appearances = _numbered([each for group in groups.values() for each in group])
    parents = _numbered([each.entity for each in appearances])
    slots = [slot for parent in parents for slot in cast.offers.slots(parent)]
    if not slots:
        return None
    tables = {key: np.full(len(parents), -1) for key in groups}
    for key, group in groups.items():
        tables[key][[parents[each.entity] for each in group]] = [appearances[a] for a in group]
    relations = _numbered([(slot.relation, slot.kind) for slot in slots])
    graph, words = cast.offers.world.graph, cast.offers.words
    wordings = [wording_of(graph, words, relation) for relation, _ in relations]
    numbers = _numbered([(slot.parent, slot.relation) for slot in slots])
    namings = [
        (number, row)
        for number, slot in enumerate(slots)
        for tail in slot.tails
        if (row := cast.first_naming(tail)) < rows.stop
    ]
    scene = Scene(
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
        _closed(cast, rows, slots),
        _pairs([(row - rows.start, numbers[slot.parent, slot.relation]) for row, slot in asks]),
        torch.from_numpy(np.repeat(np.arange(len(asks)), [len(slot.names) for _, slot in asks])),
        _name_features(cast, asks, backbone, states),
        torch.tensor(
            [cast.is_fresh(slot.tails[n], row) for row, slot in asks for n in slot.tail_of],
            dtype=torch.bool,
        ),
    )
    return Scene(*(part.to(backbone.device) for part in scene))


def _closed(cast: Cast, rows: range, slots: Sequence[Slot]) -> Tensor:
    closed = np.zeros((len(rows), len(slots)), np.bool_)
    for number, slot in enumerate(slots):
        if all(tail in cast.namings for tail in slot.tails):
            closed[:, number] = [not any(cast.is_fresh(t, row) for t in slot.tails) for row in rows]
    return torch.from_numpy(closed)


def _name_features(
    cast: Cast, asks: Sequence[Ask], backbone: FrozenBackbone, states: States
) -> Tensor:
    """Beside a name's own: whether its tail is named yet, its turn, and how it would begin here."""
    if not asks:
        return torch.zeros(0, NAME_FEATURES)
    parts, rows, firsts = [], [], list[int]()
    for row, slot in asks:
        is_named = np.array([cast.first_naming(tail) <= row for tail in slot.tails])
        turn = np.log1p((~is_named).cumsum() - ~is_named)
        parts.append(np.column_stack([slot.features, is_named[slot.tail_of], turn[slot.tail_of]]))
        firsts += (pieces[0] for pieces in cast.offers.pieces(slot, cast.rows[row].spaced))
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
