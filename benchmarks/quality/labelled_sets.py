"""Scores on Wiki-Fair, GUM and GAP, each document by weights that were fitted without it."""

from collections.abc import Iterator

from fitting.mentions.material import Material
from fitting.mentions.recipe import left_out
from fitting.mentions.scoring import FILES, score
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.settings import Settings

_LEAST_F1 = {"wiki-fair": 81, "gum": 87, "gap": 68}
_LEAST_PRECISION = {"wiki-fair": 92}
_AMONG_NAMESAKES = "wiki-fair among namesakes"
_MOST_LOST_TO_NAMESAKES = 1.5


def cross_validated(material: Material) -> Iterator[tuple[str, bool]]:
    store = material.store("pages")
    variants = {
        "wiki-fair, no linker or coreference": DocumentAnnotator(
            store, Settings(linker="none", coref="none")
        ),
        "wiki-fair, no coreference": DocumentAnnotator(store, Settings(coref="none")),
        "wiki-fair with anchors": DocumentAnnotator(store, Settings(), material.anchors),
        _AMONG_NAMESAKES: material.among_namesakes,
    }
    figures = {
        name: score(material.data, name if name in FILES else "wiki-fair", records)
        for name, records in left_out(material, variants).items()
    }
    least_f1 = {**_LEAST_F1, _AMONG_NAMESAKES: figures["wiki-fair"].f1 - _MOST_LOST_TO_NAMESAKES}
    for name, found in figures.items():
        holds = found.f1 >= least_f1.get(name, 0) and found.precision >= _LEAST_PRECISION.get(
            name, 0
        )
        yield f"{name}: {found}", holds
