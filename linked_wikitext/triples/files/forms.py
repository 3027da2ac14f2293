"""Which reader a graph's file needs, by its first bytes and then by its name."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import DAMAGED_STREAM, decompressed, encoding_of, open_raw

Syntax = Literal["table", "parquet", "obo", "obo json", "jsonld", "rdf", "ttl", "nt", "nq", "trig"]

_HEAD_BYTES = 8192
_ENDING = re.compile(r"\.(\w+)(?:\.(?:gz|bz2|xz|zst))?$")
_BY_ENDING: dict[str, Syntax] = {
    **dict.fromkeys(("tsv", "csv", "tab", "txt"), "table"),
    **dict.fromkeys(("rdf", "rdfs", "owl", "xml", "owx", "ofn", "omn"), "rdf"),
    **dict.fromkeys(("ttl", "n3"), "ttl"),
    "nt": "nt",
    "nq": "nq",
    "trig": "trig",
    "obo": "obo",
    "jsonld": "jsonld",
    "parquet": "parquet",
}
_JSON = re.compile(r'[\s\[]*\{\s*"')
_XML = re.compile(r"<(?:[?!]|[\w:.-]+\s)")
_CONVERT = "Save it as RDF/XML or Turtle, in Protégé or with: robot convert -i FILE -o graph.ttl"
_XML_PROLOGUE = r"\A(?:<\?.*?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>|\s)*+"
_UNREAD = {
    "OWL/XML": rf"{_XML_PROLOGUE}<(?:owl:)?Ontology\b",
    "OWL's functional syntax": r"(?m)^(?:Prefix|Ontology)\s*\(",
    "OWL's Manchester syntax": r"(?m)^(?:Prefix|Ontology): ",
}


def syntax_of(path: Path) -> Syntax | None:
    """Return the file's syntax, or None for what can only be a dump of Wikidata."""
    ending = found[1].lower() if (found := _ENDING.search(path.name.lower())) else ""
    by_name = _BY_ENDING.get(ending)
    if ending in ("xlsx", "xls", "ods"):
        raise LinkedWikitextError(f"{path} is a workbook. Save its sheet as CSV, in UTF-8.")
    if not path.is_file():
        return by_name
    head = _head(path)
    if _JSON.match(head) and by_name != "jsonld":
        if re.search(r'"graphs"\s*:', head):
            return "obo json"
        return "jsonld" if re.search(r'"@(?:context|graph|id)"\s*:', head) else None
    if by_name != "rdf":
        return by_name
    for name, signature in _UNREAD.items():
        if re.search(signature, head, re.DOTALL):
            raise LinkedWikitextError(f"{path} is in {name}, which is not read. {_CONVERT}")
    if head.startswith("format-version:"):
        return "obo"
    return "rdf" if _XML.match(head) else "ttl"


def _head(path: Path) -> str:
    with open_raw(path) as raw, suppress(*DAMAGED_STREAM):  # Its reader reports the damage.
        head = decompressed(raw).read(_HEAD_BYTES)
        return head.decode(encoding_of(head), "replace").lstrip()
    return ""
