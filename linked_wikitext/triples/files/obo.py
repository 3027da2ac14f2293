"""Ontologies in the OBO format and in OBO JSON."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct, field

from linked_wikitext.triples.triple import Triple, Triples
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.stored import UNREADABLE

_SUBCLASS, _INSTANCE = "is_a", "instance_of"
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
_ESCAPE = re.compile(r"\\(.)")
_BETWEEN_RELATIONS = ("inverseOf", "subPropertyOf")


def obo_triples(path: Path, skipped: Counter[str]) -> Triples:
    require_extra("rdf", "obonet")
    from obonet.read import parse_tag_line

    stanza = subject = ""
    for number, line in read_lines(path):
        line, place = line.strip(), f"line {number}"
        if line.startswith("["):
            stanza, subject = line.partition("]")[0][1:], ""
        elif stanza and not line.startswith("!"):
            try:
                parsed = parse_tag_line(line)
                # A quoted text may hold what looks like the start of a comment.
                is_quoted = parsed.tag == "def" or parsed.tag.endswith("synonym")
                value = line.partition(":")[2].strip() if is_quoted else parsed.value or ""
                subject = value if parsed.tag == "id" else subject
                if not subject:
                    raise ValueError("the stanza has no id yet")
                found = list(_clause(stanza, subject, parsed.tag, value))
            except ValueError as error:
                raise LinkedWikitextError(
                    f"{path}, {place} is not valid OBO. Start each stanza with its id, and write "
                    'each line as "tag: value".'
                ) from error
            if not found and parsed.tag != "id":
                skipped["bookkeeping"] += 1
            yield from ((place, each) for each in found)


def _clause(stanza: str, subject: str, tag: str, value: str) -> Iterator[Triple]:
    if (tag, stanza) == ("id", "Typedef") or (tag, value) == ("is_obsolete", "true"):
        yield Triple(subject, "", "", "hidden")
    elif tag == "name":
        yield Triple(subject, tag, _name(_unescaped(value), stanza == "Typedef"), "name")
    elif tag in ("def", "synonym", "exact_synonym"):
        if not (quoted := _QUOTED.match(value)):
            raise ValueError("the text has no quotes")
        if tag != "synonym" or quoted[2] == "EXACT":
            yield Triple(
                subject, tag, _unescaped(quoted[1]), "description" if tag == "def" else "alias"
            )
    elif tag == "comment":
        yield Triple(subject, tag, _unescaped(value), "text")
    elif stanza != "Typedef" and tag in (_SUBCLASS, _INSTANCE):
        yield Triple(subject, tag, value, "node")
    elif stanza != "Typedef" and tag == "relationship":
        relation, tail, *_ = value.split()
        yield Triple(subject, relation, tail, "node")


def _name(text: str, is_of_relation: bool) -> str:
    """One ontology calls a relation `part_of` in one syntax and `part of` in another."""
    return text.replace("_", " ") if is_of_relation else text


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: " " if match[1] in "ntW" else match[1], text)


class _Text(Struct):
    val: str = ""
    pred: str = ""


class _Meta(Struct):
    definition: _Text | None = None
    comments: list[str] = []
    synonyms: list[_Text] = []
    deprecated: bool = False
    properties: list[_Text] = field(default_factory=list, name="basicPropertyValues")


class _Node(Struct):
    id: str
    lbl: str | None = None
    type: str | None = None
    meta: _Meta = field(default_factory=_Meta)


class _Edge(Struct):
    sub: str
    pred: str
    obj: str


class _OboGraph(Struct):
    nodes: list[_Node] = []
    edges: list[_Edge] = []


class _OboGraphs(Struct):
    graphs: list[_OboGraph]


def obo_json_triples(path: Path) -> Triples:
    content = "\n".join(line for _, line in read_lines(path))
    try:
        graphs = msgspec.json.decode(content, type=_OboGraphs).graphs
    except UNREADABLE as error:
        raise LinkedWikitextError(
            f"{path} is not valid OBO JSON: {error}. Mend it, or get it again."
        ) from error
    for graph in graphs:
        for number, node in enumerate(graph.nodes, 1):
            yield from ((f"node {number}", each) for each in _about(node))
        for number, edge in enumerate(graph.edges, 1):
            if edge.pred not in _BETWEEN_RELATIONS:
                yield f"edge {number}", Triple(edge.sub, edge.pred, edge.obj, "node")


def _about(node: _Node) -> Iterator[Triple]:
    # A type of synonym has a scope, and may have no type.
    is_bookkeeping = any(each.pred.endswith("#hasScope") for each in node.meta.properties)
    if node.type == "PROPERTY" or node.meta.deprecated or is_bookkeeping:
        yield Triple(node.id, "", "", "hidden")
    if node.lbl:
        yield Triple(node.id, "lbl", _name(node.lbl, node.type == "PROPERTY"), "name")
    if node.meta.definition:
        yield Triple(node.id, "definition", node.meta.definition.val, "description")
    for comment in node.meta.comments:
        yield Triple(node.id, "comment", comment, "text")
    for synonym in node.meta.synonyms:
        if synonym.pred == "hasExactSynonym":
            yield Triple(node.id, synonym.pred, synonym.val, "alias")
