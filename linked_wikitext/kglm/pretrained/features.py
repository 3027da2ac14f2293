"""The tensors that the heads score, for a window of rows. No weight is needed to make them."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States
from linked_wikitext.kglm.pretrained.copy_candidates import KINDS, SPELLING_FEATURES, Slot
from linked_wikitext.kglm.pretrained.cues import cue_features, relation_names
from linked_wikitext.kglm.pretrained.prefix import Copy, Prefix
from linked_wikitext.kglm.pretrained.questions.head import ReadingFeatures, reading_features
from linked_wikitext.kglm.pretrained.questions.paths import QuestionReader, Reading

ROWS_AT_ONCE = 256
NAME_FEATURES = SPELLING_FEATURES + 3
TRAITS = KINDS + 1

Value = TypeVar("Value")
Tensors = TypeVar("Tensors", "FactFeatures", "NameFeatures", ReadingFeatures)
Readings = list[tuple[int, Reading]]
"""Each reading comes with its row."""


class FactFeatures(NamedTuple):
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


class NameFeatures(NamedTuple):
    """A query asks for the probabilities of one slot's names at one row."""

    rows: Tensor
    """This gives each query's place among the window's rows."""
    cells: Tensor
    """This gives each query's place among all rows' slots, which the answers follow."""
    query_of: Tensor
    """This gives each queried name's query. The three fields below have the same order."""
    features: Tensor
    has_article: Tensor
    is_open: Tensor


class Window(NamedTuple):
    rows: Tensor
    last_words: Tensor
    facts: FactFeatures | None
    readings: ReadingFeatures | None
    names: NameFeatures
    copies: Tensor
    """This gives the place of each copy that was asked about, among the queried names."""


def read_questions(reader: QuestionReader | None, prefix: Prefix, rows: range) -> Readings:
    """Return the readings of these rows, without the answers that their sentence has given."""
    here, found = prefix.rows[rows.start : rows.stop], list[tuple[int, Reading]]()
    if reader:
        reader.prefetch(question for row in here for question in row.questions)
        for number, row in zip(rows, here, strict=True):
            for question in row.questions:
                for reading in reader.readings(question, row.sentence, prefix.candidates):
                    new = [e for e in reading.answers if any(prefix.open_names(e.slot, number))]
                    found.append((number, reading._replace(answers=new)))
    return found


def copies_of(prefix: Prefix, slots: Iterable[tuple[int, Slot]]) -> list[Copy]:
    """Return a copy of each name of these slots, to begin at the slot's row."""
    return [
        Copy(slot, number, pieces, row)
        for row, slot in slots
        for number, pieces in enumerate(prefix.candidates.pieces(slot, prefix.rows[row].spaced))
    ]


def answer_slots(readings: Readings) -> list[tuple[int, Slot]]:
    return [(row, answer.slot) for row, reading in readings for answer in reading.answers]


def make_window(
    prefix: Prefix,
    rows: range,
    readings: Readings,
    copies: Sequence[Copy],
    backbone: FrozenBackbone,
    states: States,
) -> Window | None:
    """Return None where no row has a fact that could be copied."""
    here, words = prefix.rows[rows.start : rows.stop], prefix.candidates.words
    parents = dict.fromkeys(each.entity for row in here for each in row.parents)
    slots = [slot for parent in parents for slot in prefix.candidates.slots(parent)]
    answers = _numbered([slot for _, slot in answer_slots(readings)])
    if not (slots or answers):
        return None
    numbers = _numbered([(slot.parent, slot.relation) for slot in slots])
    queries: dict[int, Copy] = {}
    cells = []
    for copy in copies:
        if copy.slot.via is None:
            cell = (copy.start - rows.start) * len(slots) + numbers[
                copy.slot.parent, copy.slot.relation
            ]
        else:
            cell = len(rows) * len(slots) + answers[copy.slot]
        queries.setdefault(cell, copy)
        cells.append(cell)
    sizes = [len(copy.slot.names) for copy in queries.values()]
    firsts = dict(zip(queries, accumulate(sizes, initial=0), strict=False))
    device = backbone.device
    return Window(
        torch.arange(rows.start, rows.stop, device=device),
        torch.from_numpy(np.stack([words.vector(row.last_word) for row in here])).half().to(device),
        _on(device, _fact_features(prefix, rows, slots)) if slots else None,
        _on(device, reading_features(prefix, rows, readings)) if readings else None,
        _on(device, _name_features(prefix, rows, queries, backbone, states)),
        _integers([firsts[cell] + c.number for cell, c in zip(cells, copies, strict=True)]).to(
            device
        ),
    )


