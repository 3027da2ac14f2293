"""The training example that an excerpt of a document gives, and its loss."""

from collections.abc import Callable, Collection
from typing import NamedTuple
from zlib import crc32

import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.kglm.alignment import in_pieces
from linked_wikitext.kglm.models.ragged import group_logsumexp
from linked_wikitext.kglm.pretrained.backbone import States
from linked_wikitext.kglm.pretrained.copy_candidates import Edge
from linked_wikitext.kglm.pretrained.features import (
    ROWS_AT_ONCE,
    Window,
    answer_slots,
    copies_of,
    make_window,
    read_questions,
)
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.prefix import Copy, Prefix
from linked_wikitext.kglm.pretrained.states import Excerpt
from linked_wikitext.kglm.pretrained.tokenizer import Pieces

Claim = tuple[int, Edge]
"""A claim says that the name which begins at a row is copied along an edge."""

_ONE_BARE_NAME_IN = 4
"""Most copies take in the article before them. The rest teach what follows a prompt's article."""


class LabelledWindow(NamedTuple):
    window: Window
    copy_of: Tensor
    """This gives each stated copy's mention. A mention may be reached in several ways."""
    mentions: int


class Example(NamedTuple):
    pieces: Pieces
    is_written: Tensor
    """This is true for each piece that the word head is to learn from."""
    is_plain: Tensor
    """This is true where a piece begins no tail's name and lies in none. If it begins one whose
    edge the text does not state, the row counts neither for the relation nor against it."""
    windows: list[LabelledWindow]
    weight: float = 1.0


def plain_example(pieces: Pieces, device: torch.device) -> Example:
    everywhere = torch.ones(len(pieces), dtype=torch.bool, device=device)
    return Example(pieces, everywhere, everywhere.clone(), [])


def excerpt_example(
    model: PretrainedKGLM, excerpt: Excerpt, states: States, admits: Callable[[str], bool]
) -> Example:
    """The second mention of each stated fact is to be copied from the first."""
    prefix = Prefix(model.candidates, excerpt.pieces, admits=admits)
    offsets = model.backbone.tokenizer.offsets(excerpt.record.text or "")[: len(excerpt.pieces)]
    claims = set()
    for fact in in_pieces(excerpt.record, offsets)[1]:
        edge = Edge(fact.subject, fact.relation, fact.object)
        if fact.object_span < fact.subject_span:
            edge = Edge(fact.object, REVERSE + fact.relation, fact.subject)
        claims.add((prefix.detokenizer.with_space(max(fact.spans)[0]), edge))
    return make_example(model, prefix, claims, states)


def make_example(
    model: PretrainedKGLM, prefix: Prefix, claims: Collection[Claim], states: States
) -> Example:
    pieces, device = tuple(prefix.pieces), model.backbone.device
    size = len(pieces)
    spans = [range(at, min(at + ROWS_AT_ONCE, size)) for at in range(0, size, ROWS_AT_ONCE)]
    readings = [read_questions(model.reader, prefix, rows) for rows in spans]
    answers = copies_of(prefix, (slot for each in readings for slot in answer_slots(each)))
    whole = [copy for copy in prefix.copies if copy.is_whole]
    whole += [copy for copy in answers if pieces[copy.start : copy.end] == copy.pieces]
    example, stated = plain_example(pieces, device), _stated(prefix, whole, claims)
    for copy in stated:
        example.is_written[copy.start : copy.end] = False
    example.is_plain.logical_and_(example.is_written)
    cut_off = [copy for copy in prefix.copies if copy.start + copy.matched == size]
    example.is_plain[[copy.start for copy in whole + cut_off]] = False
    left_alone = [row for row in range(size) if not model.heads.reweighs(prefix.rows[row])]
    example.is_written[left_alone] = False
    for rows, read in zip(spans, readings, strict=True):
        copies = [copy for copy in stated if copy.start in rows]
        if window := make_window(prefix, rows, read, copies, model.backbone, states):
            starts = torch.tensor([copy.start for copy in copies], dtype=torch.long, device=device)
            distinct, copy_of = starts.unique(return_inverse=True)
            example.windows.append(LabelledWindow(window, copy_of, len(distinct)))
    return example


def _stated(prefix: Prefix, whole: list[Copy], claims: Collection[Claim]) -> list[Copy]:
    """Return the longest copies that make each claim, where they do not overlap."""

    def is_claimed(copy: Copy) -> bool:
        start = copy.start
        if article := copy.name.article:
            start += len(prefix.candidates.tokenizer.name(f" {article}"))
            if crc32(str(prefix.pieces[:start]).encode()) % _ONE_BARE_NAME_IN == 0:
                return False
        is_claim = (start, Edge(copy.slot.parent, copy.slot.relation, copy.tail)) in claims
        return is_claim and prefix.open_names(copy.slot, copy.start)[copy.number]

    copies = sorted(filter(is_claimed, whole), key=lambda copy: (copy.start, -copy.end))
    chosen: list[Copy] = []
    for copy in copies:
        is_twin = chosen and (copy.start, copy.end) == (chosen[-1].start, chosen[-1].end)
        if not chosen or is_twin or copy.start >= chosen[-1].end:
            chosen.append(copy)
    return chosen


def example_loss(heads: Heads, example: Example, states: States) -> Tensor:
    """Return the joint loss of the pieces and the stated facts, in nats, times the weight."""
    states = states.rows(slice(len(example.pieces)))
    hidden = heads.words.hidden(states)
    pieces = torch.tensor(example.pieces, device=hidden.device)
    total = heads.words.log_probs(hidden, states, pieces)[example.is_written].sum()
    for window, copy_of, mentions in example.windows:
        assert heads.facts
        choices = heads.facts.forward(hidden, states, window)
        total = total + choices.plain[example.is_plain[window.rows]].sum()
        total = total + group_logsumexp(choices.copies, copy_of, mentions).sum()
    return -example.weight * total
