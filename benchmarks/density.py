"""`dataset` on the dense graph, beside the thin one."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.dataset_inputs import dense_kb, real_kb, real_pages
from benchmarks.measure import Cost, Figure, measure_wt2
from linked_wikitext.dataset.folder import read_corpus


def figures(scratch: Path) -> Iterator[Figure]:
    for count in (40, 720):
        (thin, thin_mb, thin_mentions), (dense, dense_mb, dense_mentions) = (
            _build(scratch, kb, count) for kb in (real_kb(scratch), dense_kb(scratch))
        )
        name = f"dense graph, {count} pages"
        yield Figure(name, dense.cpu, "thin", thin.cpu, at_most=2, peak_mb=dense.peak_mb)
        yield Figure(f"{name}: kb/", dense_mb, "thin", thin_mb, "MB", at_most=3)
        yield Figure(name, dense_mentions, "thin", thin_mentions, "mentions", at_least=1)


def _build(scratch: Path, kb: Path, count: int) -> tuple[Cost, float, int]:
    with TemporaryDirectory(dir=scratch) as out:
        options = ("--pages", real_pages(scratch), "--limit", count, "--jobs", 1)
        cost = measure_wt2("dataset", *options, "--kb", kb, "--out", out, "--judge", "none")
        measure_wt2("verify", out)
        mentions = sum(len(record.annotations) for record in read_corpus(out))
        return cost, Path(out, "kb", "data.mdb").stat().st_size / 1e6, mentions
