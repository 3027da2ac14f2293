"""The first half of a build: what each triple is taken for, sorted by its subject on disk."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import groupby
from pathlib import Path

from msgspec import msgpack

from linked_wikitext.core.facts import NEW, REFLEXIVE, REVERSE, Date, Quantity, kind_of
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.triples.roles import Roles
from linked_wikitext.triples.triple import MAX_ID_CHARACTERS, Triple
from linked_wikitext.triples.values import AmbiguousDateError, value_of
from linked_wikitext.util.errors import PageError

MAX_RELATIONS = 50_000
MAX_STRING_CHARACTERS, MAX_NAME_CHARACTERS = 200, 250
_YEARS = range(1000, 2101)
_BATCH, _RECENT_TAILS = 4096, 1 << 16


class Part(IntEnum):
    """What a row adds to its subject. A tail has a row that only says it exists."""

    NOTHING = 0
    NAME = 1
    ALIAS = 2
    DESCRIPTION = 3
    EDGE = 4
    DATE = 5
    QUANTITY = 6
    WHOLE_NUMBER = 7
    """A year, an amount or a node, as the relation's other objects will show."""


Row = tuple[int, str, str, str]
"""A `Part`, a relation, a tail or a text, and a date's precision or an amount's unit."""

_pack, _unpack = msgpack.Encoder().encode, msgpack.Decoder(Row).decode
_PART_OF_WORDING = {"name": Part.NAME, "alias": Part.ALIAS, "description": Part.DESCRIPTION}


class SortedTriples:
    def __init__(self, scratch: Path, roles: Roles, skipped: Counter[str]) -> None:
        self._sorter, self._batch = Sorter(scratch / "triples", BytesCodec()), list[bytes]()
        self._wording, self._skipped = cache(roles.wording), skipped
        self._recent_tails: set[str] = set()
        self.relations: set[str] = set()
        """Those of edges and values."""
        self.wordings: set[str] = set()
        self.not_of_years: set[str] = set()
        """The relations with a number that can be no year."""
        self.has_numbered_subjects = False

    def add(self, triple: Triple) -> None:
        subject, relation, text, form, datatype = triple
        _check_id(subject)
        if datatype[:1] == "@" and datatype.lower().partition("-")[0] not in ("@en", "@mul"):
            self._skipped["other_languages"] += 1
            return
        if form == "text":
            text = " ".join(text.replace("\0", " ").split())
        self.has_numbered_subjects |= subject.isdigit()
        if form != "node" and (wording := self._wording(relation)):
            self.wordings.add(relation)
            if text and (wording == "description" or len(text) <= MAX_NAME_CHARACTERS):
                self._put(subject, _PART_OF_WORDING[wording], "", text[:MAX_NAME_CHARACTERS])
            else:
                self._skipped["long_texts"] += 1
        elif form == "node" or not self._add_value(subject, relation, text, datatype):
            self._add_edge(subject, relation, text, form)

    def by_subject(self) -> Iterator[tuple[str, list[Row]]]:
        """Each subject's distinct rows, in an order that does not depend on the files'."""
        self._sorter.add(self._batch)
        self._batch = []
        parts = (entry.partition(b"\0") for entry in sorted_entries(self._sorter))
        for subject, group in groupby(parts, lambda each: each[0]):
            yield subject.decode(), sorted(map(_unpack, {row for _, _, row in group}))

    def _add_value(self, subject: str, relation: str, text: str, datatype: str) -> bool:
        try:
            value = value_of(text, datatype, relation)
        except AmbiguousDateError:
            self._skipped["ambiguous_dates"] += 1
            return True
        if isinstance(value, Date):
            self._put(subject, Part.DATE, relation, value.time, str(value.precision))
        elif isinstance(value, Quantity):
            is_whole = text.isdecimal() and value.unit is None
            if not (is_whole and int(text) in _YEARS):
                self.not_of_years.add(relation)
            if is_whole:
                self._put(subject, Part.WHOLE_NUMBER, relation, text)
            else:
                self._put(subject, Part.QUANTITY, relation, value.amount, value.unit or "")
        return value is not None

    def _add_edge(self, subject: str, relation: str, tail: str, form: str) -> None:
        is_prose = form == "text" or (form == "cell" and " " in tail)
        if is_prose and not 0 < len(tail) <= MAX_STRING_CHARACTERS:
            self._skipped["long_texts"] += 1
            return
        if form == "text":
            tail = f'"{tail}"'
        else:
            _check_id(tail)
        self._put(subject, Part.EDGE, relation, tail)
        if tail not in self._recent_tails:
            if len(self._recent_tails) == _RECENT_TAILS:
                self._recent_tails.clear()
            self._recent_tails.add(tail)
            self._put(tail, Part.NOTHING, "", "")

    def _put(self, subject: str, part: Part, relation: str, text: str, detail: str = "") -> None:
        if relation and relation not in self.relations:
            self._add_relation(relation)
        self._batch.append(subject.encode() + b"\0" + _pack((int(part), relation, text, detail)))
        if len(self._batch) == _BATCH:
            self._sorter.add(self._batch)
            self._batch = []

    def _add_relation(self, relation: str) -> None:
        _check_id(relation)
        if relation.startswith(REVERSE):
            raise PageError(f"a relation cannot start with {REVERSE!r}. Rename {relation[:80]!r}.")
        if len(self.relations) == MAX_RELATIONS:
            raise PageError(
                f"the graph has more than {MAX_RELATIONS:,} relations. Put the relation in the "
                "second column, or add the header: subject, relation, object."
            )
        self.relations.add(relation)
        self._put(relation, Part.NOTHING, "", "")


def _check_id(identifier: str) -> None:
    if not 0 < len(identifier) <= MAX_ID_CHARACTERS or "\0" in identifier:
        raise PageError(f"an id must be text of 1 to {MAX_ID_CHARACTERS:,} characters. Mend it.")
    if kind_of(identifier) != "entity" or identifier in (NEW, REFLEXIVE):
        raise PageError(f"ids like {identifier[:80]!r} have a meaning in a corpus. Rename it.")
