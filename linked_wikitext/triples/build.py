"""Building a store from a user's own graph, in memory that does not grow with it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from linked_wikitext.store.layout import Origin, StoreSummary
from linked_wikitext.store.own_graph import SortedEntities
from linked_wikitext.store.workspace import building
from linked_wikitext.triples.entities import Assembler
from linked_wikitext.triples.files.forms import Syntax
from linked_wikitext.triples.options import GraphOptions
from linked_wikitext.triples.roles import schema_for
from linked_wikitext.triples.sorting import SortedTriples
from linked_wikitext.triples.spool import Spool
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from linked_wikitext.util.progress import track
from linked_wikitext.util.scratch import scratch_database

_PROGRESS_STEP = 10_000


@dataclass(frozen=True)
class GraphReport:
    summary: StoreSummary
    taken: Counter[str]
    skipped: Counter[str]
    name_relations: list[str]


def build_graph(
    files: Mapping[Path, Syntax], path: Path, options: GraphOptions, origin: Origin | None = None
) -> GraphReport:
    taken, skipped = Counter[str](), Counter[str]()
    with building(path) as workspace:
        with scratch_database(workspace.scratch / "spool") as database:
            spool = Spool(database, options, skipped)
            for file, syntax in files.items():
                spool.read(file, syntax, is_alone=len(files) == 1)
            options.roles.check(spool.relations)
            triples = SortedTriples(
                workspace.scratch, options.roles, spool.survey, spool.relations, skipped
            )
            _sort(spool, triples)
        assembler = Assembler(triples, taken, skipped)
        entities = SortedEntities(assembler.entities(), frozenset(triples.relations), workspace)
        schema = schema_for(
            options.roles, assembler.labels, assembler.dated, assembler.marked, spool.functional
        )
        summary = entities.write(schema, origin)
    return GraphReport(summary, taken, +skipped, sorted(filter(None, triples.wordings)))


def _sort(spool: Spool, into: SortedTriples) -> None:
    with track("Reading the values") as advance:
        for count, (file, place, triple) in enumerate(spool.kept(), 1):
            try:
                into.add(triple)
            except PageError as error:
                raise LinkedWikitextError(f"{file}, {place}: {error}") from error
            if count % _PROGRESS_STEP == 0:
                advance(_PROGRESS_STEP)
