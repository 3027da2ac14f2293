"""Corpus records as examples, with the annotations that a given model can produce."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from linked_wikitext.core.corpus import START, Annotation, Record
from linked_wikitext.kglm.data.batches import EntitySpan, Example
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.util.errors import LinkedWikitextError

MAX_MISFIT_SHARE = 0.1

_log = logging.getLogger(__name__)


def marked_tokens(record: Record) -> tuple[str, ...]:
    """A record's tokens, after the start marker that is read but not predicted."""
    return record.tokens if record.tokens[:1] == (START,) else (START, *record.tokens)


def make_examples(
    records: Sequence[Record],
    vocabulary: Vocabulary,
    mentions: Callable[[Record, Counter[str]], Iterable[EntitySpan]],
    origin: Path,
) -> list[Example]:
    """Raise an error, which names `origin`, if the records do not fit the model's graph."""
    misfits: Counter[str] = Counter()
    examples = [
        Example(vocabulary.ids(marked_tokens(record)), list(mentions(record, misfits)))
        for record in records
    ]
    if misfits:
        total = sum(len(record.annotations) for record in records)
        problem = (
            f"{misfits.total():,} of {total:,} mentions in {origin} cite an entity or a fact "
            f"that the knowledge base lacks, such as {next(iter(misfits))}."
        )
        if misfits.total() > MAX_MISFIT_SHARE * total:
            raise LinkedWikitextError(
                f"The corpus does not fit its knowledge base: {problem} "
                "Use the knowledge base that it was built with, or build it again."
            )
        _log.warning("%s They are read as new mentions or as plain words.", problem)
    return examples


def mention_spans(record: Record) -> Iterator[tuple[int, int, Annotation]]:
    """The annotations in order, without any that covers the marker or overlaps an earlier one."""
    shift, free = len(marked_tokens(record)) - len(record.tokens), 1
    for annotation in sorted(record.annotations, key=lambda annotation: annotation.span):
        start, end = annotation.span[0] + shift, annotation.span[1] + shift
        if start >= free:
            free = end
            yield start, end, annotation
