"""Mentions against Wiki-Fair and GUM, and pronouns against GAP. Documents pair by title."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from fitting.scorers.counts import Scores, from_counts, from_sets, read_labels
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.document import Span
from linked_wikitext.core.schema import is_wikidata_item

_WORD = re.compile(r"""[\w"']+""")


class _Label(Struct):
    id: int
    span: Span
    entity_id: str
    parent: int | None = None
    children: list[int] = []
    optional: bool = False
    desc: bool = False

    @property
    def is_required(self) -> bool:
        return is_wikidata_item(self.entity_id) and not (self.optional or self.desc)


class _Article(Struct):
    title: str
    text: str
    evaluation_span: Span
    labels: list[_Label]
    hyperlinks: list[tuple[Span, str]] = []


class _Pronoun(Struct):
    title: str
    pronoun: Span
    answer: str | None
    links: list[dict[str, str | int]]


def placed_mentions(record: Record) -> Iterator[tuple[int, int, str]]:
    """Yield each mention's first character, the character after its last, and its id."""
    assert record.offsets is not None
    for each in record.annotations:
        yield record.offsets[each.span[0]][0], record.offsets[each.span[1] - 1][1], each.id


def score_linking(gold: Path, records: Iterable[Record]) -> Scores:
    """This follows ELEVANT's `ignored` mode, but a mention on an editor's link never costs."""
    by_title = {record.title: record for record in records}
    counts = [_count(each, by_title[each.title]) for each in read_labels(gold, _Article)]
    right, wrong, labelled = map(sum, zip(*counts, strict=True))
    return from_counts(right, right + wrong, labelled)


def _count(article: _Article, record: Record) -> tuple[int, int, int]:
    """Count the labels that are met, the mentions that are wrong, and the required labels."""
    words = {
        place: word.span() for word in _WORD.finditer(article.text) for place in range(*word.span())
    }

    def widened(start: int, end: int) -> Span:
        """A span takes in the words that it touches, so that `Ada` equals `Ada's`."""
        return words.get(start - 1, (start, end))[0], words.get(end, (start, end))[1]

    scored = range(article.evaluation_span[0], article.evaluation_span[1] + 1)
    found = {
        widened(start, end): identifier
        for start, end, identifier in placed_mentions(record)
        if start in scored and end in scored and is_wikidata_item(identifier)
    }
    exact = {each.id for each in article.labels if found.get(widened(*each.span)) == each.entity_id}
    labels = {each.id: each for each in article.labels}

    def is_met(label: _Label) -> bool:
        """A label that is cut into parts is also met by those, if none that is required lacks."""
        missed = [labels[part] for part in label.children if not is_met(labels[part])]
        by_parts = len(missed) < len(label.children) and not any(e.is_required for e in missed)
        return label.id in exact or by_parts

    required = [
        each
        for each in article.labels
        if each.parent is None and any(labels[n].is_required for n in (each.id, *each.children))
    ]
    free = [e.span for e in article.labels if e.id in exact or not is_wikidata_item(e.entity_id)]
    free += [span for span, _ in article.hyperlinks]
    wrong = found.keys() - {widened(*span) for span in free}
    return sum(map(is_met, required)), len(wrong), len(required)


def score_pronouns(gold: Path, records: Iterable[Record]) -> Scores:
    """A pronoun counts as resolved only to one of the two names that GAP offers for it."""
    by_title, found, labelled = {record.title: record for record in records}, set(), set()
    for each in read_labels(gold, _Pronoun):
        meant = {start: name for start, _, name in placed_mentions(by_title[each.title])}
        for number, link in enumerate(each.links):
            if link["id"] == each.answer:
                labelled.add((each.title, number))
            if link["id"] == meant.get(each.pronoun[0]):
                found.add((each.title, number))
    return from_sets(found, labelled)
