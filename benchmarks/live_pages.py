"""The 60 test pages through the stand-in server, beside a build from the dump.

Measures agreement, requests, and whether faults and kills change a byte.
"""

import os
import tarfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.data import GRAPH, PAGES, SPLITS, data, data_option
from benchmarks.measure import measure_wt2
from linked_wikitext.inputs.title_lists import read_titles
from tests.live.builds import mentions, published, run_and_kill, write_splits
from tests.live.saved_pages import serve, title_of
from tests.live.stand_in import StandIn
from tests.live.wiki import Wiki

OTHER_SOURCES = ("NEL", "COREF", "KG")


@contextmanager
def workbench() -> Iterator[tuple[Path, StandIn]]:
    """A scratch folder with the saved pages in `pages/`, and a stand-in that knows the graph."""
    with TemporaryDirectory() as name, StandIn(Wiki.from_dump(data(GRAPH))) as server:
        scratch = Path(name)
        with tarfile.open(data(PAGES)) as archive:
            archive.extractall(scratch, filter="data")
        os.environ.pop("LINKED_WT2_TOKEN", None)
        os.environ.update(server.environment, LINKED_WT2_CACHE=str(scratch / "cache"))
        yield scratch, server


def count_requests(server: StandIn, articles: int) -> float:
    """Print the requests since the last call by kind, and return their number an article."""
    kinds = Counter(request.kind for request in server.requests)
    server.requests.clear()
    shares = ", ".join(f"{kind} {count / articles:.1f}" for kind, count in sorted(kinds.items()))
    print(f"  {kinds.total():,} requests, {kinds.total() / articles:.1f} an article ({shares})")
    return kinds.total() / articles


def finish(checks: dict[str, bool]) -> None:
    for name, holds in checks.items():
        print(f"{'ok' if holds else 'MISSED':7}{name}")
    raise SystemExit(not all(checks.values()))


def same_bytes(one: Path, other: Path) -> bool:
    differing = {name for name, _ in published(one).items() ^ published(other).items()}
    for name in sorted(differing):
        print(f"  {name} differs between {one.name} and {other.name}")
    return not differing


def agreement(dump: Path, live: Path, *sources: str) -> float:
    """The share of the dump's mentions that the live build has, with the same span and id."""
    wanted = mentions(dump, *sources)
    kept = wanted & mentions(live, "WIKI", *OTHER_SOURCES)
    extra = mentions(live, *sources) - mentions(dump, "WIKI", *OTHER_SOURCES)
    share = len(kept) / len(wanted)
    print(
        f"  {'+'.join(sources)}: {len(kept):,} of {len(wanted):,} ({share:.1%}), {len(extra)} new"
    )
    return share


@click.command()
@data_option
def main() -> None:
    titles = read_titles(data(SPLITS) / "test.txt")
    with workbench() as (scratch, server):
        for path in sorted((scratch / "pages").iterdir()):
            if title_of(path) in titles:
                serve(server.wiki, path, title_of(path))
            else:
                path.unlink()
        build = (
            "dataset",
            "--judge",
            "none",
            "--splits",
            write_splits(scratch / "splits", test=titles),
        )
        dump, live, again, faulty = (scratch / name for name in ("dump", "live", "again", "faulty"))
        measure_wt2("kb", "build", data(GRAPH), "--kb", scratch / "kb")
        measure_wt2(*build, "--pages", scratch / "pages", "--kb", scratch / "kb", "--out", dump)

        print("With an empty cache:")
        measure_wt2(*build, "--out", live)
        cold = count_requests(server, len(titles))
        for source in ("WIKI", *OTHER_SOURCES):
            agreement(dump, live, source)
        others = agreement(dump, live, *OTHER_SOURCES)

        print("Again, into another folder:")
        measure_wt2(*build, "--out", again)
        warm = count_requests(server, len(titles))

        print("With an empty cache, two workers, one request in five failing, and four kills:")
        os.environ["LINKED_WT2_CACHE"] = str(scratch / "second cache")
        server.failing_share = 0.2
        for after_requests in (30, 100, 200, 200):
            run_and_kill(server, after_requests, *build, "--out", faulty, "--jobs", 2)
        measure_wt2(*build, "--out", faulty, "--jobs", 2)
        count_requests(server, len(titles))
        print(f"  faults: {dict(server.faults_sent)}")

        finish(
            {
                "the same WIKI mentions": mentions(dump, "WIKI") == mentions(live, "WIKI"),
                "at least 80% of the other mentions": others >= 0.8,
                "at most 25 requests an article": cold <= 25,
                "none in a second run": warm == 0,
                "the same bytes in a second run": same_bytes(again, live),
                "the same bytes after faults and kills": same_bytes(faulty, live),
            }
        )


if __name__ == "__main__":
    main()
