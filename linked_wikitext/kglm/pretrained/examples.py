"""The training example that an excerpt of a document gives, and its loss."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.kglm.alignment import in_pieces
from linked_wikitext.kglm.models.ragged import group_logsumexp
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.features import (
    ROWS_AT_ONCE,
    Features,
    make_features,
    queries_for,
)
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.prefix import Copy, Prefix
from linked_wikitext.kglm.pretrained.states import Excerpt
from linked_wikitext.kglm.pretrained.tokenizer import Pieces, Tokenizer


class LabelledWindow(NamedTuple):
    features: Features
    names: Tensor
    """These are the places of the stated facts' names among the queried names."""
    copy_of: Tensor
    """This gives each such name's mention. A mention that states two facts may copy either."""
    mentions: int


class Example(NamedTuple):
    pieces: Pieces
    is_written: Tensor
    """This is true for each piece that lies outside the name of every stated fact's tail."""
    is_plain: Tensor
    """This is true where a written piece also begins no tail's name. If it begins one whose edge
    the text does not state, the row counts neither for the relation nor against it."""
    windows: list[LabelledWindow]


def plain_example(pieces: Pieces, device: torch.device) -> Example:
    everywhere = torch.ones(len(pieces), dtype=torch.bool, device=device)
    return Example(pieces, everywhere, everywhere.clone(), [])


def make_example(
    excerpt: Excerpt,
    states: States,
    backbone: FrozenBackbone,
    candidates: CopyCandidates,
    admits: Callable[[str], bool],
) -> Example:
    prefix, device = Prefix(candidates, backbone.tokenizer, admits=admits), backbone.device
    for piece in excerpt.pieces:
        prefix.add(piece)
    example, stated = (
        plain_example(excerpt.pieces, device),
        _stated(excerpt, prefix, backbone.tokenizer),
    )
    for copy in stated:
        example.is_written[copy.start : copy.end] = False
    example.is_plain.logical_and_(example.is_written)
    size = len(excerpt.pieces)
    example.is_plain[
        [c.start for c in prefix.copies if c.is_whole or c.start + c.matched == size]
    ] = False
    for first in range(0, size, ROWS_AT_ONCE):
        rows = range(first, min(first + ROWS_AT_ONCE, size))
        copies = [copy for copy in stated if copy.start in rows]
        queries, places = queries_for(copies)
        if features := make_features(prefix, rows, queries, backbone, states):
            names, starts = (
                torch.tensor(each, dtype=torch.long, device=device)
                for each in (places, [copy.start for copy in copies])
            )
            distinct, copy_of = starts.unique(return_inverse=True)
            example.windows.append(LabelledWindow(features, names, copy_of, len(distinct)))
    return example


def _stated(excerpt: Excerpt, prefix: Prefix, tokenizer: Tokenizer) -> list[Copy]:
    """Return the longest copies of each stated fact's second mention, along its edge."""
    offsets = tokenizer.offsets(excerpt.record.text or "")[: len(excerpt.pieces)]
    claims = set()
    for fact in in_pieces(excerpt.record, offsets)[1]:
        edge = fact.subject, fact.relation, fact.object
        if fact.object_span < fact.subject_span:
            edge = fact.object, REVERSE + fact.relation, fact.subject
        claims.add((prefix.detokenizer.with_space(max(fact.spans)[0]), *edge))
    copies = [
        copy
        for copy in prefix.copies
        if copy.is_whole and (copy.start, copy.slot.parent, copy.slot.relation, copy.tail) in claims
    ]
    longest = {copy.start: copy.matched for copy in sorted(copies, key=lambda copy: copy.matched)}
    chosen: list[Copy] = []
    free = 0
    for copy in copies:
        if copy.matched == longest[copy.start] and (
            copy.start >= free or copy.start == chosen[-1].start
        ):
            chosen.append(copy)
            free = copy.end
    return chosen


def example_loss(heads: Heads, example: Example, states: States) -> Tensor:
    """Return the joint loss of the pieces and the stated facts, in nats."""
    states = states.rows(slice(len(example.pieces)))
    hidden = heads.words.hidden(states)
    pieces = torch.tensor(example.pieces, device=hidden.device)
    total = heads.words.log_probs(hidden, states, pieces)[example.is_written].sum()
    for features, names, copy_of, mentions in example.windows:
        assert heads.facts
        choices = heads.facts.forward(hidden, states, features)
        total = total + choices.plain[example.is_plain[features.rows]].sum()
        total = total + group_logsumexp(choices.names[names], copy_of, mentions).sum()
    return -total
