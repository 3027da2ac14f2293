"""What the linker and the resolver are fitted on, and in which order."""

from collections import defaultdict
from collections.abc import Iterator

from fitting.mentions.labelled import FOLDS
from fitting.mentions.material import Material
from fitting.mentions.regression import Example
from fitting.mentions.rounds import (
    Reading,
    Weights,
    fit_linker,
    fit_resolver,
    linker_examples,
    set_weights,
)
from fitting.mentions.scoring import mentions_of
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import Record

_LINKER_ROUNDS = 2


def free_examples(material: Material) -> list[Example]:
    """Of hidden links. They are read with weights that have seen no labelled set."""
    readings = list(material.with_hidden_links())
    return linker_examples(readings, fit_linker(linker_examples(readings[::4], {})))


def fit(material: Material, free: list[Example], without: int | None) -> tuple[Weights, Weights]:
    """Both sets of weights, from nothing, on all but one fold."""

    def kept(*parts: list[Reading]) -> list[Reading]:
        readings = (each for part in parts for each in part)
        return [each for each in readings if without is None or each.labelled.fold != without]

    pages = material.model_labelled()
    names, linker = kept(list(material.with_names()), pages), fit_linker(free)
    for _ in range(_LINKER_ROUNDS):
        linker = fit_linker([*free, *linker_examples(names, linker)])
    return linker, fit_resolver(kept(*material.scored.values(), pages), linker)


def left_out(material: Material, variants: dict[str, DocumentAnnotator]) -> dict[str, list[Record]]:
    """Each labelled document's record, by weights that were fitted without its fold.

    The keys are the sets' names, and those of the variants, which annotate Wiki-Fair too.
    """
    free, records = free_examples(material), defaultdict(list)
    for fold in range(FOLDS):
        weights = fit(material, free, fold)
        for name, reading in _of_fold(material, fold):
            others = variants if name == "wiki-fair" else {}
            for key, annotator in {name: reading.annotator, **others}.items():
                set_weights(annotator, *weights)
                records[key].append(mentions_of(reading.labelled.document, annotator))
    return records


def _of_fold(material: Material, fold: int) -> Iterator[tuple[str, Reading]]:
    for name, readings in material.scored.items():
        yield from ((name, each) for each in readings if each.labelled.fold == fold)
