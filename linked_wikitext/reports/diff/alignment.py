"""Finding the same words in two versions of a document."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.core.document import Span

# difflib is quadratic at best. A rewritten stretch past this size counts as having no shared words.
_MAX_COMPARISONS = 4_000_000

SpanMapping = Callable[[Span], Span | None]


def span_mapping(old: Record, new: Record) -> SpanMapping:
    """Where a span of `old` lies in `new`, or None if its first or last word is gone."""
    if old.tokens == new.tokens:
        return lambda span: span
    if old.text and old.text == new.text and old.offsets and new.offsets:
        firsts, lasts = (_by_character(old.offsets, new.offsets, side) for side in (0, 1))
    else:
        firsts = lasts = dict(_shared_words(old.tokens, new.tokens))

    def mapped(span: Span) -> Span | None:
        first, last = firsts.get(span[0]), lasts.get(span[1] - 1)
        return None if first is None or last is None else (first, last + 1)

    return mapped


def _by_character(old: Sequence[Span], new: Sequence[Span], side: int) -> dict[int, int]:
    """Pair the tokens that start (side 0) or end (side 1) at the same character."""
    at = {offsets[side]: index for index, offsets in enumerate(new) if offsets[0] < offsets[1]}
    return {index: at[offsets[side]] for index, offsets in enumerate(old) if offsets[side] in at}


def _shared_words(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Match whole sentences first, and then single words between the matches."""
    old_cuts, new_cuts = _sentence_cuts(old), _sentence_cuts(new)
    old_done = new_done = 0
    for old_at, new_at, size in _matches(
        [tuple(old[start:end]) for start, end in pairwise(old_cuts)],
        [tuple(new[start:end]) for start, end in pairwise(new_cuts)],
    ):
        old_start, new_start = old_cuts[old_at], new_cuts[new_at]
        if (old_start - old_done) * (new_start - new_done) <= _MAX_COMPARISONS:
            for i, j, length in _matches(old[old_done:old_start], new[new_done:new_start]):
                yield from ((old_done + i + step, new_done + j + step) for step in range(length))
        old_done, new_done = old_cuts[old_at + size], new_cuts[new_at + size]
        yield from zip(range(old_start, old_done), range(new_start, new_done), strict=True)


def _matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> Sequence[tuple[int, int, int]]:
    """The runs that are equal, ending with an empty one at the ends of both."""
    return SequenceMatcher(None, old, new).get_matching_blocks()


def _sentence_cuts(tokens: Sequence[str]) -> list[int]:
    after_markers = (index + 1 for index, token in enumerate(tokens) if token in (START, END))
    return sorted({0, *after_markers, len(tokens)})
