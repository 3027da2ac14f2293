"""From what a user types to the id of an entity or a relation that the corpus uses."""

import logging
import re
from collections.abc import Sequence
from difflib import get_close_matches

from linked_wikitext.core.facts import NEW, REFLEXIVE, REVERSE, parse_literal
from linked_wikitext.core.graph import schema_of
from linked_wikitext.core.knowledge import KnowledgeBase, name_key
from linked_wikitext.core.schema import is_wikidata_item
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.dataset.tables import EntityRow, RelationRow, Tables
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.printable import printable

_Row = EntityRow | RelationRow
_SHOWN = 8
_PROPERTY = re.compile(r"P[0-9]+(:P[0-9]+)?", re.IGNORECASE)

_log = logging.getLogger(__name__)


class Naming:
    def __init__(self, dataset: Dataset, kb: KnowledgeBase | None) -> None:
        self._dataset, self._kb, self._tables = dataset, kb, Tables(dataset, kb)
        self._has_own_ids = kb is not None and schema_of(kb).relations is not None

    def entity(self, typed: str) -> str:
        """An id comes first, then an article's title, and then a name that only one entity has."""
        if parse_literal(typed):
            return typed
        if not self._has_own_ids and is_wikidata_item(typed.upper()):
            return typed.upper()
        key, named, similar = name_key(typed), [], list[EntityRow]()
        for row in self._tables.entities():
            if row.id == typed:
                return typed
            keys = [name_key(name) for name in (row.label, *row.aliases, row.article or "")]
            if key and key in keys:
                named.append(row)
            elif key and len(similar) < _SHOWN and key in keys[0]:
                similar.append(row)
        if not named:
            raise self._unknown(f"mentions nothing named {typed!r}", similar)
        titled = [row for row in named if name_key(row.article or "") == key]
        return _one_of(typed, titled or named, named)

    def relation(self, typed: str) -> str:
        """An id comes first, then a label, and then an alias."""
        if typed.startswith(REVERSE):
            raise LinkedWikitextError(
                "A fact is listed in the graph's own direction, whichever end comes first. "
                f"Give --relation {printable(typed.removeprefix(REVERSE))}."
            )
        if not self._has_own_ids and _PROPERTY.fullmatch(typed):
            return typed.upper()
        key, named = name_key(typed), list[RelationRow]()
        stated_by_key: dict[str, RelationRow] = {}
        for row in self._tables.relations():
            if row.id in (NEW, REFLEXIVE) or row.id.startswith(REVERSE):
                continue
            if row.id == typed:
                return typed
            keys = [name_key(name) for name in (row.label, *row.aliases)]
            if key and key in keys:
                named.append(row)
            for each in keys if row.fact_count else ():
                stated_by_key.setdefault(each, row)
        if not named:
            near = [each for each in stated_by_key if key and key in each]
            near = near or get_close_matches(key, stated_by_key, _SHOWN)
            similar = list(dict.fromkeys(stated_by_key[each] for each in near))
            raise self._unknown(f"has no relation named {typed!r}", similar)
        labelled = [row for row in named if name_key(row.label) == key]
        return _one_of(typed, labelled or [row for row in named if row.fact_count] or named, named)

    def _unknown(self, lack: str, similar: Sequence[_Row]) -> LinkedWikitextError:
        if self._kb is None:
            advice = "It has no graph to take names from. Give an id, or name one with --kb."
        elif similar:
            advice = f"Did you mean one of these?{_listed(similar)}"
        else:
            advice = "Check the spelling, give an id, or look for the words with --text."
        return LinkedWikitextError(f"{self._dataset.path} {lack}. {advice}")


def _one_of(typed: str, likeliest: Sequence[_Row], named: Sequence[_Row]) -> str:
    chosen, *rivals = likeliest
    if rivals:
        raise LinkedWikitextError(f"{typed!r} is ambiguous. Give one of these ids:{_listed(named)}")
    if others := [row for row in named if row is not chosen]:
        _log.info("%r is taken as %s. It also names:%s", typed, _line(chosen), _listed(others))
    return chosen.id


def _listed(rows: Sequence[_Row]) -> str:
    more = [f"and {len(rows) - _SHOWN:,} more"] if len(rows) > _SHOWN else []
    return "".join(f"\n  {line}" for line in (*map(_line, rows[:_SHOWN]), *more))


def _line(row: _Row) -> str:
    if isinstance(row, EntityRow):
        name, about = row.article or row.label, row.description or ", ".join(row.type_labels[:2])
        count = f"mentions: {row.mention_count:,}"
    else:
        name, about, count = row.label, row.description or "", f"facts: {row.fact_count:,}"
    return printable(f"{row.id} {name} ({'; '.join(filter(None, (about, count)))})")
