"""`--set "SUBJECT RELATION VALUE"`: changes to the graph that last for one call."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linked_wikitext.core.facts import Quantity, kind_of, parse_literal
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.core.schema import is_wikidata_item
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.generation.completion import fact_text
from linked_wikitext.kglm.generation.prompts import known_item
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.lang.typed_dates import parse_typed_date
from linked_wikitext.util.errors import LinkedWikitextError

_PROPERTY = re.compile(r"P[1-9]\d*(?::P[1-9]\d*)?", re.IGNORECASE)
_AMOUNT = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?)(?:\s+([Qq]\d+))?")
_YEAR = re.compile(r"\d{4}")
_NO_VALUE = ("none", "no value", "-")
_MOST_WORDS, _MOST_LISTED = 24, 5
"""A subject and a relation have at most this many words each."""


class Edit(NamedTuple):
    subject: str
    relation: str
    value: str | None
    """With none, the relation's facts are removed."""


def apply_edits(world: World, edits: Iterable[str]) -> list[Edit]:
    """Replace the values of each relation that is named with those given."""
    made = []
    for edit in edits:
        subject, relation, text = _parts(world, edit)
        is_removal = text.lower() in _NO_VALUE
        made.append(
            Edit(subject, relation, None if is_removal else _value(world, subject, relation, text))
        )
    for key in dict.fromkeys(each[:2] for each in made):
        world.set_tails(*key, [each.value for each in made if each[:2] == key and each.value])
    return made


def edit_text(world: World, edit: Edit) -> str:
    kb, (subject, relation, value) = world.graph.kb, edit
    if value is None:
        return f"{label_of(kb, subject)} has no {relation_label(kb, relation)}"
    note = ", which is new to the graph" if value in world.added.values() else ""
    return fact_text(kb, subject, relation, value) + note


def _parts(world: World, edit: str) -> tuple[str, str, str]:
    for subject, relation, value in _splits(edit):
        if (relations := _relations(world, relation)) and (subjects := _entities(world, subject)):
            # Namesakes, and relations that share a name, are told apart by the facts.
            pairs = [(one, other) for one in subjects for other in relations]
            pairs = [(one, other) for one, other in pairs if other in world.tails(one)] or pairs
            chosen = _only_entity(world, subject, list(dict.fromkeys(one for one, _ in pairs)))
            fitting = [other for one, other in pairs if one == chosen]
            return chosen, _only_relation(world, relation, fitting), value
    raise LinkedWikitextError(
        f"--set {edit[:80]!r} does not start with an entity and a relation of this graph. Give "
        'both by id or by name, and then a value: --set "Barack Obama date of birth 21 March 2013"'
    )


def _splits(edit: str) -> Iterator[tuple[str, str, str]]:
    """Yield each way to cut an edit in three, the longest subject and relation first."""
    if len(parts := [part.strip() for part in edit.split("|")]) == 3 and all(parts):
        yield parts[0], parts[1], parts[2]
    words = edit.split()
    for first in reversed(range(1, min(len(words) - 1, _MOST_WORDS + 1))):
        for second in reversed(range(first + 1, min(len(words), first + _MOST_WORDS + 1))):
            yield " ".join(words[:first]), " ".join(words[first:second]), " ".join(words[second:])


def _relations(world: World, text: str) -> list[str]:
    if (own := world.graph.schema.relations) is None and _PROPERTY.fullmatch(text):
        return [text.upper()]
    return [text] if own and text in own else world.relations_by_name.get(name_key(text), [])


def _entities(world: World, text: str) -> list[str]:
    if world.has_item(text) or (is_wikidata_item(text.upper()) and not world.graph.schema.is_own):
        return [known_item(world, text)]
    titled = world.graph.kb.resolve_titles([text]).values()
    return list(dict.fromkeys([*titled, *world.entities_named([text]).get(text, ())]))


def _only_entity(world: World, name: str, entities: list[str]) -> str:
    """Wikidata's namesakes come best known first. A user's graph does not rank them."""
    if len(entities) > 1 and world.graph.schema.is_own:
        raise LinkedWikitextError(
            f"The graph has {len(entities):,} entities called {name[:80]!r}. "
            f"Give an id, such as: {', '.join(entities[:_MOST_LISTED])}"
        )
    return entities[0]


def _only_relation(world: World, name: str, relations: list[str]) -> str:
    labels = {each: relation_label(world.graph.kb, each) for each in relations}
    labelled = [each for each in relations if name_key(labels[each]) == name_key(name)] or relations
    if len(labelled) > 1:
        listed = ", ".join(f"{each} ({labels[each]})" for each in labelled[:_MOST_LISTED])
        raise LinkedWikitextError(
            f"Several relations are called {name[:80]!r}. Give an id: {listed}"
        )
    return labelled[0]


def _value(world: World, subject: str, relation: str, text: str) -> str:
    """Return a value's id. The relation's old values tell a year from an amount, and a name."""
    if world.has_item(text) or (is_wikidata_item(text.upper()) and not world.graph.schema.is_own):
        return known_item(world, text)
    if len(text) > 2 and text[0] == text[-1] == '"':
        return world.add_entity(text[1:-1])
    old = world.tails(subject).get(relation)
    kind = kind_of(old[0]) if old else None
    amount = _AMOUNT.fullmatch(text)
    if amount and (kind == "quantity" or (kind is None and not _YEAR.fullmatch(text))):
        unit = amount[2] and known_item(world, amount[2])
        if old and not unit and world.graph.schema.is_own:  # Its units have no ids to type.
            unit = getattr(parse_literal(old[0]), "unit", None)
        return Quantity(amount[1].replace(",", ""), unit).id
    if kind == "quantity":
        raise LinkedWikitextError(
            f"{relation} of {subject} is a quantity, and {text[:80]!r} is none. "
            "Give a number, and then the id of its unit if it has one."
        )
    named = (
        [] if kind == "date" or (kind is None and _YEAR.fullmatch(text)) else _entities(world, text)
    )
    if named:
        return named[0]
    if kind == "date" or (kind is None and any(map(str.isdigit, text))):
        return parse_typed_date(text).id
    return world.add_entity(text)
