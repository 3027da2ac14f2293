"""The names that an id spells, for what the graph gives no label."""

import re
from urllib.parse import unquote

from linked_wikitext.core.facts import is_string_value

_IRI = re.compile(r"<?[A-Za-z][\w+.-]*://[^/#]*")
_PREFIX = re.compile(r"^(?:[a-z][\w-]*)?:(?=[^\s_])")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_QUALIFIER = re.compile(r" \([^()]*\)$")
_PAGE_FOLDERS = re.compile(r"/(?:resource|wiki)/(.+)")


def last_part(identifier: str) -> str:
    """`Big Hero 6 (film)` for `dbr:Big_Hero_6_(film)`, and for its whole IRI."""
    if host := _IRI.match(identifier):
        path = identifier[host.end() :].removesuffix(">").rstrip("/#")
        page = None if "#" in path else _PAGE_FOLDERS.search(path)  # A title may hold a slash.
        part = unquote(page[1] if page else re.split("[/#]", path)[-1]) or identifier
    else:
        part = _PREFIX.sub("", identifier)
    return " ".join(part.replace("_", " ").split())


def entity_names(identifier: str) -> tuple[str, ...]:
    if is_string_value(identifier):
        return (identifier[1:-1],)
    name = _QUALIFIER.sub("", last_part(identifier))
    return tuple(filter(None, dict.fromkeys([name, name if " " in name else _HUMP.sub(" ", name)])))


def relation_name(identifier: str) -> str:
    """`birth place` for `birthPlace`, and `ISBN number` for `ISBN_number`."""
    parts = _HUMP.sub(" ", last_part(identifier)).split()
    is_shouted = identifier.isupper() and len(parts) > 1
    return " ".join(each if each.isupper() and not is_shouted else each.lower() for each in parts)
