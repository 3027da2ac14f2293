"""The second half of a build: each subject's rows, as an entity."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from linked_wikitext.core.facts import Date, Entity, Quantity, is_string_value
from linked_wikitext.triples.files.ontology import IS_A, SUBCLASS
from linked_wikitext.triples.naming import entity_names, last_part, relation_name
from linked_wikitext.triples.roles import GENDERS, HUMANS
from linked_wikitext.triples.sorting import Part, Row, SortedTriples
from linked_wikitext.triples.values import year_of

_Item = TypeVar("_Item")

_LONGEST_NUMBERED_ID = 18
_LAST_YEAR = 2100
_MARKING = HUMANS | set(GENDERS)


class Assembler:
    def __init__(self, triples: SortedTriples, taken: Counter[str], skipped: Counter[str]) -> None:
        self._triples, self._taken, self._skipped = triples, taken, skipped
        self._of_nodes = _relations_to_numbered_nodes(triples)
        self.labels: dict[str, str] = {}
        """These are the relations' labels."""
        self.dated: set[str] = set()
        self.marked: dict[str, str] = {}
        """The entities whose label tells of a gender or of people."""

    def entities(self) -> Iterator[Entity]:
        for subject, rows in self._triples.by_subject():
            is_hidden = any(row[0] == Part.HIDDEN for row in rows)
            if is_hidden and subject not in self._triples.relations:
                self._skipped["hidden"] += 1
                continue
            labels, aliases = _texts(rows, Part.NAME), _texts(rows, Part.ALIAS)
            description = next(iter(_texts(rows, Part.DESCRIPTION)), None)
            facts = [row for row in rows if row[0] >= Part.EDGE]
            self._taken["labels"] += len(labels) + len(aliases)
            if subject in self._triples.relations:
                usual = [IS_A, "subclass of"] if subject == SUBCLASS else []
                names = _distinct(
                    *usual, *(labels or [relation_name(subject) or subject]), *aliases
                )
                self.labels[subject] = names[0]
                self._skipped["about_relations"] += len(facts)
                yield Entity(subject, names, description=description)
                continue
            is_string = is_string_value(subject)
            self._taken["named_by_id"] += not (labels or is_string)
            title = None if is_string else labels[0] if labels else last_part(subject) or None
            names = _distinct(*(labels or entity_names(subject)), *aliases)
            if names and (label := names[0].lower()) in _MARKING:
                self.marked[subject] = label
            # `Ann Arbor` for `Ann Arbor, Michigan`.
            is_proper = names and not is_string and names[0][0].isupper()
            short = names[0].split(", ")[:1] if is_proper else []
            names = _distinct(*names, *short)
            yield Entity(subject, names, title, 0, *self._facts(subject, facts), (), description)

    def _facts(
        self, subject: str, rows: list[Row]
    ) -> tuple[
        tuple[tuple[str, str], ...], tuple[tuple[str, Date], ...], tuple[tuple[str, Quantity], ...]
    ]:
        edges, dates, quantities = [], [], []
        for part, relation, text, detail in rows:
            if part == Part.EDGE or (part == Part.WHOLE_NUMBER and relation in self._of_nodes):
                if text in self._triples.relations:
                    self._skipped["about_relations"] += 1
                elif text == subject:
                    self._skipped["loops"] += 1
                else:
                    edges.append((relation, text))
                    self._taken["strings" if is_string_value(text) else "edges"] += 1
            elif part == Part.DATE:
                dates.append((relation, Date(text, int(detail))))
            elif part == Part.QUANTITY:
                quantities.append((relation, Quantity(text, detail or None)))
            elif self._triples.reading(relation).is_of_years and 0 < int(text) <= _LAST_YEAR:
                dates.append((relation, year_of(int(text))))
            else:
                quantities.append((relation, Quantity(f"+{text}")))
        self._taken["dates"] += len(dates)
        self._taken["quantities"] += len(quantities)
        self.dated.update(relation for relation, _ in dates)
        return _distinct(*edges), _distinct(*dates), _distinct(*quantities)


def _texts(rows: list[Row], part: Part) -> list[str]:
    return [text for _, text in sorted((row[3], row[2]) for row in rows if row[0] == part)]


def _relations_to_numbered_nodes(triples: SortedTriples) -> set[str]:
    """Where ids are numbers, a relation leads to nodes if each of its numbers is a subject."""
    if not triples.has_numbered_subjects:
        return set()
    numbered = (int(each) for each, _ in triples.by_subject() if _is_numbered(each))
    subjects = np.sort(np.fromiter(numbered, np.int64))
    verdicts: dict[str, bool] = {}
    for _, rows in triples.by_subject():
        for part, relation, text, _ in rows:
            if part == Part.WHOLE_NUMBER and verdicts.get(relation, True):
                number = int(text) if _is_numbered(text) else -1
                verdicts[relation] = number in subjects[subjects.searchsorted(number) :][:1]
    return {relation for relation, verdict in verdicts.items() if verdict}


def _is_numbered(text: str) -> bool:
    is_plain = text.isascii() and text.isdigit() and (text == "0" or text[0] != "0")
    return is_plain and len(text) <= _LONGEST_NUMBERED_ID


def _distinct(*items: _Item) -> tuple[_Item, ...]:
    return tuple(dict.fromkeys(items))
