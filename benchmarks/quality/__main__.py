"""Measure each figure of docs/quality.md, and exit with 1 if one misses its bound."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click

from benchmarks.measure import SHARED_DATA
from benchmarks.quality import chance, hidden_links, released_dates, wiki_fair
from linked_wikitext.annotator import Annotator
from linked_wikitext.cli import main as linked_wt2
from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.folder import open_anchors, read_corpus
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.reports.verification import Verification
from linked_wikitext.store.reader import Store, open_store

_PAGES = SHARED_DATA / "wikipedia" / "pages.tar.xz"
_SEEDS = 5
_MOST_BY_CHANCE = 0.25
_FEWEST = {"full dates": 250, "bare years": 500}

Line = tuple[str, bool]


@click.command()
@click.option("--scratch", type=click.Path(path_type=Path), help="Keep the builds here.")
@click.option("--draw", type=int, metavar="SEED", help="Print random mentions to label instead.")
def main(scratch: Path | None, draw: int | None) -> None:
    if not SHARED_DATA.is_dir():
        raise click.ClickException(f"The measurements need the real data in {SHARED_DATA}.")
    with TemporaryDirectory() as temporary:
        folder = scratch or Path(temporary)
        store = _build(folder)
        if draw is not None:
            click.echo("\n".join(_drawn_mentions(folder / "corpus", store, draw)))
            return
        missed = False
        for lines in (
            _wiki_fair(store, folder),
            _hidden_links(store, folder),
            _released(store),
            _invariants(folder),
            _chance(store),
        ):
            for line, holds in lines:
                click.echo(line if holds else f"{line}  MISSED")
                missed |= not holds
    sys.exit(missed)


def _build(folder: Path) -> Store:
    kb, splits = folder / "kb", SHARED_DATA / "wikipedia" / "splits"
    commands = [
        ["dataset", "--pages", _PAGES, "--splits", splits, "--kb", kb, "--out", folder / "corpus"]
    ]
    if not kb.exists():
        commands.insert(0, ["kb", "build", SHARED_DATA / "wikidata" / "graph.json.gz", "--kb", kb])
    for command in commands:
        linked_wt2([*map(str, command), "--quiet"], standalone_mode=False)
    return open_store(kb)


def _wiki_fair(store: Store, folder: Path) -> Iterator[Line]:
    anchors = folder / "anchors.sqlite"
    linked_wt2(["anchors", str(_PAGES), "-o", str(anchors), "--quiet"], standalone_mode=False)
    systems = {
        "no linker, no coreference": Annotator(store, Settings(linker="none", coref="none")),
        "no coreference": Annotator(store, Settings(coref="none")),
        "default": Annotator(store, Settings()),
        "default, held-out third": Annotator(store, Settings()),
        "with the anchors of the 720 pages": Annotator(store, Settings(), open_anchors(anchors)),
    }
    for name, annotator in systems.items():
        found = wiki_fair.scores(annotator, folder, name.endswith("held-out third"))
        holds = name != "default" or (found["f1"] >= 73 and found["precision"] >= 85)
        figures = f"precision {found['precision']}, recall {found['recall']}, F1 {found['f1']}"
        yield f"Wiki-Fair, {name}: {figures}", holds


def _hidden_links(store: Store, folder: Path) -> Iterator[Line]:
    documents = list(map(read_document, iter_raw_pages(_PAGES)))
    tables = {"no anchors": None, "anchors": open_anchors(folder / "anchors.sqlite")}
    for name, table in tables.items():
        counts = hidden_links.outcomes(documents, Annotator(store, Settings(), table))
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
    documents = map(read_document, iter_raw_pages(_PAGES))
    true, shuffled = chance.literal_counts(documents, store, _SEEDS)
    for kinds in (*((kind,) for kind in chance.KINDS), chance.KINDS):
        name = kinds[0] if len(kinds) == 1 else "all literals"
        count = sum(true[kind] for kind in kinds)
        by_chance = mean(sum(counts[kind] for kind in kinds) for counts in shuffled)
        ratio = by_chance / max(count, 1)
        holds = count >= _FEWEST.get(name, 1) and ratio <= _MOST_BY_CHANCE
        yield f"Chance, {name}: {count} true, {by_chance:.1f} shuffled, ratio {ratio:.3f}", holds


def _drawn_mentions(corpus: Path, store: Store, seed: int) -> Iterator[str]:
    """200 linked or matched names, and 100 dates and quantities, each in its context."""
    names: list[tuple[Record, Annotation]] = []
    literals: list[tuple[Record, Annotation]] = []
    for record in read_corpus(corpus):
        for annotation in record.annotations:
            if annotation.source in ("NEL", "KG"):
                (names if kind_of(annotation.id) == "entity" else literals).append(
                    (record, annotation)
                )
    generator = random.Random(seed)
    for record, annotation in generator.sample(names, 200) + generator.sample(literals, 100):
        start, end = annotation.span
        before, after = record.tokens[max(start - 12, 0) : start], record.tokens[end : end + 6]
        meaning = label_of(store, annotation.id)
        if kind_of(annotation.id) != "entity":
            relation, parent = annotation.explanations[0]
            meaning = f"{label_of(store, parent)}, {relation_label(store, relation)}: {meaning}"
        context = " ".join([*before, f"[{record.text_of(annotation.span)}]", *after])
        yield f"{record.title}\t{context}\t{meaning}"


if __name__ == "__main__":
    main()