def _fact_features(prefix: Prefix, rows: range, slots: Sequence[Slot]) -> FactFeatures:
    here = prefix.rows[rows.start : rows.stop]
    groups = {id(row.parents): row.parents for row in here}
    appearances = _numbered([each for group in groups.values() for each in group])
    parents = _numbered([each.entity for each in appearances])
    tables = {key: np.full(len(parents), -1) for key in groups}
    for key, group in groups.items():
        tables[key][[parents[each.entity] for each in group]] = [appearances[a] for a in group]
    relations = _numbered([(slot.relation, slot.kind) for slot in slots])
    graph, words = prefix.candidates.world.graph, prefix.candidates.words
    wordings = [relation_names(graph, words, relation) for relation, _ in relations]
    namings = [
        (number, row)
        for number, slot in enumerate(slots)
        for tail in slot.tails
        if (row := prefix.first_naming(tail)) < rows.stop
    ]
    return FactFeatures(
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
        _integers(namings).view(-1, 2),
        _closed(prefix, rows, slots),
    )


def _closed(prefix: Prefix, rows: range, slots: Sequence[Slot]) -> Tensor:
    closed = np.zeros((len(rows), len(slots)), np.bool_)
    for number, slot in enumerate(slots):
        if all(tail in prefix.namings for tail in slot.tails):
            closed[:, number] = [
                not any(prefix.is_fresh(t, row) for t in slot.tails) for row in rows
            ]
    return torch.from_numpy(closed)


def _name_features(
    prefix: Prefix,
    window: range,
    queries: dict[int, Copy],
    backbone: FrozenBackbone,
    states: States,
) -> NameFeatures:
    """Add if the tail was named, how many unnamed precede it, and its first piece's score."""
    parts = [np.zeros((0, NAME_FEATURES - 1))]
    rows, firsts, has_article, is_open = list[int](), list[int](), list[bool](), list[bool]()
    for copy in queries.values():
        row, slot = copy.start, copy.slot
        is_named = np.array([prefix.first_naming(tail) <= row for tail in slot.tails])
        turn = np.log1p((~is_named).cumsum() - ~is_named)
        parts.append(np.column_stack([slot.features, is_named[slot.tail_of], turn[slot.tail_of]]))
        firsts += (pieces[0] for pieces in prefix.candidates.pieces(slot, prefix.rows[row].spaced))
        rows += [row] * len(slot.names)
        has_article += (bool(name.article) for name in slot.names)
        is_open += prefix.open_names(slot, row)
    begins = backbone.first_piece_log_probs(states, *_integers([rows, firsts]).to(backbone.device))
    sizes = [len(copy.slot.names) for copy in queries.values()]
    return NameFeatures(
        _integers([copy.start - window.start for copy in queries.values()]),
        _integers(list(queries)),
        torch.from_numpy(np.repeat(np.arange(len(queries)), sizes)),
        torch.column_stack(
            [torch.from_numpy(np.vstack(parts)).float(), begins.cpu().clamp(min=-16) / 4]
        ),
        torch.tensor(has_article, dtype=torch.bool),
        torch.tensor(is_open, dtype=torch.bool),
    )


def _on(device: torch.device, tensors: Tensors) -> Tensors:
    return type(tensors)(*(part.to(device) for part in tensors))


def _numbered(values: list[Value]) -> dict[Value, int]:
    return {value: number for number, value in enumerate(dict.fromkeys(values))}


def _integers(values: Sequence[object]) -> Tensor:
    return torch.tensor(values, dtype=torch.long)
