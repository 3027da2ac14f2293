"""`--set "ID PROPERTY VALUE"`: changes to the graph that last for one call."""

import re
from collections import defaultdict
from collections.abc import Iterable

from linked_wikitext.core.facts import Quantity, kind_of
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
        if not (parts := _EDIT.fullmatch(edit.strip())):
            raise LinkedWikitextError(
                f"--set {edit[:80]!r} is no edit. Give an id, a property and a value, "
                'such as: --set "Q76 P569 21 March 2013"'
            )
        subject, relation = known_item(world, parts[1]), parts[2].upper()
        tails[subject, relation].append(_value(world, subject, relation, parts[3]))
    for (subject, relation), values in tails.items():
        world.set_tails(subject, relation, values)
    return [(*key, value) for key, values in tails.items() for value in values]


def _value(world: World, subject: str, relation: str, text: str) -> str:
    """The id of a value. The property's old values tell a year from an amount, and a name."""
    if is_wikidata_item(text.upper()) or world.has_item(text):
        return known_item(world, text)
    old = world.tails(subject).get(relation)
    kind = kind_of(old[0]) if old else None
    amount = _AMOUNT.fullmatch(text)
    if amount and (kind == "quantity" or (kind is None and not _YEAR.fullmatch(text))):
        return Quantity(amount[1].replace(",", ""), amount[2] and known_item(world, amount[2])).id
    if kind == "quantity":
        raise LinkedWikitextError(
            f"{relation} of {subject} is a quantity, and {text[:80]!r} is none. "
            "Give a number, and then the id of its unit if it has one."
        )
    if kind == "date" or (kind is None and any(map(str.isdigit, text))):
        return parse_typed_date(text).id
    kb = world.graph.kb
    named = [*kb.resolve_titles([text]).values(), *kb.candidates([text]).get(text, ())]
    if not named:
        raise LinkedWikitextError(
            f"The run's knowledge base has no item named {text[:80]!r}. Give the item's id."
        )
    return named[0]
