"""Scores on the sets that bring their own graph: python -m benchmarks.quality.own_graphs"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click

from benchmarks.data import data, data_option
from fitting.scorers.counts import read_labels
from fitting.scorers.own_graphs import score_claims, score_real_text, score_triples
from linked_wikitext import Annotator, CheckResult, Record, Settings
from linked_wikitext.cli import main as linked_wt2

_LEAST_BALANCED = {"news": 78, "abstracts": 65}
_LEAST_PRECISION, _LEAST_RECALL, _LEAST_WEBNLG_F1 = 96, 78, 86
_LEAST_CHECK_F1 = {"supported": 85, "contradicted": 65, "unknown": 40}
_EVERY_EDGE = Settings(fact_threshold=0)


def store_for(labelled: Path, scratch: Path) -> Path:
    store = scratch / f"{labelled.name}-kb"
    build = ["kb", "build", labelled / "graph.tsv", "--kb", store, "--quiet"]
    linked_wt2(list(map(str, build)), standalone_mode=False)
    return store


def annotated(labelled: Path, scratch: Path, settings: Settings | None = None) -> list[Record]:
    annotator = Annotator(store_for(labelled, scratch), settings=settings)
    return list(annotator.pipe(read_labels(labelled / "texts.jsonl", dict)))


def checked(labelled: Path, scratch: Path) -> list[CheckResult]:
    annotator = Annotator(store_for(labelled, scratch))
    return [annotator.check(row["text"]) for row in read_labels(labelled / "texts.jsonl", dict)]


def figures(scratch: Path) -> Iterator[tuple[str, bool]]:
    for name, least in _LEAST_BALANCED.items():
        folder = data(f"real-text/{name}")
        found = score_real_text(folder / "gold.jsonl", annotated(folder, scratch))
        baseline = score_real_text(folder / "gold.jsonl", annotated(folder, scratch, _EVERY_EDGE))
        holds = found.mention_precision >= _LEAST_PRECISION and found.facts_balanced >= least
        line = f"{name}: {found}, and {baseline.facts_balanced} if every edge counts"
        yield line, holds and found.mention_recall >= _LEAST_RECALL
    scores = score_triples(data("webnlg/gold.jsonl"), annotated(data("webnlg"), scratch))
    yield f"WebNLG: {scores}", scores.f1 >= _LEAST_WEBNLG_F1
    claims = score_claims(data("check/gold.jsonl"), checked(data("check"), scratch))
    for verdict, scores in claims.items():
        yield f"check, {verdict}: {scores}", scores.f1 >= _LEAST_CHECK_F1[verdict]
    alarms = [bool(each.having("contradicted")) for each in checked(data("webnlg"), scratch)]
    yield f"check, true texts: {sum(alarms)} of {len(alarms)} contradicted", mean(alarms) <= 0.02


@click.command()
@data_option
def main() -> None:
    with TemporaryDirectory() as scratch:
        for line, holds in figures(Path(scratch)):
            click.echo(line if holds else f"{line}  MISSED")


if __name__ == "__main__":
    main()
