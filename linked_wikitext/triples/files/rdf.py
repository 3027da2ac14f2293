"""Triples in Turtle, RDF/XML, JSON-LD and the other syntaxes that pyoxigraph streams."""

import io
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from linked_wikitext.triples.files.ontology import BLANK
from linked_wikitext.triples.triple import Triple, Triples
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.files import DAMAGED_STREAM, decompressed, encoding_of, open_raw
from linked_wikitext.util.stored import UNREADABLE

_TRUTHY = "http://www.wikidata.org/prop/direct/"
_SCHEMA_ORG = {"@vocab": "http://schema.org/", "id": "@id", "type": "@type"}


def rdf_triples(path: Path, syntax: str) -> Triples:
    """The parser tells the line only of a triple that it cannot read."""
    require_extra("rdf", "pyoxigraph")
    from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

    def node(term: object) -> str | None:
        if isinstance(term, BlankNode):
            return f"{BLANK}{term.value}"
        return term.value if isinstance(term, NamedNode) else None

    with open_raw(path) as raw:
        try:
            stream = decompressed(raw)
            if encoding_of(head := stream.peek(4)) != "utf-8-sig":
                raise LinkedWikitextError(f"{path} is UTF-16 or UTF-32. Save it as UTF-8.")
            if head.startswith(BOM_UTF8):
                stream.read(len(BOM_UTF8))
            quads = parse(
                _offline(stream, path) if syntax == "jsonld" else stream,
                RdfFormat.from_extension(syntax),
                # An id names no folder, so that a store is the same wherever it was built.
                base_iri=f"file:///{quote(path.name, errors='replace')}",
                # Real dumps hold IRIs that are not quite legal, and they are ids like any other.
                lenient=True,
            )
            for number, quad in enumerate(quads, 1):
                subject, relation, tail = node(quad.subject), quad.predicate.value, quad.object
                if relation.startswith(_TRUTHY):
                    raise LinkedWikitextError(
                        f"{path} is an RDF dump of Wikidata, which lacks its articles, units and "
                        "precisions. Use the JSON dump, latest-all.json.gz."
                    )
                if subject and isinstance(tail, Literal):
                    datatype = f"@{tail.language}" if tail.language else tail.datatype.value
                    yield (
                        f"triple {number}",
                        Triple(subject, relation, tail.value, "text", datatype),
                    )
                elif subject and (other := node(tail)):
                    yield f"triple {number}", Triple(subject, relation, other, "node")
        except SyntaxError as error:
            place = f"{path}, line {error.lineno}" if error.lineno else str(path)
            raise LinkedWikitextError(
                f"{place} is not valid RDF: {error.msg.partition(': ')[2] or error.msg}. "
                f"Mend the line, or rename the file if it is not .{syntax}."
            ) from error
        except DAMAGED_STREAM as error:
            raise LinkedWikitextError(
                f"{path} is cut short or damaged ({error}). Get it again."
            ) from error


def _offline(stream: io.BufferedReader, path: Path) -> bytes:
    """JSON-LD with no context that would have to be fetched. That of schema.org is known."""

    def context(given: Any) -> Any:
        if isinstance(given, list):
            return list(map(context, given))
        if not isinstance(given, str):
            return given
        if given.partition("://")[2].partition("/")[0].removeprefix("www.") == "schema.org":
            return _SCHEMA_ORG
        raise LinkedWikitextError(
            f"{path} has its context at {given[:200]}, and nothing is fetched. "
            'Put that context in the file, as the value of "@context".'
        )

    def walked(value: Any) -> Any:
        if isinstance(value, dict):
            return {k: context(v) if k == "@context" else walked(v) for k, v in value.items()}
        return list(map(walked, value)) if isinstance(value, list) else value

    content = stream.read()
    try:
        return msgspec.json.encode(walked(msgspec.json.decode(content)))
    except UNREADABLE:
        return content  # The parser names the line.
