"""The labelled sets, as documents that can say which options of a decision are right."""

import gzip
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from fitting.mentions.regression import Example
from fitting.mentions.scoring import FILES
from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.schema import is_wikidata_item
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.mentions.choice import Decision
from linked_wikitext.mentions.rules import Rule

FOLDS = 5

Verdict = tuple[bool, ...] | None
"""Whether each option is right, and then `none of them`. None where the labels do not say."""


@dataclass(frozen=True)
class Labelled:
    source: str
    document: Document
    judge: Callable[[Decision], Verdict]
    fold: int | None = None
    """Set where the document is also scored, by weights that were fitted without its fold."""

    def examples(self, decisions: list[Decision]) -> Iterator[Example]:
        for decision in decisions:
            if verdict := self.judge(decision):
                options = tuple(tuple(option.features) for option in decision.options)
                yield Example(self.source, options, verdict)


def read_labelled(data: Path, name: str) -> list[Labelled]:
    documents, gold = (data / file for file in FILES[name])
    with (gzip.open if gold.suffix == ".gz" else open)(gold, "rt", encoding="utf-8") as lines:
        labels = {each["title"]: each for each in map(json.loads, lines)}
    found = []
    for number, document in enumerate(map(read_document, iter_raw_pages(documents))):
        own = labels[document.title]
        judge = (
            partial(_by_gap, document, own) if name == "gap" else _SpanLabels(document, own, name)
        )
        found.append(Labelled(name, document, judge, number % FOLDS))
    return found


def in_lower_case(labelled: Labelled) -> Iterator[Labelled]:
    """The same labels on the bare text with no capitals, unless that moves its characters."""
    given = labelled.document
    if len(text := given.text.lower()) == len(given.text):
        tokens = tuple(map(str.lower, given.tokens))
        document = replace(given, text=text, tokens=tokens, links=(), titled=False, id=None)
        yield Labelled("lower case", document, labelled.judge, labelled.fold)


def verdict_for(decision: Decision, right: set[str]) -> tuple[bool, ...]:
    """If no option has a right id, the answer is `none of them` or something with no id."""
    hits = [option.id in right for option in decision.options]
    if any(hits):
        return (*hits, False)
    return (*(option.id is None for option in decision.options), True)


def characters(document: Document, span: Span) -> Span:
    start, end = span
    return document.starts[start], document.starts[end - 1] + len(document.tokens[end - 1])


class _SpanLabels:
    """Wiki-Fair's, which GUM's share the shape of."""

    def __init__(self, document: Document, gold: dict[str, Any], source: str) -> None:
        self._document, self._is_gum = document, source == "gum"
        self._labelled = range(gold["evaluation_span"][0], gold["evaluation_span"][1] + 1)
        self._ids: dict[Span, set[str]] = defaultdict(set)
        for label in gold["labels"]:
            start, end = label["span"]
            self._ids[start, end].add(label["entity_id"])
            if gold["text"][start:end].endswith(("'s", "’s")):
                self._ids[start, end - 2].add(label["entity_id"])

    def __call__(self, decision: Decision) -> Verdict:
        start, end = characters(self._document, decision.span)
        if start not in self._labelled or end not in self._labelled:
            return None
        ids = self._ids.get((start, end), set())
        items = set(filter(is_wikidata_item, ids))
        if decision.options[0].proposer == Rule.COREFERENCE:
            return verdict_for(decision, items)
        # GUM gives no common noun an item, and its `Unknown` is any name that did not resolve.
        is_unsaid = self._is_gum and (bool(ids) or self._document.text[start:end].islower())
        if not items and (is_unsaid or ids - {"Unknown"}):
            return None
        return verdict_for(decision, items)


def _by_gap(document: Document, gold: dict[str, Any], decision: Decision) -> Verdict:
    """GAP says which of two names a pronoun means, or that it means neither."""
    if document.starts[decision.span[0]] != gold["pronoun"][0]:
        return None
    ids = [option.id for option in decision.options]
    if gold["answer"]:
        return verdict_for(decision, {gold["answer"]}) if gold["answer"] in ids else None
    wrong = {link["id"] for link in gold["links"]}
    return (*(each not in wrong for each in ids), True)
