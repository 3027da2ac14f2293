"""The whole annotator on a small labelled set, which needs no data from outside the clone."""

from pathlib import Path

from fitting.scorers.counts import from_sets
from fitting.scorers.own_graphs import edges_of
from linked_wikitext import Annotator, Settings

FOLDER = Path(__file__).parent


def test_the_judge_beats_keeping_every_edge(cli, tmp_path):
    cli("kb", "build", FOLDER / "graph.tsv", "--kb", tmp_path)
    blocks = [each.splitlines() for each in (FOLDER / "texts.txt").read_text().split("\n\n")[1:]]
    labelled = {(text, tuple(e.strip().split(" | "))) for text, *edges in blocks for e in edges}

    def scores(settings):
        records = Annotator(tmp_path, settings=settings).pipe(text for text, *_ in blocks)
        return from_sets({(r.text, edge) for r in records for edge in edges_of(r)}, labelled)

    judged, every_edge = scores(Settings()), scores(Settings(fact_threshold=0))
    assert every_edge.recall == 100 and every_edge.precision < 60
    assert judged.precision >= 90 and judged.recall >= 90
