"""Adding five pages to a finished build, beside building all of them afresh."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.dataset_inputs import real_kb, real_pages
from benchmarks.measure import Cost, Figure, measure_wt2
from linked_wikitext.dataset.manifest import MANIFEST

_NO_JUDGE = ("--judge", "none")
"""The judge would hide the cost of everything else, since it reads only the new pages."""


def figures(scratch: Path) -> Iterator[Figure]:
    pages = sorted(real_pages(scratch).iterdir())
    for chosen, bound in ((pages[::7][:101], 0.35), (pages, 0.15)):
        with TemporaryDirectory(dir=scratch) as folder:
            again, fresh = _costs(chosen, Path(folder), real_kb(scratch))
        name = f"5 pages added to {len(chosen) - 5}"
        yield Figure(name, again.cpu, "a fresh build", fresh.cpu, at_most=bound)


def _costs(pages: list[Path], folder: Path, kb: Path) -> tuple[Cost, Cost]:
    """The new pages are spread over the input, so that every shard changes."""
    added = pages[:: len(pages) // 5][:5]
    (source := folder / "pages").mkdir()

    def build(out: str, new: list[Path]) -> Cost:
        for page in new:
            (source / page.name).hardlink_to(page)
        return measure_wt2(
            "dataset", "--pages", source, "--kb", kb, "--jobs", 1, "--out", folder / out, *_NO_JUDGE
        )

    build("again", [page for page in pages if page not in added])
    costs = build("again", added), build("fresh", [])
    # The manifest holds every file's digest.
    if len({(folder / out / MANIFEST).read_bytes() for out in ("again", "fresh")}) > 1:
        raise RuntimeError("The rebuilt dataset differs from the fresh one.")
    return costs
