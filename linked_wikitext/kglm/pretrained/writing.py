"""Continuing a prompt a piece at a time, and saying which facts were copied."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from linked_wikitext.core.document import Link
from linked_wikitext.kglm.generation.completion import (
    TOP_TOKENS,
    Completion,
    NamedMention,
    NextToken,
    fact_text,
)
from linked_wikitext.kglm.generation.sampling import Sampling
from linked_wikitext.kglm.generation.stopping import stops_before
from linked_wikitext.kglm.pretrained.model import Draft, PretrainedKGLM
from linked_wikitext.kglm.pretrained.prefix import Copy
from linked_wikitext.lang.names import label_of


def begin(model: PretrainedKGLM, text: str, given: Link | None, *added: int) -> Draft:
    """A space belongs to the word after it, so a last one is dropped."""
    tokenizer = model.backbone.tokenizer
    pieces = tokenizer.encode(text.rstrip(" "))
    if given and tokenizer.text(pieces[:1]).startswith(" ") and not text.startswith(" "):
        given = replace(given, start=given.start + 1, end=given.end + 1)  # The tokenizer added it.
    return Draft(model, (*pieces, *added), given)


def write(model: PretrainedKGLM, text: str, given: Link | None, sampling: Sampling) -> Completion:
    draft, generator = begin(model, text, given), np.random.default_rng(sampling.seed)
    first, likeliest = len(draft.pieces), draft.next_piece().topk(TOP_TOKENS)
    parts = draft.prefix.detokenizer.parts
    while (piece := sampling.choose(draft.next_piece().numpy(), generator)) != model.backbone.end:
        following, written = model.backbone.tokenizer.text((piece,)), len(parts) - first
        if draft.copying <= 0.5 and stops_before(following, parts, written, sampling.max_tokens):
            break
        draft.add(piece)
    continuation, copies = "".join(parts[first:]), list(copied_names(draft, first))
    return Completion(
        text=text.rstrip(" ") + continuation,
        prompt_mentions=list(_prompt_mentions(model, draft, first, copies)),
        tokens=[
            NextToken(model.backbone.tokenizer.text((piece,)), probability)
            for probability, piece in zip(*(each.tolist() for each in likeliest), strict=True)
        ],
        unknown_probability=0.0,
        covered_probability=1.0,
        continuation=continuation.strip(),
        mentions=[_mention(model, copy) for copy in copies],
    )


def copied_names(draft: Draft, first: int) -> Iterator[Copy]:
    """Yield the names past this row that were likelier copied than not, each by its best fact."""
    ways: defaultdict[tuple[int, int], dict[int, float]] = defaultdict(dict)
    for number, (copy, probability) in enumerate(draft.copied):
        if copy.end > first:
            ways[copy.start, -copy.end][number] = probability
    free = 0
    for (start, _), way in sorted(ways.items()):
        if start >= free and sum(way.values()) > 0.5:
            copy = draft.copied[max(way, key=way.__getitem__)][0]
            free = copy.end
            yield copy


def _mention(model: PretrainedKGLM, copy: Copy) -> NamedMention:
    kb, slot = model.candidates.world.graph.kb, copy.slot
    fact = fact_text(kb, slot.parent, slot.relation, copy.tail)
    text, label = slot.names[copy.number].text, label_of(kb, copy.tail)
    return NamedMention(text, copy.tail, label, slot.relation, slot.parent, fact)


def _prompt_mentions(
    model: PretrainedKGLM, draft: Draft, first: int, copies: list[Copy]
) -> Iterator[NamedMention]:
    """Of the entities that share a name, yield the one whose facts were used, or the best known."""
    used = {copy.slot.parent for copy in copies}
    for words, entities in draft.prefix.parents.named_before(first).items():
        entity = next(filter(used.__contains__, entities), entities[0])
        yield NamedMention(words, entity, label_of(model.candidates.world.graph.kb, entity))
