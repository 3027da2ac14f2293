"""Triples in N-Triples, Turtle and the other forms that pyoxigraph streams."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from linked_wikitext.triples.triple import Triple
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.files import DAMAGED_STREAM, decompressed, encoding_of, open_raw

EXTENSIONS = {"nt": "nt", "nq": "nq", "ttl": "ttl", "trig": "trig", "rdf": "rdf", "owl": "rdf"}
"""To pyoxigraph's own."""


def rdf_triples(path: Path, extension: str, skipped: Counter[str]) -> Iterator[tuple[int, Triple]]:
    """Each with its number. The parser tells the line only of one that it cannot read."""
    require_extra("rdf", "pyoxigraph")
    from pyoxigraph import Literal, NamedNode, RdfFormat, parse

    with open_raw(path) as raw:
        try:
            stream = decompressed(raw)
            if encoding_of(head := stream.peek(4)) != "utf-8-sig":
                raise LinkedWikitextError(f"{path} is UTF-16 or UTF-32. Save it as UTF-8.")
            stream.read(len(BOM_UTF8) * head.startswith(BOM_UTF8))
            # Real dumps hold IRIs that are not quite legal, and they are ids like any other.
            quads = parse(stream, RdfFormat.from_extension(EXTENSIONS[extension]), lenient=True)
            for number, quad in enumerate(quads, 1):
                subject, relation, tail = quad.subject, quad.predicate.value, quad.object
                if not isinstance(subject, NamedNode) or not isinstance(tail, NamedNode | Literal):
                    skipped["blank_nodes"] += 1
                elif isinstance(tail, NamedNode):
                    yield number, Triple(subject.value, relation, tail.value, "node")
                else:
                    datatype = f"@{tail.language}" if tail.language else tail.datatype.value
                    yield number, Triple(subject.value, relation, tail.value, "text", datatype)
        except SyntaxError as error:
            place = f"{path}, line {error.lineno}" if error.lineno else str(path)
            raise LinkedWikitextError(
                f"{place} is not valid RDF: {error.msg.partition(': ')[2] or error.msg}. "
                f"Mend the line, or rename the file if it is not .{extension}."
            ) from error
        except DAMAGED_STREAM as error:
            raise LinkedWikitextError(
                f"{path} is cut short or damaged ({error}). Get it again."
            ) from error
