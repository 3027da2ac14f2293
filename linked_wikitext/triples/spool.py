"""Every triple of a graph's files, kept on disk, since a column must be seen whole to be read."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec import msgpack

from linked_wikitext.triples.columns import Survey
from linked_wikitext.triples.files.entity_table import RowIds
from linked_wikitext.triples.files.forms import Syntax
from linked_wikitext.triples.files.obo import obo_json_triples, obo_triples
from linked_wikitext.triples.files.ontology import FUNCTIONAL, meant_triples
from linked_wikitext.triples.files.rdf import rdf_triples
from linked_wikitext.triples.files.rows import parquet_rows, text_rows
from linked_wikitext.triples.files.tables import table_triples
from linked_wikitext.triples.options import GraphOptions, folded
from linked_wikitext.triples.triple import Triple, Triples
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track

MAX_RELATIONS = 50_000

_BATCH = 2048
_decode = msgpack.Decoder(list[tuple[str, Triple]]).decode


class Spool:
    def __init__(
        self, database: sqlite3.Connection, options: GraphOptions, skipped: Counter[str]
    ) -> None:
        self._database, self._options, self._skipped = database, options, skipped
        self._row_ids = RowIds(database)
        self.survey = Survey(options)
        self.relations: set[str] = set()
        self.functional: set[str] = set()
        database.execute("CREATE TABLE spool (file, batch)")
        # An ontology's retired terms and declared relations are few beside its edges.
        self._hidden: set[str] = set()

    def read(self, file: Path, syntax: Syntax, is_alone: bool) -> None:
        triples, count = self._triples_in(file, syntax, is_alone), 0
        with track(f"Reading {file.name}") as advance:
            while batch := list(islice(triples, _BATCH)):
                for place, triple in batch:
                    self._see(file, place, triple)
                row = (str(file).encode(errors="replace"), msgpack.encode(batch))
                self._database.execute("INSERT INTO spool VALUES (?, ?)", row)
                count += len(batch)
                advance(len(batch))
        if not count:
            raise LinkedWikitextError(
                f"{file} holds no triple about a named thing. "
                "Give a subject, a relation and an object on each line."
            )

    def kept(self) -> Iterator[tuple[str, str, Triple]]:
        """Each triple with its file and its place, but for those that are left out."""
        left_out, has_rows = self._left_out(), self._row_ids.finish()
        for file, place, triple in self._all():
            subject, relation, tail, form, _ = triple
            if relation in left_out:
                self._skipped["left_out_by_option"] += 1
            elif form == "node" and (subject in self._hidden or tail in self._hidden):
                self._skipped["bookkeeping"] += 1
            elif has_rows and form in ("cell", "field") and (row := self._row_of(triple)):
                yield file, place, Triple(subject, relation, row, "node")
            else:
                yield file, place, triple

    def _row_of(self, triple: Triple) -> str | None:
        """A bare number in a table of things is a value, unless its column says it is an id."""
        is_number = triple.form == "field" and triple.object.isdigit()
        if is_number and not folded(triple.relation).endswith(" id"):
            return None
        if triple.form == "cell" and self._options.roles.wording(triple.relation):
            return None
        return self._row_ids.resolved(triple.object)

    def _triples_in(self, file: Path, syntax: Syntax, is_alone: bool) -> Triples:
        separator, rows = text_rows(file) if syntax == "table" else ("", parquet_rows(file))
        self.survey.begin(str(file), has_semicolons=separator == ";")
        if syntax in ("table", "parquet"):
            return table_triples(rows, file, self._options, self._database, self._skipped, is_alone)
        if syntax == "obo":
            return obo_triples(file, self._skipped)
        if syntax == "obo json":
            return obo_json_triples(file)
        return meant_triples(rdf_triples(file, syntax), self._database, self._skipped)

    def _see(self, file: Path, place: str, triple: Triple) -> None:
        self.survey.see(place, triple)
        self.relations.add(triple.relation)
        if triple.form == "hidden":
            self._hidden.add(triple.subject)
            if triple.object == FUNCTIONAL:
                self.functional.add(triple.subject)
        if len(self.relations) > MAX_RELATIONS:
            raise LinkedWikitextError(
                f"{file}, {place}: the graph has more than {MAX_RELATIONS:,} relations. Put the "
                "relation in the second column, or add the header: subject, relation, object."
            )

    def _all(self) -> Iterator[tuple[str, str, Triple]]:
        for file, batch in self._database.execute("SELECT * FROM spool ORDER BY rowid"):
            name = file.decode()
            yield from ((name, place, triple) for place, triple in _decode(batch))

    def _left_out(self) -> set[str]:
        """A relation may be named by its id or its name. A name that matches none is a mistake."""
        options, names = self._options, [(each, each) for each in self.relations]
        if options.leave_out:
            names += (
                (triple.subject, triple.object)
                for _, _, triple in self._all()
                if triple.subject in self.relations
                and (triple.form == "name" or options.roles.wording(triple.relation) == "name")
            )
        for option, given in (("--leave-out", options.leave_out), ("--split", options.split)):
            known = {folded(name) for _, name in names}
            if unknown := [each for each in given if folded(each) not in known]:
                raise LinkedWikitextError(
                    f"{option} names {unknown[0]!r}, and no column or relation with a value is "
                    f"called so. Some that are: {', '.join(sorted(filter(None, known))[:20])}."
                )
        wanted = set(map(folded, options.leave_out))
        return {relation for relation, name in names if folded(name) in wanted}
