"""Continuing a prompt a piece at a time, and saying which facts were copied."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.kglm.generation.completion import (
    TOP_TOKENS,
    Completion,
    NamedMention,
    NextToken,
    Step,
    fact_text,
)
from linked_wikitext.kglm.generation.sampling import Sampling
from linked_wikitext.kglm.generation.stopping import stops_before
from linked_wikitext.kglm.pretrained.copy_candidates import Edge
from linked_wikitext.kglm.pretrained.growing import Start, grow
from linked_wikitext.kglm.pretrained.model import Draft
from linked_wikitext.kglm.pretrained.prefix import Copy
from linked_wikitext.lang.names import label_of


class _Drawer:
    """This draws the pieces of one continuation, and says where it ends."""

    def __init__(self, start: Start, sampling: Sampling) -> None:
        self._first, self._sampling = len(start.pieces), sampling
        self._generator = np.random.default_rng(sampling.seed)
        self.first_tokens: list[NextToken] = []

    def draw(self, draft: Draft) -> int | None:
        backbone, parts = draft.model.backbone, draft.prefix.detokenizer.parts
        probabilities, written = draft.next_piece(), len(parts) - self._first
        if not written:
            likeliest = zip(
                *(each.tolist() for each in probabilities.topk(TOP_TOKENS)), strict=True
            )
            self.first_tokens = [NextToken(backbone.tokenizer.text((n,)), p) for p, n in likeliest]
        piece = self._sampling.choose(probabilities.numpy(), self._generator)
        following, limit = backbone.tokenizer.text((piece,)), self._sampling.max_tokens
        is_over = draft.copying <= 0.5 and stops_before(following, parts, written, limit)
        return None if is_over or piece == backbone.end else piece

    def has_enough(self, draft: Draft) -> bool:
        """Say whether it has reached a given limit, which does not depend on the next piece."""
        parts, limit = draft.prefix.detokenizer.parts, self._sampling.max_tokens
        is_reached = limit is not None and stops_before("", parts, len(parts) - self._first, limit)
        return is_reached and draft.copying <= 0.5


def write(starts: Sequence[Start], samplings: Sequence[Sampling]) -> list[Completion]:
    drawers = list(map(_Drawer, starts, samplings))
    drafts = grow(
        starts,
        lambda number, draft: drawers[number].draw(draft),
        lambda number, draft: drawers[number].has_enough(draft),
    )
    done = {
        number: _completion(starts[number], draft, drawers[number].first_tokens)
        for number, draft in drafts
    }
    return [done[number] for number in range(len(starts))]


def write_until(
    starts: Sequence[Start], samplings: Sequence[Sampling], stops: Sequence[Sequence[str]]
) -> list[str]:
    """Return each continuation up to the first of its stop strings."""
    drawers = list(map(_Drawer, starts, samplings))

    def choose(number: int, draft: Draft) -> int | None:
        text = written_text(starts[number], draft)
        return None if any(stop in text for stop in stops[number]) else drawers[number].draw(draft)

    texts = [""] * len(starts)
    for number, draft in grow(starts, choose):
        text = written_text(starts[number], draft)
        texts[number] = min(
            (text.partition(stop)[0] for stop in stops[number]), key=len, default=text
        )
    return texts


def written_text(start: Start, draft: Draft) -> str:
    return "".join(draft.prefix.detokenizer.parts[len(start.pieces) :])


def _completion(start: Start, draft: Draft, first_tokens: list[NextToken]) -> Completion:
    first, continuation = len(start.pieces), written_text(start, draft)
    kb, copies = start.model.candidates.world.graph.kb, list(copied_names(draft, first))
    return Completion(
        text=start.text.rstrip(" ") + continuation,
        prompt_mentions=list(_prompt_mentions(kb, draft, first, copies)),
        tokens=first_tokens,
        unknown_probability=0.0,
        covered_probability=1.0,
        continuation=continuation.strip(),
        mentions=[_mention(kb, copy) for copy in copies],
    )


def copied_names(draft: Draft, first: int) -> Iterator[Copy]:
    """Yield the names past this row that were likelier copied than not, each by its best fact."""
    ways: defaultdict[tuple[int, int], dict[int, float]] = defaultdict(dict)
    parts = draft.prefix.detokenizer.parts
    for number, (copy, probability) in enumerate(draft.copied):
        # A word that only begins like a name, as "Parisian" does, is not that name.
        goes_on = "".join(parts[copy.end : copy.end + 4])[:1].isalnum()
        if copy.end > first and not goes_on:
            ways[copy.start, -copy.end][number] = probability
    free = 0
    for (start, _), way in sorted(ways.items()):
        if start >= free and sum(way.values()) > 0.5:
            copy = draft.copied[max(way, key=way.__getitem__)][0]
            free = copy.end
            yield copy


def _mention(kb: KnowledgeBase, copy: Copy) -> NamedMention:
    slot = copy.slot
    edges = *(slot.via or ()), Edge(slot.parent, slot.relation, copy.tail)
    path = tuple(Step(*edge, fact_text(kb, *edge)) for edge in edges)
    label = label_of(kb, copy.tail)
    return NamedMention(
        copy.name.text, copy.tail, label, slot.relation, slot.parent, path[-1].fact, path
    )


def _prompt_mentions(
    kb: KnowledgeBase, draft: Draft, first: int, copies: list[Copy]
) -> Iterator[NamedMention]:
    """Of the entities that share a name, yield the one whose facts were used, or the best known."""
    used = {(copy.slot.via[0] if copy.slot.via else copy.slot).parent for copy in copies}
    named = draft.prefix.parents.named_before(first)
    for question in draft.prefix.rows[first].questions:
        if question.source == "plain words":
            named.setdefault(question.name, list(question.subjects))
    for words, entities in named.items():
        entity = next(filter(used.__contains__, entities), entities[0])
        yield NamedMention(words, entity, label_of(kb, entity))
