"""Fit the built-in linker and resolver: python -m fitting.mentions --data DIR"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec
import torch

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
from fitting.mentions.scoring import in_words, mentions_of, score
from fitting.mentions.vocabulary import count_word_classes
from linked_wikitext.core.corpus import Record
from linked_wikitext.mentions.choice import LINKER_WEIGHTS, RESOLVER_WEIGHTS, FeatureWeights
from linked_wikitext.mentions.vocabulary import VOCABULARY_FILE

_WIKIPEDIA = "English Wikipedia (its editors, CC BY-SA)"
_NAMES = (
    "Wiki-Fair (Bast, Hertel and Prange, Apache-2.0), GUM (Zeldes and Georgetown's students, "
    f"CC BY 4.0), and {_WIKIPEDIA} with model-labelled decisions"
)
_PATH = click.Path(path_type=Path)


@click.command()
@click.option("--data", type=_PATH, required=True, help="Holds wiki-fair/, gum/, gap/ and more.")
@click.option("--scratch", type=_PATH, default="output/fitting", help="For stores.")
@click.option("--vocabulary", is_flag=True, help="Count the word classes again, and stop.")
@click.option("--cross-validate", is_flag=True, help="Print the scores. No weights are written.")
def main(data: Path, scratch: Path, vocabulary: bool, cross_validate: bool) -> None:
    torch.set_num_threads(1)
    scratch.mkdir(parents=True, exist_ok=True)
    material = Material(data, scratch)
    if vocabulary:
        write_vocabulary(material)
    elif cross_validate:
        click.echo("\n".join(report(material, left_out(material, free_examples(material)))))
    else:
        write_weights(*fit(material, free_examples(material), None))


def write_vocabulary(material: Material) -> None:
    documents, source = [*material.pages, *material.leads], f"{_WIKIPEDIA} and Wikidata (CC0)"
    _write(VOCABULARY_FILE, count_word_classes(documents, material.store("leads"), source), 0)


def write_weights(linker: Weights, resolver: Weights) -> None:
    pronouns = f"GAP (Webster et al., Apache-2.0), {_NAMES}"
    _write(LINKER_WEIGHTS, FeatureWeights(fitted_on=_NAMES, weights=linker), 1)
    _write(RESOLVER_WEIGHTS, FeatureWeights(fitted_on=pronouns, weights=resolver), 1)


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
    for _ in range(2):
        linker = fit_linker([*free, *linker_examples(names, linker)])
    return linker, fit_resolver(kept(*material.scored.values(), pages), linker)


def left_out(material: Material, free: list[Example]) -> dict[tuple[str, str], list[Record]]:
    """Each labelled document's record, by weights that were fitted without its fold."""
    records = defaultdict(list)
    for fold in range(FOLDS):
        weights = fit(material, free, fold)
        for name, readings in material.scored.items():
            for each in (each for each in readings if each.labelled.fold == fold):
                graphs = {"": each.annotator}
                if name == "wiki-fair":
                    graphs[", among namesakes"] = material.among_namesakes
                for graph, annotator in graphs.items():
                    set_weights(annotator, *weights)
                    records[name, graph].append(mentions_of(each.labelled.document, annotator))
    return records


def report(material: Material, records: dict[tuple[str, str], list[Record]]) -> Iterator[str]:
    for (name, graph), found in records.items():
        yield f"{name}{graph}: {in_words(score(material.data, name, found))}"


def _write(path: Path, content: msgspec.Struct, indent: int) -> None:
    encoded = msgspec.json.encode(content, order="deterministic")
    path.write_bytes(msgspec.json.format(encoded, indent=indent) + b"\n")


if __name__ == "__main__":
    main()
