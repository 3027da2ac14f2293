"""What it costs to turn the 720 pages into tokens and sentences, beside merely parsing them.

Run: python -m benchmarks.extraction
"""

import time
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup

from benchmarks.data import PAGES, data
from benchmarks.measure import Figure
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages


def figures(scratch: Path) -> Iterator[Figure]:
    pages = list(iter_raw_pages(data(PAGES)))
    start = time.process_time()
    for page in pages:
        read_document(page)
    middle = time.process_time()
    for page in pages:
        BeautifulSoup(page.content.decode(), "lxml")
    end = time.process_time()
    name = "HTML to tokens and sentences"
    yield Figure(name, middle - start, "BeautifulSoup's parsing", end - middle, at_most=0.12)


if __name__ == "__main__":
    for figure in figures(Path()):
        print(f"{figure.value:.1f} s against {figure.baseline:.1f} s of CPU: {figure.ratio:.3f}")
