"""A record's mentions and facts in the pieces of a Hugging Face tokenizer. It needs no torch."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.core.corpus import END, START, Annotation, Fact, Record
from linked_wikitext.core.document import Span
from linked_wikitext.util.errors import LinkedWikitextError


class Alignment(Struct, frozen=True):
    """Spans count `input_ids`, and take in every piece that has a character of the mention."""

    input_ids: tuple[int, ...]
    annotations: tuple[Annotation, ...]
    facts: tuple[Fact, ...]


def align(record: Record, tokenizer: Any, **options: Any) -> Alignment:
    """Tokenise a record's text. What `options` such as `max_length` cut off is left out."""
    if not getattr(tokenizer, "is_fast", False):
        raise LinkedWikitextError(
            "Aligning needs a tokenizer that gives offsets. Load one with AutoTokenizer."
        )
    record = with_text(record)
    options = {"split_special_tokens": True, **options, "return_offsets_mapping": True}
    encoded = tokenizer(record.text, **options)
    return Alignment(tuple(encoded["input_ids"]), *in_pieces(record, encoded["offset_mapping"]))


def in_pieces(
    record: Record, offsets: Sequence[Span]
) -> tuple[tuple[Annotation, ...], tuple[Fact, ...]]:
    """The mentions and facts that lie wholly within the pieces that have these characters."""
    assert record.offsets is not None
    numbers = [number for number, (start, end) in enumerate(offsets) if start < end]
    starts, ends = ([offsets[number][side] for number in numbers] for side in (0, 1))
    moved: dict[Span, Span] = {}
    for span in {each.span for each in record.annotations}:
        start, end = record.offsets[span[0]][0], record.offsets[span[1] - 1][1]
        first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
        if first <= last and starts[0] <= start and end <= ends[-1]:
            moved[span] = numbers[first], numbers[last] + 1
    mentions = (replace(a, span=moved[a.span]) for a in record.annotations if a.span in moved)
    facts = (
        replace(fact, subject_span=moved[fact.subject_span], object_span=moved[fact.object_span])
        for fact in record.facts
        if fact.subject_span in moved and fact.object_span in moved
    )
    return tuple(mentions), tuple(facts)


def with_text(record: Record) -> Record:
    """A record of 2019 has only tokens, so its text is those with a space between them."""
    if record.text is not None and record.offsets is not None:
        return record
    words: list[str] = []
    offsets, end = [], 0
    for token in record.tokens:
        start = end
        if token not in (START, END):
            start = end + 1 if words else end
            end = start + len(token)
            words.append(token)
        offsets.append((start, end))
    return replace(record, text=" ".join(words), offsets=tuple(offsets))
