"""Tables with an edge on each row, and lists of names."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from linked_wikitext.triples.options import folded
from linked_wikitext.triples.sorting import MAX_NAME_CHARACTERS
from linked_wikitext.triples.triple import Triple, Triples
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.tables import Row

# The surest heading of each comes first.
_SUBJECTS = (
    "subject",
    "subj",
    "head",
    "node1",
    "s",
    "h",
    "start",
    "source",
    "src",
    "from",
    "entity",
)
_OBJECTS = ("object", "obj", "tail", "node2", "o", "t", "end", "target", "dst", "to", "value")
_RELATIONS = (
    *("relation", "predicate", "relationship", "pred", "property", "rel", "p", "r", "edge"),
    *("interaction", "attribute", "label", "type"),
)
_ONLY_OF_EDGES = {("source", "target"), ("src", "dst"), ("head", "tail"), ("subject", "object")}
_NEO4J_END = re.compile(r"\w*:(START|END)_ID(?:\((.+)\))?", re.IGNORECASE)
_SUFFIX = re.compile(r" (?:id|name|type)$")


class EdgeColumns(NamedTuple):
    subject: int
    relation: int | None
    """The column is None where the file's name is the relation."""
    object: int
    spaces: tuple[str, str] | None = None
    """In Neo4j's files, what makes each end's id unique."""


def edge_columns(header: list[str], is_alone: bool) -> EdgeColumns | None:
    ends = {
        m[1].upper(): (n, m[2]) for n, each in enumerate(header) if (m := _NEO4J_END.match(each))
    }
    if len(ends) == 2:
        (start, start_space), (end, end_space) = ends["START"], ends["END"]
        kind = next((n for n, each in enumerate(header) if each.upper().endswith(":TYPE")), None)
        return EdgeColumns(start, kind, end, (id_space(start_space), id_space(end_space)))
    exact = list(map(folded, header))
    # `subject_id` is the subject, unless there is a `subject` too. `source_type` is not the source.
    loose = [each if each.endswith(" type") else _SUFFIX.sub("", each) for each in exact]
    bare = [_SUFFIX.sub("", each) for each in exact]

    def column(names: tuple[str, ...], *spellings: list[str]) -> int | None:
        found = (each.index(name) for name in names for each in spellings if name in each)
        return next(found, None)

    subject, tail = column(_SUBJECTS, exact, loose), column(_OBJECTS, exact, loose)
    relation = column(_RELATIONS, exact, bare)
    if subject is None or tail is None:
        return None
    is_plain = (loose[subject], loose[tail]) in _ONLY_OF_EDGES
    # A table of trips has a `name`, a `from`, a `to` and a `type`.
    is_of_things = not is_plain and ("name" in exact or "title" in exact)
    if is_of_things or (relation is None and not is_plain and (is_alone or len(header) > 3)):
        return None
    return EdgeColumns(subject, relation, tail)


def id_space(name: str | None) -> str:
    return f"{name}/" if name else ""


def row_triples(
    rows: Iterator[Row], path: Path, columns: EdgeColumns | None = None, width: int = 3
) -> Triples:
    head, kind, tail, spaces = columns or EdgeColumns(0, 1, 2)
    for number, cells in rows:
        if len(cells) > width or (len(cells) < width and columns is None):
            raise LinkedWikitextError(
                f"{path}, line {number} has {len(cells)} cell{'' if len(cells) == 1 else 's'}. "
                "Give a subject, a relation and an object, and put a cell that holds the separator "
                "in quotes. For a table with a row for each thing, give --name-column."
            )
        cells += [""] * (width - len(cells))
        relation = path.name.partition(".")[0] if kind is None else cells[kind]
        if not (cells[head] and relation and cells[tail]):
            raise LinkedWikitextError(
                f"{path}, line {number} has an empty cell. Fill it in, or remove the line."
            )
        if spaces:
            triple = Triple(spaces[0] + cells[head], relation, spaces[1] + cells[tail], "node")
        else:
            triple = _triple(cells[head], relation, cells[tail])
        yield f"line {number}", triple


def name_triples(rows: Iterator[Row]) -> Triples:
    """An id, its name and its aliases on each row. A text too long for a name describes it."""
    for number, (identifier, *names) in rows:
        for rank, name in enumerate(filter(None, names)):
            is_prose = len(name) > MAX_NAME_CHARACTERS or (len(name) > 60 and name.endswith("."))
            yield (
                f"line {number}",
                Triple(
                    identifier, "", name, "description" if is_prose else "alias" if rank else "name"
                ),
            )


def _triple(subject: str, relation: str, tail: str) -> Triple:
    """An object in quotes is a value. What follows them may be its unit, its type or `@en`."""
    if tail[0] == '"' and (closing := tail.rfind('"')):
        return Triple(
            subject, relation, tail[1:closing], "text", tail[closing + 1 :].strip(" ^()<>")
        )
    return Triple(subject, relation, tail, "cell")
