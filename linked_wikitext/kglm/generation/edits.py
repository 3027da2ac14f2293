"""`--set "ID PROPERTY VALUE"`: changes to the graph that last for one call."""

import re
from collections import defaultdict
from collections.abc import Iterable

from linked_wikitext.core.facts import Quantity, kind_of, parse_literal
from linked_wikitext.core.schema import is_wikidata_item
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.generation.prompts import known_item
from linked_wikitext.lang.typed_dates import parse_typed_date
from linked_wikitext.util.errors import LinkedWikitextError

_EDIT = re.compile(r"(\S+)\s+(P[1-9]\d*(?::P[1-9]\d*)?)\s+(.+)", re.IGNORECASE | re.DOTALL)
_AMOUNT = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?)(?:\s+([Qq]\d+))?")
_YEAR = re.compile(r"\d{4}")


def apply_edits(world: World, edits: Iterable[str]) -> list[tuple[str, str, str]]:
    """Replace each named property's values with those given. Returns the new facts."""
    tails: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for edit in edits:
        if not (parts := _parts(world, edit.strip())):
            raise LinkedWikitextError(
                f"--set {edit[:80]!r} is no edit. Give an id, a property and a value, "
                'such as: --set "Q76 P569 21 March 2013"'
            )
        subject, relation = known_item(world, parts[0]), parts[1]
        tails[subject, relation].append(_value(world, subject, relation, parts[2]))
    for (subject, relation), values in tails.items():
        world.set_tails(subject, relation, values)
    return [(*key, value) for key, values in tails.items() for value in values]


def _parts(world: World, edit: str) -> tuple[str, str, str] | None:
    if (relations := world.graph.schema.relations) is None:
        parts = _EDIT.fullmatch(edit)
        return (parts[1], parts[2].upper(), parts[3]) if parts else None
    # A user's ids may hold spaces, so the relation shows where the subject ends.
    spaced = " ".join(edit.split())
    for relation in sorted(relations, key=lambda each: (-len(each), each)):
        subject, found, value = spaced.partition(f" {relation} ")
        if found and world.has_item(subject):
            return subject, relation, value
    raise LinkedWikitextError(
        f"--set {edit[:80]!r} does not start with an entity and a relation of this graph. "
        "Give both as the graph spells them, and then a value."
    )


def _value(world: World, subject: str, relation: str, text: str) -> str:
    """The id of a value. The property's old values tell a year from an amount, and a name."""
    if world.has_item(text) or (is_wikidata_item(text.upper()) and not world.graph.schema.is_own):
        return known_item(world, text)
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
    if kind == "date" or (kind is None and any(map(str.isdigit, text))):
        return parse_typed_date(text).id
    kb = world.graph.kb
    named = [*kb.resolve_titles([text]).values(), *kb.candidates([text]).get(text, ())]
    if not named and world.graph.schema.is_own:
        return f'"{text.strip(chr(34))}"'
    if not named:
        raise LinkedWikitextError(
            f"The run's knowledge base has no item named {text[:80]!r}. Give the item's id."
        )
    return named[0]
