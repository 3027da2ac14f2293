"""What the built-in judge adds to a build of the 720 real pages."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import SPLITS, data
from benchmarks.dataset import build_cost
from benchmarks.dataset_inputs import real_pages
from benchmarks.measure import Figure


def figures(scratch: Path) -> Iterator[Figure]:
    seconds = {"none": 0.0, "builtin": 0.0}
    # In this order, a drift in the machine's speed weighs on both alike.
    for judge in ("none", "builtin", "builtin", "none"):
        options = ("--splits", data(SPLITS), "--jobs", 1, "--judge", judge)
        seconds[judge] += build_cost(scratch, real_pages(scratch), *options)[0].cpu / 2
    name = "dataset, 720 pages"
    yield Figure(name, seconds["builtin"], "--judge none", seconds["none"], at_most=1.15)
