"""Fitting in rounds. A decision's options depend on the earlier ones, and so on the weights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fitting.mentions.labelled import Labelled
from fitting.mentions.regression import Example, Source, fit
from linked_wikitext.annotator import DocumentAnnotator, Linked
from linked_wikitext.mentions.choice import Chooser, Decision

Weights = dict[str, float]

_RESOLVER_ROUNDS = 3
LINKER_PENALTY, RESOLVER_PENALTY = 1.0, 3.0
LINKER_SOURCES = {
    "wiki-fair": Source(2),
    "gum": Source(1, 3),
    "model labels": Source(1, 4),
    "lower case": Source(0.3, 3),
    "hidden links": Source(0.2, 1),
}
RESOLVER_SOURCES = {
    "wiki-fair": Source(4),
    "gum": Source(1),
    "model labels": Source(2),
    "gap": Source(1),
}


@dataclass(frozen=True)
class Reading:
    """A labelled document, and the annotator that has its graph."""

    labelled: Labelled
    annotator: DocumentAnnotator


def set_weights(annotator: DocumentAnnotator, linker: Weights, resolver: Weights) -> None:
    annotator.linker.chooser, annotator.resolver.chooser = Chooser(linker), Chooser(resolver)


def linker_examples(readings: Iterable[Reading], weights: Weights) -> list[Example]:
    examples: list[Example] = []
    for each in readings:
        decisions: list[Decision] = []
        each.annotator.linker.chooser = Chooser(weights, decisions.append)
        each.annotator.link(each.labelled.document)
        examples += each.labelled.examples(decisions)
    return examples


def fit_linker(examples: Iterable[Example]) -> Weights:
    return fit(examples, LINKER_SOURCES, LINKER_PENALTY)


def fit_resolver(readings: Sequence[Reading], linker: Weights) -> Weights:
    linked: list[Linked] = []
    for each in readings:
        each.annotator.linker.chooser = Chooser(linker)
        linked.append(each.annotator.link(each.labelled.document))
    weights: Weights = {}
    for _ in range(_RESOLVER_ROUNDS):
        examples: list[Example] = []
        for each, mentions in zip(readings, linked, strict=True):
            decisions: list[Decision] = []
            each.annotator.resolver.chooser = Chooser(weights, decisions.append)
            each.annotator.resolve(mentions)
            examples += each.labelled.examples(decisions)
        weights = fit(examples, RESOLVER_SOURCES, RESOLVER_PENALTY)
    return weights
