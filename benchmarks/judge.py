"""What the built-in judge adds to a build of the real pages."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import SPLITS, data
from benchmarks.dataset import build_cost
from benchmarks.dataset_inputs import real_pages
from benchmarks.measure import Figure
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.inputs.title_lists import read_splits


def figures(scratch: Path) -> Iterator[Figure]:
    """The screen was fitted to the train pages, so the others are built."""
    pages = scratch / "held-out-pages"
    splits = read_splits(data(SPLITS))
    titles = {*splits["valid"], *splits["test"]}
    pages.mkdir(exist_ok=True)
    for number, page in enumerate(iter_raw_pages(real_pages(scratch))):
        if read_document(page).title in titles:
            (pages / f"{number}.html").write_bytes(page.content)
    none, builtin = (
        build_cost(scratch, pages, "--jobs", 1, "--judge", judge, documents=len(titles))[0]
        for judge in ("none", "builtin")
    )
    name = f"dataset, {len(titles)} pages"
    yield Figure(name, builtin.cpu, "--judge none", none.cpu, at_most=4, peak_mb=builtin.peak_mb)
