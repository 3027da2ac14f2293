"""The first half of a build: what each triple is taken for, sorted by its subject on disk."""

from collections import Counter
from collections.abc import Container, Iterator
from enum import IntEnum
from functools import cache
from itertools import groupby
from pathlib import Path

from msgspec import msgpack

from linked_wikitext.core.facts import NEW, REFLEXIVE, REVERSE, Date, Quantity, kind_of
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.triples.columns import Survey
from linked_wikitext.triples.options import folded
from linked_wikitext.triples.roles import Roles
from linked_wikitext.triples.triple import MAX_ID_CHARACTERS, Triple
from linked_wikitext.triples.values import (
    XSD,
    AmbiguousDateError,
    NoSuchDayError,
    is_typed,
    value_of,
)
from linked_wikitext.util.errors import PageError
from linked_wikitext.util.words import words

MAX_STRING_CHARACTERS, MAX_NAME_CHARACTERS = 200, 250
_BATCH, _RECENT_TAILS = 4096, 1 << 16


class Part(IntEnum):
    """What a row adds to its subject. A tail has a row that only says it exists."""

    NOTHING = 0
    HIDDEN = 1
    NAME = 2
    ALIAS = 3
    DESCRIPTION = 4
    EDGE = 5
    DATE = 6
    QUANTITY = 7
    WHOLE_NUMBER = 8
    """An amount, a year or a node, as the graph's other subjects will show."""


Row = tuple[int, str, str, str]
"""A `Part`, a relation, a tail or a text, and a name's rank, a precision or a unit."""

_pack, _unpack = msgpack.Encoder().encode, msgpack.Decoder(Row).decode
_PART_OF_WORDING = {"name": Part.NAME, "alias": Part.ALIAS, "description": Part.DESCRIPTION}
_RANKS = {"pref label": "0", "name": "2", "comment": "2"}
"""`prefLabel` outranks `label`, which outranks `name`. A definition outranks a comment."""
_GAPS = words("n/a na #n/a null nan none unknown tbd tba ? - – — \\n")


class SortedTriples:
    def __init__(
        self,
        scratch: Path,
        roles: Roles,
        survey: Survey,
        relations: Container[str],
        skipped: Counter[str],
    ) -> None:
        """`relations` has every relation of the files."""
        self._sorter, self._batch = Sorter(scratch / "triples", BytesCodec()), list[bytes]()
        self._wording, self._skipped = cache(roles.wording), skipped
        self.reading, self._all_relations = cache(survey.reading), relations
        self._recent_tails: set[str] = set()
        self.relations: set[str] = set()
        """These are the relations of edges and of values."""
        self.wordings: set[str] = set()
        self.has_numbered_subjects = False

    def add(self, triple: Triple) -> None:
        subject, relation, text, form, datatype = triple
        _check_id(subject)
        if datatype[:1] == "@" and datatype.lower().partition("-")[0] not in ("@en", "@mul"):
            self._skipped["other_languages"] += 1
            return
        if form not in ("node", "cell"):
            text = " ".join(text.replace("\0", " ").split())
        self.has_numbered_subjects |= subject.isdigit()
        if form == "hidden":
            self._put(subject, Part.HIDDEN, "", "")
        elif wording := self._wording_of(triple):
            self._add_wording(subject, relation, text, wording)
        elif form == "node":
            self._add_edge(subject, relation, text)
        else:
            self._add_fact(triple._replace(object=text))

    def by_subject(self) -> Iterator[tuple[str, list[Row]]]:
        """Each subject's distinct rows, in an order that does not depend on the files'."""
        self._sorter.add(self._batch)
        self._batch = []
        parts = (entry.partition(b"\0") for entry in sorted_entries(self._sorter))
        for subject, group in groupby(parts, lambda each: each[0]):
            yield subject.decode(), sorted(map(_unpack, {row for _, _, row in group}))

    def _wording_of(self, triple: Triple) -> str | None:
        if triple.form in _PART_OF_WORDING:
            return triple.form
        wording = None if triple.form == "node" else self._wording(triple.relation)
        if wording == "name" and (
            triple.form == "field" or self.reading(triple.relation).gives_no_names
        ):
            return None
        return wording

    def _add_wording(self, subject: str, relation: str, text: str, wording: str) -> None:
        self.wordings.add(relation)
        if text and (wording == "description" or len(text) <= MAX_NAME_CHARACTERS):
            rank = _rank(relation)
            self._put(subject, _PART_OF_WORDING[wording], "", text[:MAX_NAME_CHARACTERS], rank)
        else:
            self._skipped["long_texts"] += 1

    def _add_fact(self, triple: Triple) -> None:
        subject, relation, text, form, datatype = triple
        reading = self.reading(relation)
        if reading.is_of_values and text.lower() in _GAPS:
            self._skipped["gaps"] += 1
            return
        try:
            value = value_of(text, datatype, relation, reading.notation)
        except AmbiguousDateError:
            self._skipped["ambiguous_dates"] += 1
            return
        except NoSuchDayError as error:
            if form != "text":
                raise PageError(f"no calendar has the day {text!r}. Mend it.") from error
            self._skipped["impossible_dates"] += 1  # Large dumps have some, which nobody can mend.
            return
        is_bare = isinstance(value, Quantity) and text.isdecimal() and value.unit is None
        is_string = is_bare and datatype == f"{XSD}string" and not reading.is_of_years
        if is_string or (reading.is_of_codes and not is_typed(datatype) and not text.isalpha()):
            self._add_string(subject, relation, text)
        elif isinstance(value, Date):
            self._put(subject, Part.DATE, relation, value.time, str(value.precision))
        elif is_bare and reading.is_of_things and form != "text":
            self._add_edge(subject, relation, text)
        elif is_bare:
            self._put(subject, Part.WHOLE_NUMBER, relation, text)
        elif value:
            self._put(subject, Part.QUANTITY, relation, value.amount, value.unit or "")
        elif form == "text" or text in self._all_relations:
            # An entity cannot have a relation's id, as `director` would under `occupation`.
            self._add_string(subject, relation, text)
        elif " " in text and len(text) > MAX_STRING_CHARACTERS:
            self._skipped["long_texts"] += 1
        else:
            self._add_edge(subject, relation, text)

    def _add_string(self, subject: str, relation: str, text: str) -> None:
        if 0 < len(text) <= MAX_STRING_CHARACTERS:
            self._add_edge(subject, relation, f'"{text}"')
        else:
            self._skipped["long_texts"] += 1

    def _add_edge(self, subject: str, relation: str, tail: str) -> None:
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
        self.relations.add(relation)
        self._put(relation, Part.NOTHING, "", "")


@cache
def _rank(relation: str) -> str:
    return _RANKS.get(folded(relation), "1")


def _check_id(identifier: str) -> None:
    if not 0 < len(identifier) <= MAX_ID_CHARACTERS or "\0" in identifier:
        raise PageError(f"an id must be text of 1 to {MAX_ID_CHARACTERS:,} characters. Mend it.")
    if kind_of(identifier) != "entity" or identifier in (NEW, REFLEXIVE):
        raise PageError(f"ids like {identifier[:80]!r} have a meaning in a corpus. Rename it.")
