"""What an excerpt teaches the heads, and its loss."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE
from linked_wikitext.kglm.alignment import in_pieces
from linked_wikitext.kglm.models.ragged import group_logsumexp
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States
from linked_wikitext.kglm.pretrained.cast import Cast, Copy
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.offers import Offers
from linked_wikitext.kglm.pretrained.pieces import Pieces, Speller
from linked_wikitext.kglm.pretrained.scene import ROWS_AT_ONCE, Scene, asks_for, make_scene
from linked_wikitext.kglm.pretrained.states import Excerpt


class TaughtScene(NamedTuple):
    scene: Scene
    names: Tensor
    """Where the stated facts' names stand among the scene's."""
    copy_of: Tensor
    """Each one's mention. A mention that states two facts may be a copy of either."""
    mentions: int


class Lesson(NamedTuple):
    pieces: Pieces
    is_written: Tensor
    """For each piece, whether it lies outside every stated fact's name."""
    is_plain: Tensor
    """Whether it also begins no name that an edge leads to. Where the text does not state that
    edge, the row counts neither for the relation nor against it."""
    scenes: list[TaughtScene]


def plain_lesson(pieces: Pieces, device: torch.device) -> Lesson:
    everywhere = torch.ones(len(pieces), dtype=torch.bool, device=device)
    return Lesson(pieces, everywhere, everywhere.clone(), [])


def make_lesson(
    excerpt: Excerpt,
    states: States,
    backbone: FrozenBackbone,
    offers: Offers,
    admits: Callable[[str], bool],
) -> Lesson:
    cast, device = Cast(offers, backbone.speller, admits=admits), backbone.device
    for piece in excerpt.pieces:
        cast.add(piece)
    lesson, stated = plain_lesson(excerpt.pieces, device), _stated(excerpt, cast, backbone.speller)
    for copy in stated:
        lesson.is_written[copy.start : copy.end] = False
    lesson.is_plain.logical_and_(lesson.is_written)
    size = len(excerpt.pieces)
    lesson.is_plain[[c.start for c in cast.copies if c.is_whole or c.start + c.matched == size]] = (
        False
    )
    for first in range(0, size, ROWS_AT_ONCE):
        rows = range(first, min(first + ROWS_AT_ONCE, size))
        copies = [copy for copy in stated if copy.start in rows]
        asks, places = asks_for(copies)
        if scene := make_scene(cast, rows, asks, backbone, states):
            names, starts = (
                torch.tensor(each, dtype=torch.long, device=device)
                for each in (places, [copy.start for copy in copies])
            )
            distinct, copy_of = starts.unique(return_inverse=True)
            lesson.scenes.append(TaughtScene(scene, names, copy_of, len(distinct)))
    return lesson


def _stated(excerpt: Excerpt, cast: Cast, speller: Speller) -> list[Copy]:
    """The longest copies that spell the later end of a stated fact, by way of that fact."""
    offsets = speller.offsets(excerpt.record.text or "")[: len(excerpt.pieces)]
    claims = set()
    for fact in in_pieces(excerpt.record, offsets)[1]:
        edge = fact.subject, fact.relation, fact.object
        if fact.object_span < fact.subject_span:
            edge = fact.object, REVERSE + fact.relation, fact.subject
        start = max(fact.spans)[0]
        # A name's leading space may be a piece of its own.
        start -= start > 0 and cast.transcript.parts[start - 1] == " "
        claims.add((start, *edge))
    copies = [
        copy
        for copy in cast.copies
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


def lesson_loss(heads: Heads, lesson: Lesson, states: States) -> Tensor:
    """In nats, for the pieces together with the stated facts."""
    states = states.rows(slice(len(lesson.pieces)))
    hidden = heads.words.hidden(states)
    pieces = torch.tensor(lesson.pieces, device=hidden.device)
    total = heads.words.log_probs(hidden, states, pieces)[lesson.is_written].sum()
    for scene, names, copy_of, mentions in lesson.scenes:
        assert heads.facts
        choices = heads.facts.forward(hidden, states, scene)
        total = total + choices.plain[lesson.is_plain[scene.rows]].sum()
        total = total + group_logsumexp(choices.names[names], copy_of, mentions).sum()
    return -total
