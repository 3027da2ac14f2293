"""`kb build` on a million synthetic triples, and on ten times as many."""

import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Cost, Figure, measure_wt2

_MILLION = 1_000_000


def scaling_figures(scratch: Path) -> Iterator[Figure]:
    once, tenfold = _build(scratch, _MILLION), _build(scratch, 10 * _MILLION)
    name = "kb build, ten million triples"
    yield Figure(name, tenfold.cpu, "one million", once.cpu, at_most=11)
    yield Figure(name, tenfold.peak_mb, "one million", once.peak_mb, "MB", at_most=1.5)


def _build(scratch: Path, count: int) -> Cost:
    with TemporaryDirectory(dir=scratch) as folder:
        with Path(folder, "graph.tsv").open("w", encoding="utf-8") as file:
            file.writelines(_lines(count))
        return measure_wt2("kb", "build", file.name, "--kb", Path(folder, "kb"))


def _lines(count: int) -> Iterator[str]:
    """In no order. An entity has a label, an amount, a date and seven edges, some to hubs."""
    chance, entities = random.Random(0), count // 10
    for number in range(count):
        subject = chance.randrange(entities)
        match number % 10:
            case 0:
                fact = f"label\tItem {subject} of {number}"
            case 1:
                fact = f"weight\t{chance.randrange(9999) / 10}"
            case 2:
                fact = f"made\t{chance.randrange(1900, 2020)}-01-02"
            case _:
                fact = f"rel{chance.randrange(50)}\tThing_{int(entities * chance.random() ** 3)}"
        yield f"Thing_{subject}\t{fact}\n"
