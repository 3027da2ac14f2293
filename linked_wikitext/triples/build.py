"""Building a store from triples, in memory that does not grow with them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from linked_wikitext.store.layout import StoreSummary
from linked_wikitext.store.own_graph import SortedEntities
from linked_wikitext.store.workspace import building
from linked_wikitext.triples.entities import Assembler
from linked_wikitext.triples.rdf import EXTENSIONS, rdf_triples
from linked_wikitext.triples.roles import Roles, read_roles, schema_for
from linked_wikitext.triples.sorting import SortedTriples
from linked_wikitext.triples.tables import table_triples
from linked_wikitext.triples.triple import Triple
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from linked_wikitext.util.files import DAMAGED_STREAM, decompressed, open_raw
from linked_wikitext.util.progress import track

_NAME = re.compile(
    rf".*\.(tsv|csv|tab|txt|{'|'.join(EXTENSIONS)})(?:\.(?:gz|bz2|xz|zst))?", re.IGNORECASE
)
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?[\s\[]*\{\s*"')
_HEAD_BYTES = 256
_PROGRESS_STEP = 10_000


@dataclass(frozen=True)
class GraphReport:
    summary: StoreSummary
    taken: Counter[str]
    skipped: Counter[str]
    name_relations: list[str]


def holds_triples(path: Path) -> bool:
    """By its name, unless it is a Wikidata dump that was saved under such a name."""
    if not _NAME.fullmatch(path.name):
        return False
    if not path.is_file():
        return True
    with open_raw(path) as raw, suppress(*DAMAGED_STREAM):  # Its reader reports the damage.
        return not _JSON.match(decompressed(raw).read(_HEAD_BYTES))
    return True


def build_graph(files: Sequence[Path], path: Path, roles_file: Path | None = None) -> GraphReport:
    roles = read_roles(roles_file) if roles_file else Roles()
    taken, skipped = Counter[str](), Counter[str]()
    with building(path) as workspace:
        triples = SortedTriples(workspace.scratch, roles, skipped)
        for file in files:
            _read(file, triples, skipped)
        if roles_file:
            roles.check(triples.relations | triples.wordings, roles_file)
        assembler = Assembler(triples, taken, skipped)
        entities = SortedEntities(assembler.entities(), frozenset(triples.relations), workspace)
        schema = schema_for(roles, assembler.labels, assembler.dated, assembler.marked)
        summary = entities.write(schema)
    return GraphReport(summary, taken, +skipped, sorted(triples.wordings))


def _read(file: Path, into: SortedTriples, skipped: Counter[str]) -> None:
    name = _NAME.fullmatch(file.name)
    extension = name[1].lower() if name else "tsv"
    is_rdf, count = extension in EXTENSIONS, 0
    source: Iterator[tuple[int, Triple]]
    source = rdf_triples(file, extension, skipped) if is_rdf else table_triples(file)
    with track(f"Reading {file.name}") as advance:
        for count, (number, triple) in enumerate(source, 1):
            try:
                into.add(triple)
            except PageError as error:
                place = f"{'triple' if is_rdf else 'line'} {number}"
                raise LinkedWikitextError(f"{file}, {place}: {error}") from error
            if count % _PROGRESS_STEP == 0:
                advance(_PROGRESS_STEP)
    if not count:
        raise LinkedWikitextError(
            f"{file} holds no triple about a named thing. "
            "Give a subject, a relation and an object on each line."
        )
