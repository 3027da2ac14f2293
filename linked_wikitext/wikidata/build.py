"""Building a store from Wikidata dumps, in memory that does not grow with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from linked_wikitext.store.layout import Origin, StoreSummary
from linked_wikitext.store.loading import load
from linked_wikitext.store.records import Pair
from linked_wikitext.store.runs import sorted_entries
from linked_wikitext.store.workspace import DumpError, building
from linked_wikitext.store.writer import StoreWriter
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import open_raw
from linked_wikitext.util.pool import start_workers
from linked_wikitext.wikidata.dump.decoding import latest_records
from linked_wikitext.wikidata.dump.reach import reachable
from linked_wikitext.wikidata.dump.reading import DumpReader
from linked_wikitext.wikidata.redirects.table import write_redirects


@dataclass(frozen=True)
class BuildReport:
    summary: StoreSummary
    lexemes: int
    bad_lines: int
    left_out: int
    """Entities that a later copy replaced, or that no article reaches."""


def build_store(
    dumps: Sequence[Path],
    path: Path,
    *,
    redirects: Sequence[Path] = (),
    jobs: int = 1,
    only_reachable: bool = False,
    origin: Origin | None = None,
) -> BuildReport:
    """Build the store in the folder `path`, resuming a build of the same dumps that was stopped.

    An entity that occurs twice is taken from its last occurrence. `only_reachable` keeps the
    items with an English article, the items that they point at, and the units of both.
    """
    if not dumps:
        raise LinkedWikitextError("There is no dump to read. Name at least one.")
    for file in (*dumps, *redirects):
        if not file.is_fifo():  # Opening a pipe to look at it would end its writer.
            open_raw(file).close()
    with building(path) as workspace, start_workers(jobs) as workers:
        reader = DumpReader(dumps, workspace, workers, keeps_all=not only_reachable)
        with StoreWriter(workspace.data_file) as writer:
            write_redirects(redirects, writer, workspace.scratch, jobs)
            reader.read()
            read = reader.checkpoint.dumps
            count = sum(dump.entities for dump in read)
            if not count:
                raise DumpError(
                    f"{', '.join(map(str, dumps))}: there are only lexemes here. "
                    "Name a dump of items, such as latest-all.json.gz."
                )

            def records() -> Iterator[Pair]:
                return latest_records(sorted_entries(reader.sorter))

            kept = reachable(records, count, workspace.scratch) if only_reachable else records()
            load(kept, count, writer, workers, workspace.scratch)
            summary = writer.finish(origin=origin)
    return BuildReport(
        summary,
        lexemes=sum(dump.lexemes for dump in read),
        bad_lines=sum(dump.bad_lines for dump in read),
        left_out=count - summary.counts.items - summary.counts.properties,
    )
