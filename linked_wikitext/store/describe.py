"""One entity of a store with a label beside each id, for `kb show`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from linked_wikitext.core.facts import Entity, is_string_value
from linked_wikitext.core.settings import Settings
from linked_wikitext.core.titles import parse_title
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.store.reader import Store
from linked_wikitext.util.errors import LinkedWikitextError

_TYPED_ID = re.compile(
    r"(?:wd:|https?://(?:www\.|m\.)?wikidata\.org/(?:entity/|wiki/(?:Property:)?))?([PQ][0-9]+)",
    re.IGNORECASE,
)
_SHOWN = 5


class Statement(Struct):
    relation: str
    relation_label: str
    id: str
    label: str


class DateStatement(Statement):
    time: str
    precision: int
    calendar: str


class QuantityStatement(Statement):
    amount: str
    unit: str | None


class Arrivals(Struct):
    relation: str
    relation_label: str
    count: int
    sources: dict[str, str]
    """This maps ids to labels. It is empty where more edges arrive than the cap allows."""


class Description(Struct):
    id: str
    label: str
    description: str | None
    names: tuple[str, ...]
    title: str | None
    sitelinks: int
    symbols: tuple[str, ...]
    edges: list[Statement]
    dates: list[DateStatement]
    quantities: list[QuantityStatement]
    incoming: list[Arrivals]


def look_up(store: Store, typed: str) -> Entity:
    """The entity with this id, article title or URL, or the only one of this name."""
    if store.own_ids and (entity := store.entity(typed)):
        return entity
    if store.own_ids:
        return _named_entity(store, typed)
    if match := _TYPED_ID.fullmatch(typed.strip()):
        title, entity = match[1].upper(), store.entity(match[1].upper())
        if entity:
            return entity
    else:
        title = parse_title(typed)
    if entity := store.entity(store.resolve_titles([title]).get(title, "")):
        return entity
    namesakes = store.candidates([title]).get(title, ())
    if len(namesakes) == 1 and not match and (entity := store.entity(namesakes[0])):
        return entity
    similar = [_named(item, label_of(store, item)) for item in namesakes]
    advice = (
        f"Items of that name: {', '.join(similar[:_SHOWN])}."
        if similar
        else "Give a Wikidata id or an English Wikipedia title."
    )
    kind = "entity" if match else "article titled"
    raise LinkedWikitextError(f"{store.path} has no {kind} {title!r}. {advice}")


def _named_entity(store: Store, name: str) -> Entity:
    """A string value or a longer title that shares the name counts only if nothing else has it."""
    found = list(filter(None, map(store.entity, store.namesakes([name]).get(name, ()))))
    things = [each for each in found if not is_string_value(each.id)] or found
    things = [each for each in things if each.title == name] or things
    if len(things) == 1:
        return things[0]
    if not things:
        raise LinkedWikitextError(f"{store.path} has no entity {name!r}. Give an id or a name.")
    listed = ", ".join(each.id for each in things[:_SHOWN])
    raise LinkedWikitextError(
        f"{store.path} has {len(things):,} entities called {name!r}. Give an id, such as: {listed}"
    )


def describe(store: Store, entity: Entity) -> Description:
    def labelled(relation: str, tail: str) -> tuple[str, str, str, str]:
        return relation, relation_label(store, relation), tail, label_of(store, tail)

    return Description(
        entity.id,
        entity.label,
        entity.description,
        entity.names,
        entity.title,
        entity.sitelinks,
        entity.symbols,
        [Statement(*labelled(*edge)) for edge in entity.edges],
        [
            DateStatement(
                *labelled(r, d.id), d.time, d.precision, "Julian" if d.julian else "Gregorian"
            )
            for r, d in entity.dates
        ],
        [QuantityStatement(*labelled(r, q.id), q.amount, q.unit) for r, q in entity.quantities],
        list(_arrivals(store, entity.id)),
    )


def _arrivals(store: Store, identifier: str) -> Iterator[Arrivals]:
    cap = store.summary.max_incoming
    cap = Settings().max_incoming if cap is None else cap
    for relation, count in store.incoming_counts(identifier).items():
        sources = store.incoming(identifier, relation) if count <= cap else ()
        labels = {source: label_of(store, source) for source in sources}
        yield Arrivals(relation, relation_label(store, relation), count, labels)


def description_lines(about: Description) -> Iterator[str]:
    yield _named(about.id, about.label)
    heads = {
        "Description": about.description,
        "Also known as": ", ".join(about.names[1:]),
        "Article": about.title,
        "Sitelinks": about.sitelinks,
        "Symbols": ", ".join(about.symbols),
    }
    yield from (f"  {head}: {value}" for head, value in heads.items() if value)
    sections: dict[str, Sequence[Statement]] = {
        "Edges": about.edges,
        "Dates": about.dates,
        "Quantities": about.quantities,
    }
    for heading, facts in sections.items():
        yield from ("", heading) if facts else ()
        for relation, group in groupby(facts, attrgetter("relation", "relation_label")):
            yield f"  {_named(*relation)}: {'; '.join(map(_value, group))}"
    yield from ("", "Incoming edges") if about.incoming else ()
    for arrivals in about.incoming:
        shown = [_named(*source) for source in arrivals.sources.items()][:_SHOWN]
        if rest := arrivals.count - len(shown):
            shown.append(f"{rest:,} {'more' if shown else 'items'}")
        yield f"  {_named(arrivals.relation, arrivals.relation_label)}: {'; '.join(shown)}"


def _named(identifier: str, label: str) -> str:
    return identifier if label.replace(" ", "") == identifier else f"{label} ({identifier})"


def _value(fact: Statement) -> str:
    if isinstance(fact, DateStatement):
        return fact.label + (" (Julian)" if fact.calendar == "Julian" else "")
    if isinstance(fact, QuantityStatement):
        lacks_unit_name = fact.unit and " " not in fact.label
        return f"{fact.label} {fact.unit}" if lacks_unit_name else fact.label
    return _named(fact.id, fact.label)
