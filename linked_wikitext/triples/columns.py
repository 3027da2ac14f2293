"""How to read a relation's objects, decided from all of them and from its name."""

import re
from collections import Counter
from dataclasses import dataclass, field

from linked_wikitext.triples.naming import last_part
from linked_wikitext.triples.options import GraphOptions, folded
from linked_wikitext.triples.triple import Triple
from linked_wikitext.triples.values import Notation, is_typed, shapes_of
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.words import words

_OF_TIMES = words("""
    birth born closed completed date death died discontinued dissolved established formed founded
    foundation founding hired inception introduced launch launched opened premiered published
    release released since until year
""")
_OF_AMOUNTS = words("""
    age amount area budget capacity cost count depth distance elevation employees height length
    mass number pages points population price quantity revenue runtime salary score size speed
    stock total weight width
""")
_OF_CODES = words("barcode code doi ean gtin isbn issn phone postcode serial sku telephone upc zip")
_OF_LONG_AGO = words("birth born death died founded founding established")
_WORD_LIKE = re.compile(r"[A-Z][^\W\d]*[a-z][^\d]*")
_WORD = re.compile(r"[^\W_]{3,}")
_MOST = 4
"""A spelling that is this many times as common as its rival is the column's."""


@dataclass(frozen=True)
class Reading:
    notation: Notation
    is_of_years: bool = False
    is_of_codes: bool = False
    """`12E3` is then a string, and no amount."""
    is_of_things: bool = False
    """`1917` is then the name of a thing, among other names."""
    is_of_values: bool = False
    """`unknown` is then a gap, and no thing."""
    gives_no_names: bool = False
    """Whether a `label` is a fact, such as a record's."""


@dataclass
class _Column:
    shapes: Counter[str] = field(default_factory=Counter)
    examples: dict[str, tuple[str, str]] = field(default_factory=dict)
    """This keeps the first place and the first text of each shape."""
    shapes_in_files: list[Counter[str]] = field(default_factory=list)


class Survey:
    """A survey sees every triple once, and then says how each relation is to be read."""

    def __init__(self, options: GraphOptions) -> None:
        self._options = options
        self._columns: dict[str, _Column] = {}
        self._file, self._in_file = "", Counter[str]()

    def begin(self, file: str, has_semicolons: bool) -> None:
        """Spreadsheets that write a decimal comma part their cells with semicolons."""
        self._file, self._in_file = file, Counter(semicolons=int(has_semicolons))

    def see(self, place: str, triple: Triple) -> None:
        subject, relation, text, form, datatype = triple
        if form not in ("text", "cell", "field"):
            return
        if (column := self._columns.get(relation)) is None:
            column = self._columns[relation] = _Column()
        if not column.shapes_in_files or column.shapes_in_files[-1] is not self._in_file:
            column.shapes_in_files.append(self._in_file)
        shapes = shapes_of(text)
        if is_typed(datatype):
            shapes = tuple(each for each in shapes if each != "grouped")
        if form == "cell" and relation.lower() == "label" and _is_unlike(subject, text):
            shapes = (*shapes, "unlike", *(["id"] if "_" in text else []))
        column.shapes["all"] += 1
        for shape in shapes:
            column.shapes[shape] += 1
            self._in_file[shape] += 1
            if shape not in column.examples:
                column.examples[shape] = f"{self._file}, {place}", text

    def reading(self, relation: str) -> Reading:
        column, name = self._columns.get(relation, _Column()), set(folded(relation).split())
        shapes, is_of_amounts = column.shapes, bool(name & _OF_AMOUNTS)
        is_of_times = bool(name & _OF_TIMES) and not is_of_amounts
        years = shapes["small"] + shapes["old year"] + shapes["year"] if is_of_times else 0
        dates = shapes["date"] + shapes["numeric date"]
        notation = Notation(
            self._has_decimal_comma(column, relation),
            self._is_day_first(column, relation),
            counts_days=is_of_times or dates > shapes["all"] / 2,
        )
        if shapes["short year"] and name & _OF_LONG_AGO:
            raise _ambiguous(column, "short year", relation, "Write each year in four digits.")
        values = shapes["all"] - shapes["word"]
        return Reading(
            notation,
            is_of_years=bool(years or shapes["year"])
            and not is_of_amounts
            and (is_of_times or shapes["year"] == shapes["number"]),
            is_of_codes=bool(name & _OF_CODES),
            is_of_things=shapes["word"] > 2 * values and not (is_of_times or is_of_amounts),
            is_of_values=values > shapes["word"],
            gives_no_names=self._gives_no_names(column, relation),
        )

    def _has_decimal_comma(self, column: _Column, relation: str) -> bool:
        if self._options.decimal_mark:
            return self._options.decimal_mark == "comma"
        in_files = sum(column.shapes_in_files, Counter[str]())
        for shapes in (column.shapes, in_files):
            if (verdict := _outnumbers(shapes, "comma", "point")) is not None:
                return verdict
        is_doubtful = in_files["semicolons"] or (in_files["comma"] and in_files["point"])
        if column.shapes["grouped"] and is_doubtful:
            raise _ambiguous(column, "grouped", relation, "Give --decimal-mark point or comma.")
        return False

    def _is_day_first(self, column: _Column, relation: str) -> bool | None:
        """None leaves out the few such dates of a column of other things."""
        if self._options.date_order:
            return self._options.date_order == "dmy"
        for shapes in (column.shapes, sum(column.shapes_in_files, Counter[str]())):
            if bool(shapes["day first"]) != bool(shapes["month first"]):
                return bool(shapes["day first"])
            if shapes["day first"]:
                break
        if (
            column.shapes["either first"]
            and column.shapes["numeric date"] * 2 >= column.shapes["all"]
        ):
            raise _ambiguous(column, "either first", relation, "Give --date-order dmy or mdy.")
        return None

    def _gives_no_names(self, column: _Column, relation: str) -> bool:
        roles, shapes = self._options.roles, column.shapes
        if shapes["unlike"] * 2 <= shapes["all"] or roles.names_by(relation):
            return False
        if shapes["id"] * 2 > shapes["unlike"] or not roles.wording(relation):
            return True
        raise _ambiguous(
            column,
            "unlike",
            relation,
            'If it is a name, give --roles a file with: name = "label". If it is a fact, rename '
            "the relation.",
        )


def _outnumbers(shapes: Counter[str], one: str, other: str) -> bool | None:
    if shapes[one] > _MOST * shapes[other]:
        return True
    return False if shapes[other] > _MOST * shapes[one] else None


def _is_unlike(identifier: str, label: str) -> bool:
    """Whether an id is a name already, and the label has nothing of it."""
    name = last_part(identifier)
    if not _WORD_LIKE.fullmatch(name):
        return False
    starts = [{word[:3] for word in _WORD.findall(each.casefold())} for each in (name, label)]
    return starts[0].isdisjoint(starts[1])


def _ambiguous(column: _Column, shape: str, relation: str, remedy: str) -> LinkedWikitextError:
    place, text = column.examples[shape]
    return LinkedWikitextError(
        f"{place}: {text[:80]!r} can be read in two ways, and nothing else under "
        f"{relation[:80]!r} says which. {remedy}"
    )
