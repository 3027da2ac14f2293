"""What RDF, OWL and SKOS mean: restrictions are edges, labels may be nodes, and much is no fact."""

import sqlite3
from collections import Counter
from collections.abc import Iterator

from linked_wikitext.triples.naming import last_part
from linked_wikitext.triples.triple import ObjectForm, Triple, Triples

BLANK = "_:"
RDF, RDFS = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2000/01/rdf-schema#"
OWL, SKOS = "http://www.w3.org/2002/07/owl#", "http://www.w3.org/2004/02/skos/core#"
_XL, _OBO = "http://www.w3.org/2008/05/skos-xl#", "http://purl.obolibrary.org/obo/"
_OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
_DUBLIN_CORE = ("http://purl.org/dc/", "http://purl.org/pav/")
TYPE, SUBCLASS = f"{RDF}type", f"{RDFS}subClassOf"
FUNCTIONAL = f"{OWL}FunctionalProperty"
IS_A = "is a"
"""The name of the subclass relation in every syntax, so that each gives the same facts."""

_WORDINGS: dict[str, ObjectForm] = {
    f"{_OBO_IN_OWL}hasExactSynonym": "alias",
    f"{_OBO}IAO_0000118": "alias",
    f"{_OBO}IAO_0000115": "description",
}
_LABEL_NODES = {
    f"{_XL}{name}": f"{SKOS}{name}" for name in ("prefLabel", "altLabel", "hiddenLabel")
}
_NAMING = (f"{RDFS}label", f"{SKOS}prefLabel", "http://schema.org/name", "https://schema.org/name")
_TERM_TYPES = (f"{OWL}Class", f"{RDFS}Class", f"{SKOS}Concept")
_VOCABULARIES = (RDF, RDFS, OWL, SKOS, _XL, _OBO_IN_OWL)
_OF_OBO = (f"{_OBO}IAO_", f"{_OBO}OMO_", f"{_OBO}skos_")
_BOOKKEEPING = (*_VOCABULARIES, *_OF_OBO, "http://www.w3.org/2003/11/swrl#")
_MEANINGFUL = frozenset(
    {TYPE, SUBCLASS, f"{RDFS}label", f"{RDFS}comment"}
    | {f"{SKOS}{name}" for name in ("prefLabel", "altLabel", "hiddenLabel", "definition")}
    | {f"{SKOS}{name}" for name in ("broader", "narrower", "related")}
)
_OF_RESTRICTIONS = (f"{OWL}onProperty", f"{OWL}someValuesFrom", f"{OWL}hasValue")
_NOT_HIDING = ("Class", "Concept", "NamedIndividual", "Thing", "Resource")


def meant_triples(triples: Triples, database: sqlite3.Connection, skipped: Counter[str]) -> Triples:
    """What needs another triple to be understood waits on disk until the file has ended."""
    database.executescript(
        "DROP TABLE IF EXISTS held; DROP TABLE IF EXISTS terms; DROP TABLE IF EXISTS blanks;"
        "CREATE TABLE held (place, subject, relation, object, form, datatype);"
        "CREATE TABLE terms (id PRIMARY KEY) WITHOUT ROWID;"
    )
    for place, triple in triples:
        subject, relation, tail, form, _ = triple
        is_blank = subject.startswith(BLANK) or (form == "node" and tail.startswith(BLANK))
        if relation == TYPE and tail in _TERM_TYPES:
            database.execute("INSERT OR IGNORE INTO terms VALUES (?)", (subject,))
        if is_blank or relation.startswith((_XL, *_DUBLIN_CORE)):
            database.execute("INSERT INTO held VALUES (?, ?, ?, ?, ?, ?)", (place, *triple))
        else:
            yield from ((place, each) for each in _plain(triple, skipped))
    database.execute("CREATE INDEX by_subject ON held (subject, relation)")
    yield from _restrictions(database)
    yield from _label_nodes(database)
    yield from _held(database, skipped)


def _plain(triple: Triple, skipped: Counter[str]) -> Iterator[Triple]:
    subject, relation, tail, form, _ = triple
    is_retired = relation == f"{OWL}deprecated" and tail in ("true", "1")
    is_technical = form == "node" and tail.startswith(_VOCABULARIES)
    if is_retired or (relation == TYPE and is_technical and last_part(tail) not in _NOT_HIDING):
        yield Triple(subject, "", tail if tail == FUNCTIONAL else "", "hidden")
    elif relation in _WORDINGS and form == "text":
        yield triple._replace(form=_WORDINGS[relation])
    elif is_technical or (relation.startswith(_BOOKKEEPING) and relation not in _MEANINGFUL):
        skipped["bookkeeping"] += 1
    else:
        yield triple


def _restrictions(database: sqlite3.Connection) -> Triples:
    """A subclass of `part of some X` has the edge `part of` to X."""
    query = """
        SELECT own.place, own.subject, property.object, filler.object, filler.form, filler.datatype
        FROM held own
        JOIN held property ON property.subject = own.object AND property.relation = ?
        JOIN held filler ON filler.subject = own.object AND filler.relation IN (?, ?)
        WHERE own.relation IN (?, ?)
    """
    for place, *parts in database.execute(query, (*_OF_RESTRICTIONS, SUBCLASS, TYPE)):
        if not any(each.startswith((BLANK, OWL)) for each in parts[:3]):
            yield place, Triple(*parts)


def _label_nodes(database: sqlite3.Connection) -> Triples:
    query = """
        SELECT own.place, own.subject, own.relation, own.object, words.object, words.datatype
        FROM held own JOIN held words ON words.subject = own.object AND words.relation = ?
    """
    for place, subject, relation, node, text, datatype in database.execute(
        query, (f"{_XL}literalForm",)
    ):
        if relation in _LABEL_NODES and not subject.startswith(BLANK):
            yield place, Triple(subject, _LABEL_NODES[relation], text, "text", datatype)
            if not node.startswith(BLANK):
                yield place, Triple(node, "", "", "hidden")


def _held(database: sqlite3.Connection, skipped: Counter[str]) -> Triples:
    """A blank node with a name is known by it. Who made a term, and when, is bookkeeping."""
    database.execute(
        f"""CREATE TABLE blanks AS SELECT subject AS id, MIN(object) AS name FROM held
        WHERE relation IN ({", ".join("?" * len(_NAMING))}) AND form = 'text' AND object != ''
        AND subject NOT IN (SELECT subject FROM held WHERE relation = ?) GROUP BY subject""",
        (*_NAMING, f"{OWL}annotatedSource"),
    )
    database.execute("CREATE INDEX by_id ON blanks (id)")
    query = """
        SELECT place, COALESCE(head.name, subject), relation, COALESCE(tail.name, object), form,
            datatype, subject IN terms
        FROM held LEFT JOIN blanks head ON head.id = subject
        LEFT JOIN blanks tail ON tail.id = object AND form = 'node'
    """
    for place, *parts, is_term in database.execute(query):
        triple = Triple(*parts)
        is_blank = triple.form == "node" and triple.object.startswith(BLANK)
        if triple.relation.startswith(_XL):
            continue
        if is_term and triple.relation.startswith(_DUBLIN_CORE):
            skipped["bookkeeping"] += 1
        elif is_blank or triple.subject.startswith(BLANK):
            is_logic = triple.relation.startswith(_BOOKKEEPING)
            skipped["bookkeeping" if is_logic else "blank_nodes"] += 1
        else:
            yield from ((place, each) for each in _plain(triple, skipped))
