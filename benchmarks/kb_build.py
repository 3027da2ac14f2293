"""`kb build` beside reading the same dump with `gzip` and `json`."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.kb_dump import write_dump
from benchmarks.measure import Cost, Figure, measure, measure_wt2

_MEGABYTES = 1000
_BASELINE = """
import gzip, json, sys
for line in gzip.open(sys.argv[1]):
    if len(line) > 2:
        json.loads(line.rstrip(b",\\n"))
"""


def _dump(scratch: Path, megabytes: int = _MEGABYTES) -> Path:
    return write_dump(scratch / f"dump-{megabytes}.json.gz", megabytes)


def _build(dump: Path, jobs: int = 1) -> Cost:
    with tempfile.TemporaryDirectory(dir=dump.parent) as folder:
        return measure_wt2("kb", "build", dump, "--kb", folder, "--jobs", jobs)


def figures(scratch: Path) -> Iterator[Figure]:
    dump = _dump(scratch)
    ours, baseline = _build(dump), measure(sys.executable, "-c", _BASELINE, dump)
    yield Figure(
        "kb build, 1 GB",
        ours.cpu,
        "gzip.open and json.loads",
        baseline.cpu,
        at_most=0.55,
        peak_mb=ours.peak_mb,
    )


def scaling_figures(scratch: Path) -> Iterator[Figure]:
    small, large = _build(_dump(scratch, _MEGABYTES // 10)), _build(_dump(scratch))
    yield Figure("kb build, 1 GB", large.cpu, "100 MB", small.cpu, at_most=11)
    yield Figure("kb build, 1 GB", large.peak_mb, "100 MB", small.peak_mb, "MB", at_most=1.5)


def worker_figures(scratch: Path) -> Iterator[Figure]:
    """The faster of two runs each, taken in turn."""
    walls = [_build(_dump(scratch), jobs).wall for jobs in (1, 2, 1, 2)]
    one, two = min(walls[::2]), min(walls[1::2])
    yield Figure("kb build, 1 GB, one worker", one, "two workers", two, "wall s", at_least=1.7)
