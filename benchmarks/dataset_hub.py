"""What a million more edges into one entity cost the articles that mention it."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import GRAPH, data
from benchmarks.dataset_inputs import real_kb, real_pages
from benchmarks.measure import Figure, measure, measure_wt2
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.settings import Settings
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.garbage import rare_collections

_HUB, _HUB_LINK = "Q30", b'href="/wiki/United_States"'
_EDGES = 1_000_000
_FIRST_NEW_ITEM = 900_000_000
_ARTICLES = 20
_REPEATS = 9


def scaling_figures(scratch: Path) -> Iterator[Figure]:
    """Each run is a new process, so that no cache hides a first look at the hub."""
    stores = (real_kb(scratch), _kb_with_hub(scratch))
    linking = (p for p in sorted(real_pages(scratch).iterdir()) if _HUB_LINK in p.read_bytes())
    pages = list(linking)[:_ARTICLES]
    runs = [
        [json.loads(measure(sys.executable, "-m", __name__, kb, *pages).output) for kb in stores]
        for _ in range(_REPEATS)
    ]
    plain, hub = (list(map(min, *side)) for side in zip(*runs, strict=True))
    baseline = "without those edges"
    yield Figure(f"{len(hub)} articles, with a hub", sum(hub), baseline, sum(plain), at_most=1.1)
    slow, usual = max(zip(hub, plain, strict=True), key=lambda pair: pair[0] / pair[1])
    yield Figure("the one most slowed", slow * 1000, baseline, usual * 1000, "CPU ms", at_most=1.1)


def _kb_with_hub(scratch: Path) -> Path:
    if not (folder := scratch / "hub-kb").exists():
        value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": _HUB}}
        snak = {"snaktype": "value", "property": "P17", "datavalue": value}
        claims = json.dumps({"P17": [{"mainsnak": snak, "rank": "normal"}]})
        with (dump := scratch / "hub.jsonl").open("w") as lines:
            for number in range(_FIRST_NEW_ITEM, _FIRST_NEW_ITEM + _EDGES):
                lines.write(f'{{"type": "item", "id": "Q{number}", "claims": {claims}}}\n')
        measure_wt2("kb", "build", data(GRAPH), dump, "--kb", folder)
        dump.unlink()
    if open_store(folder).incoming_counts(_HUB)["P17"] < _EDGES:
        raise RuntimeError(f"{folder} lacks the hub's edges.")
    return folder


def _annotation_seconds(kb: Path, pages: list[Path]) -> Iterator[float]:
    annotator = DocumentAnnotator(open_store(kb), Settings())
    for document in [read_document(raw) for page in pages for raw in iter_raw_pages(page)]:
        start = time.process_time()
        record = annotator.annotate(document)
        if any(annotation.id == _HUB for annotation in record.annotations):
            yield time.process_time() - start


if __name__ == "__main__":
    with rare_collections():
        print(list(_annotation_seconds(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))))
