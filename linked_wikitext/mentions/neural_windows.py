"""Cutting a document into windows that a neural model can hold, and joining its answers."""

from collections.abc import Iterable, Iterator, Sequence

from linked_wikitext.core.document import Cluster, Document, Span

LONGEST_SENTENCE = 120


def short_sentences(document: Document) -> Iterator[Span]:
    """The sentences, with those past `LONGEST_SENTENCE` tokens cut where no name is likely."""
    tokens = document.tokens

    def fitness(cut: int) -> tuple[bool, bool, int]:
        return tokens[cut - 1] in (",", ";", ":"), tokens[cut].islower(), cut

    for start, end in document.sentences():
        while end - start > LONGEST_SENTENCE:
            cuts = range(start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE + 1)
            cut = max(cuts, key=fitness)
            yield start, cut
            start = cut
        if start < end:
            yield start, end


def windows(sentences: Iterable[Span], size: int, overlap: int) -> Iterator[Sequence[Span]]:
    """Runs of at most `size` tokens. Each repeats at most `overlap` tokens of the one before."""
    window: list[Span] = []
    for start, end in sentences:
        if window and end - window[0][0] > size:
            yield window
            window = [kept for kept in window if kept[0] >= max(start - overlap, end - size)]
        window.append((start, end))
    if window:
        yield window


def merge_clusters(clusters: Iterable[Iterable[Span]]) -> tuple[Cluster, ...]:
    """Join the clusters that share a span, drop those of one span, and put all in text order."""
    groups: dict[Span, set[Span]] = {}
    for cluster in clusters:
        parts = [groups.setdefault(span, {span}) for span in cluster]
        largest = max(parts, key=len, default=set())
        for part in parts:
            if part is not largest:
                largest |= part
                groups.update(dict.fromkeys(part, largest))
    distinct = {id(group): group for group in groups.values() if len(group) > 1}
    return tuple(sorted(tuple(sorted(group)) for group in distinct.values()))
