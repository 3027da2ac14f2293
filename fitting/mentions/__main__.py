"""Fit the built-in linker and resolver: python -m fitting.mentions --data DIR"""

from pathlib import Path

import click
import msgspec
import torch

from fitting.mentions.material import Material
from fitting.mentions.recipe import fit, free_examples
from fitting.mentions.rounds import Weights
from fitting.mentions.vocabulary import count_word_classes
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
def main(data: Path, scratch: Path, vocabulary: bool) -> None:
    torch.set_num_threads(1)
    scratch.mkdir(parents=True, exist_ok=True)
    material = Material(data, scratch)
    if vocabulary:
        write_vocabulary(material)
    else:
        write_weights(*fit(material, free_examples(material), None))


def write_vocabulary(material: Material) -> None:
    documents, source = [*material.pages, *material.leads], f"{_WIKIPEDIA} and Wikidata (CC0)"
    _write(VOCABULARY_FILE, count_word_classes(documents, material.store("leads"), source), 0)


def write_weights(linker: Weights, resolver: Weights) -> None:
    pronouns = f"GAP (Webster et al., Apache-2.0), {_NAMES}"
    _write(LINKER_WEIGHTS, FeatureWeights(fitted_on=_NAMES, weights=linker), 1)
    _write(RESOLVER_WEIGHTS, FeatureWeights(fitted_on=pronouns, weights=resolver), 1)


def _write(path: Path, content: msgspec.Struct, indent: int) -> None:
    encoded = msgspec.json.encode(content, order="deterministic")
    path.write_bytes(msgspec.json.format(encoded, indent=indent) + b"\n")


if __name__ == "__main__":
    main()
