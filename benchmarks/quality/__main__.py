"""Measure each figure of docs/quality.md, and exit with 1 if one misses its bound."""

import random
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click

from benchmarks.data import PAGES, SPLITS, data, data_option
from benchmarks.quality import chance, hidden_links, labelled_sets, own_graphs, released_dates
from fitting.mentions.material import Material
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.cli import main as linked_wt2
from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.reports.verification import Verification
from linked_wikitext.store.reader import Store

_SEEDS = 5
_MOST_BY_CHANCE = 0.25
_FEWEST = {"full dates": 250, "bare years": 500}
_DRAWN = {"names": 200, "COREF": 100, "literals": 100}

Line = tuple[str, bool]


@click.command()
@data_option
@click.option("--scratch", type=click.Path(path_type=Path), help="Keep the builds here.")
@click.option("--draw", type=int, metavar="SEED", help="Print random mentions to label instead.")
def main(scratch: Path | None, draw: int | None) -> None:
    with TemporaryDirectory() as temporary:
        folder = scratch or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        material = Material(data(), folder)
        store = material.store("pages")
        unfitted = _build(folder)
        if draw is not None:
            click.echo("\n".join(_drawn_mentions(unfitted, store, draw)))
            return
        missed = False
        for lines in (
            labelled_sets.cross_validated(material),
            _hidden_links(material, {record.title for record in unfitted}),
            _released(store),
            _invariants(folder),
            _chance(store),
            own_graphs.figures(folder),
        ):
            for line, holds in lines:
                click.echo(line if holds else f"{line}  MISSED")
                missed |= not holds
    sys.exit(missed)


def _build(folder: Path) -> list[Record]:
    """The corpus's valid and test splits. The weights were fitted on its train split."""
    splits, corpus = data(SPLITS), folder / "corpus"
    options = [
        "--pages",
        data(PAGES),
        "--splits",
        splits,
        "--kb",
        folder / "pages-kb",
        "--out",
        corpus,
    ]
    with redirect_stdout(sys.stderr):
        linked_wt2(["dataset", *map(str, options), "--quiet"], standalone_mode=False)
    dataset = Dataset.open(corpus)
    return [*dataset.records("valid"), *dataset.records("test")]


def _hidden_links(material: Material, titles: set[str]) -> Iterator[Line]:
    store = material.store("pages")
    documents = [
        each for each in map(read_document, iter_raw_pages(data(PAGES))) if each.title in titles
    ]
    for name, table in {"no anchors": None, "anchors": material.anchors}.items():
        counts = hidden_links.outcomes(documents, DocumentAnnotator(store, Settings(), table))
        shares = ", ".join(f"{counts[key] / counts.total():.1%} {key}" for key in sorted(counts))
        yield f"Hidden links, {name}: of {counts.total():,}, {shares}", True


def _released(store: Store) -> Iterator[Line]:
    results = list(released_dates.released_full_dates(store))
    found = sum(is_found for _, is_found in results)
    yield f"Released full dates found: {found} of {len(results)}", found >= 0.95 * len(results) > 0
    yield from ((f"  not found: {name}", True) for name, is_found in results if not is_found)


def _invariants(folder: Path) -> Iterator[Line]:
    verification = Verification(folder / "corpus", None, None, None)
    faults = sum(1 for _ in verification.faults())
    yield f"Faults among {verification.annotations:,} annotations: {faults}", faults == 0


def _chance(store: Store) -> Iterator[Line]:
    documents = map(read_document, iter_raw_pages(data(PAGES)))
    true, shuffled = chance.literal_counts(documents, store, _SEEDS)
    for kinds in (*((kind,) for kind in chance.KINDS), chance.KINDS):
        name = kinds[0] if len(kinds) == 1 else "all literals"
        count = sum(true[kind] for kind in kinds)
        by_chance = mean(sum(counts[kind] for kind in kinds) for counts in shuffled)
        ratio = by_chance / max(count, 1)
        holds = count >= _FEWEST.get(name, 1) and ratio <= _MOST_BY_CHANCE
        yield f"Chance, {name}: {count} true, {by_chance:.1f} shuffled, ratio {ratio:.3f}", holds


def _drawn_mentions(records: list[Record], store: Store, seed: int) -> Iterator[str]:
    """Names, then pronouns and nominals, then dates and quantities, each in its context."""
    groups: dict[str, list[tuple[Record, Annotation]]] = {name: [] for name in _DRAWN}
    for record in records:
        for annotation in record.annotations:
            if kind_of(annotation.id) != "entity":
                groups["literals"].append((record, annotation))
            elif annotation.source != "WIKI":
                groups["COREF" if annotation.source == "COREF" else "names"].append(
                    (record, annotation)
                )
    generator = random.Random(seed)
    drawn = (generator.sample(groups[name], count) for name, count in _DRAWN.items())
    for record, annotation in chain.from_iterable(drawn):
        start, end = annotation.span
        reach = 45 if annotation.source == "COREF" else 12
        before, after = record.tokens[max(start - reach, 0) : start], record.tokens[end : end + 6]
        # A title tells the Japanese language from the people, where a label does not.
        entity = store.entity(annotation.id)
        meaning = (entity and entity.title) or label_of(store, annotation.id)
        if kind_of(annotation.id) != "entity":
            relation, parent = annotation.explanations[0]
            meaning = f"{label_of(store, parent)}, {relation_label(store, relation)}: {meaning}"
        context = " ".join([*before, f"[{record.text_of(annotation.span)}]", *after])
        yield f"{record.title}\t{context}\t{meaning}"


if __name__ == "__main__":
    main()
