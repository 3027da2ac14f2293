"""`dataset` on the 720 real pages: its speed, its start-up, its scaling and its plan."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup

from benchmarks.data import SPLITS, data
from benchmarks.dataset_inputs import real_kb, real_pages, repeated_pages, snapshot
from benchmarks.measure import Cost, Figure, measure, measure_wt2
from linked_wikitext.dataset.manifest import read_manifest

_PAGES = 720
_REPEATS = 5


def figures(scratch: Path) -> Iterator[Figure]:
    pages = sorted(real_pages(scratch).iterdir())
    # Half before and half after, so that a change in the machine's load weighs on both sides.
    parsing = _parsing_seconds(pages[::2])
    options = ("--splits", data(SPLITS), "--jobs", 1)
    cost, _ = build_cost(scratch, real_pages(scratch), *options)
    parsing += _parsing_seconds(pages[1::2])
    baseline = 'BeautifulSoup(page, "lxml")'
    yield Figure(
        "dataset, 720 pages", cost.cpu, baseline, parsing, at_most=0.55, peak_mb=cost.peak_mb
    )

    with TemporaryDirectory(dir=scratch) as out:
        cost = measure_wt2("fetch", "--pages", snapshot(scratch), "--out", out)
    unpacking = measure("gzip", "--test", snapshot(scratch)).cpu
    yield Figure("fetch, 787 MB snapshot", cost.cpu, "gzip --test", unpacking, peak_mb=cost.peak_mb)

    page = sorted(pages, key=lambda path: path.stat().st_size)[len(pages) // 2]
    for name, limit, arguments in (
        ("--help", 0.3, ["--help"]),
        ("annotate, the median page", 2, ["annotate", page, "--kb", real_kb(scratch)]),
    ):
        best = min((measure_wt2(*arguments) for _ in range(_REPEATS)), key=lambda cost: cost.wall)
        yield Figure(name, best.wall, "limit", limit, "wall s", at_most=1, peak_mb=best.peak_mb)


def worker_figures(scratch: Path) -> Iterator[Figure]:
    one, two = (
        build_cost(scratch, real_pages(scratch), "--splits", data(SPLITS), "--jobs", jobs)[0]
        for jobs in (1, 2)
    )
    name = "dataset, one worker"
    yield Figure(name, one.wall, "two", two.wall, "wall s", at_least=1.7, peak_mb=two.peak_mb)


def scaling_figures(scratch: Path) -> Iterator[Figure]:
    once, _ = build_cost(scratch, repeated_pages(scratch, 1), "--jobs", 2)
    pages = repeated_pages(scratch, 10)
    options = ("--pages", pages, "--kb", real_kb(scratch), "--out", scratch / "planned")
    plan = json.loads(
        measure_wt2("plan", *options, "--jobs", 2, "--judge", "none", "--json").output
    )
    tenfold, disk = build_cost(scratch, pages, "--jobs", 2, documents=10 * _PAGES)
    name = "dataset, 7,200 pages"
    yield Figure(name, tenfold.cpu, "720 pages", once.cpu, at_most=11)
    yield Figure(name, tenfold.peak_mb, "720 pages", once.peak_mb, "MB", at_most=1.5)
    for what, predicted, measured, unit in (
        ("CPU time", plan["cpu_hours"] * 3600, tenfold.cpu, "CPU s"),
        ("wall time", plan["hours"] * 3600, tenfold.wall, "wall s"),
        ("memory", plan["memory_bytes"] / 2**20, tenfold.peak_mb, "MB"),
        ("disk", plan["disk_bytes"] / 2**20, disk / 2**20, "MB"),
    ):
        yield Figure(f"plan, {what}", predicted, name, measured, unit, at_most=1.3, at_least=0.7)


def build_cost(
    scratch: Path, pages: Path, *options: object, documents: int = _PAGES
) -> tuple[Cost, int]:
    """The cost of a build from nothing, and its bytes. Only an option adds the judge."""
    kb = real_kb(scratch)
    with TemporaryDirectory(dir=scratch) as out:
        places = ("--pages", pages, "--kb", kb, "--out", out)
        cost = measure_wt2("dataset", *places, "--judge", "none", *options)
        if (built := sum(read_manifest(Path(out)).documents.values())) != documents:
            raise RuntimeError(f"The build has {built} documents, and should have {documents}.")
        return cost, sum(path.stat().st_size for path in Path(out).rglob("*") if path.is_file())


def _parsing_seconds(pages: list[Path]) -> float:
    seconds = 0.0
    for page in pages:
        html, start = page.read_text("utf-8"), time.process_time()
        BeautifulSoup(html, "lxml")
        seconds += time.process_time() - start
    return seconds
