"""One entity's JSON, from a dump of any year or from the API, reduced to what the corpus uses."""

import re
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct, field

from linked_wikitext.core.facts import Date, Entity, Quantity, parse_literal
from linked_wikitext.store.records import STORABLE_ID, STORABLE_ITEM, StoredEntity
from linked_wikitext.util.errors import LinkedWikitextError

ENTITY_VERSION = 3
"""Raise this when the same JSON gives another entity, so that a build's checkpoints are dropped."""

_JULIAN = "/Q1985786"
_UNIT_SYMBOL, _END_TIME, _POINT_IN_TIME = "P5061", "P582", "P585"
_ENGLISH = ("en", "mul")
_MAX_ITEM_NUMBER = 10**18 - 1
_OTHER_ENTITY_ID = re.compile(r"[LME][0-9]+(-[FS][0-9]+)?")
# Dumps up to 2015 pad years to eleven digits.
_TIME = re.compile(r"([+-])0*([0-9]{4,16}-[0-9]{2}-[0-9]{2}T[0-9:]{8}Z)")
_AMOUNT = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")

# PHP writes an empty map as [], so every map below may be an empty array too.
_Empty = tuple[()]


class UnreadableEntityError(LinkedWikitextError):
    """The message is the reason alone. The caller knows the file and the line."""


class _Value(Struct, gc=False):
    """The fields of every type of value at once: a tagged union would scan each value twice."""

    entity_type: str = field(default="", name="entity-type")
    number: int = field(default=0, name="numeric-id")
    id: str = ""
    time: str = ""
    precision: float | None = None
    calendarmodel: str = ""
    amount: str = ""
    unit: str = "1"
    text: str = ""
    language: str = ""


class _DataValue(Struct, gc=False):
    value: _Value | str | float | bool | list[Raw] | None = None


class _Snak(Struct, gc=False):
    datavalue: _DataValue | None = None
    snaktype: str = "value"


class _Statement(Struct, gc=False):
    mainsnak: _Snak
    rank: str = "normal"
    qualifiers: dict[str, list[_Snak]] | _Empty | None = None


class _Rank(NamedTuple):
    """Of two statements of a relation, the one with the greater rank comes first."""

    is_preferred: bool
    holds: bool
    measured: tuple[int, ...]


class _Term(Struct, gc=False):
    value: str


class _Labels(Struct, gc=False):
    en: _Term | None = None
    mul: _Term | None = None


class _Aliases(Struct, gc=False):
    en: tuple[_Term, ...] = ()
    mul: tuple[_Term, ...] = ()


class _Sitelink(Struct, gc=False):
    title: str


class _Entity(Struct, gc=False):
    id: str
    labels: _Labels | _Empty | None = None
    descriptions: _Labels | _Empty | None = None
    aliases: _Aliases | _Empty | None = None
    claims: dict[str, list[_Statement]] | _Empty | None = None
    sitelinks: dict[str, Raw] | _Empty | None = None


_decode_entity = msgspec.json.Decoder(_Entity, strict=False).decode
_decode_sitelink = msgspec.json.Decoder(_Sitelink).decode


def entity_from_json(raw: bytes) -> Entity | None:
    """An item or a property, or None for a lexeme. Raises `UnreadableEntityError`."""
    identifier, record = record_from_json(raw)
    return record.to_entity(identifier) if record else None


def record_from_json(raw: bytes | memoryview) -> tuple[str, StoredEntity | None]:
    try:
        entity = _decode_entity(raw)
        if STORABLE_ID.fullmatch(entity.id):
            return entity.id, _record(entity)
    except msgspec.ValidationError as error:
        raise UnreadableEntityError(f"not a Wikidata entity: {error}") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        fault = "not UTF-8 text" if "UTF-8" in str(error).upper() else f"broken JSON: {error}"
        raise UnreadableEntityError(fault) from error
    except RecursionError as error:
        raise UnreadableEntityError("JSON that is nested too deeply") from error
    if _OTHER_ENTITY_ID.fullmatch(entity.id):
        return entity.id, None
    raise UnreadableEntityError(f"not a Wikidata id: {entity.id[:40]!r}")


def _record(entity: _Entity) -> StoredEntity:
    record = StoredEntity(names=_names(entity))
    if entity.descriptions and entity.descriptions.en:
        record.description = entity.descriptions.en.value or None
    if entity.sitelinks:
        record.sitelinks = len(entity.sitelinks)
        if article := entity.sitelinks.get("enwiki"):
            record.title = _decode_sitelink(article).title or None
    if entity.claims:
        own_number = int(entity.id[1:]) if entity.id[0] == "Q" else 0
        _add_facts(record, entity.claims, own_number)
        _add_ranks(record, entity.claims)
    return record


def _names(entity: _Entity) -> tuple[str, ...]:
    terms: list[_Term | None] = []
    if entity.labels:
        terms += (entity.labels.en, entity.labels.mul)
    if entity.aliases:
        terms += entity.aliases.en + entity.aliases.mul
    return tuple({term.value: None for term in terms if term and term.value.strip()})


def _values(claims: dict[str, list[_Statement]]) -> dict[str, list[_Value]]:
    """Each relation's structured values, from statements and qualifiers that are not deprecated."""
    values: dict[str, list[_Value]] = {}
    for main, statements in claims.items():
        for statement in statements:
            if statement.rank == "deprecated":
                continue
            data = statement.mainsnak.datavalue
            if data is not None and type(value := data.value) is _Value:
                if main in values:
                    values[main].append(value)
                else:
                    values[main] = [value]
            if statement.qualifiers:
                for qualifier, snaks in statement.qualifiers.items():
                    for snak in snaks:
                        data = snak.datavalue
                        if data is not None and type(value := data.value) is _Value:
                            values.setdefault(f"{main}:{qualifier}", []).append(value)
    return values


def _add_facts(record: StoredEntity, claims: dict[str, list[_Statement]], own_number: int) -> None:
    edges: list[tuple[str, tuple[int, ...]]] = []
    dates: dict[tuple[str, Date], None] = {}
    quantities: dict[tuple[str, Quantity], None] = {}
    symbols: dict[str, None] = {}
    for relation, values in _values(claims).items():
        if not _is_relation(relation):
            raise UnreadableEntityError(f"not a property id: {relation[:40]!r}")
        tails: dict[int, None] = {}
        for value in values:
            if value.entity_type == "item" and 0 < value.number <= _MAX_ITEM_NUMBER:
                tails[value.number] = None
            elif value.entity_type or value.id:
                if STORABLE_ITEM.fullmatch(value.id):
                    tails[int(value.id[1:])] = None
            elif value.time:
                if date := _date(value.time, value.precision, value.calendarmodel):
                    dates[relation, date] = None
            elif value.amount:
                if _AMOUNT.fullmatch(value.amount):
                    quantities[relation, Quantity(value.amount, _unit(value.unit))] = None
            elif relation == _UNIT_SYMBOL and value.language in _ENGLISH:
                symbols[value.text] = None
        tails.pop(own_number, None)
        if tails:
            edges.append((relation, tuple(tails)))
    record.edges, record.symbols = tuple(edges), tuple(symbols)
    record.dates, record.quantities = tuple(dates), tuple(quantities)


def _add_ranks(record: StoredEntity, claims: dict[str, list[_Statement]]) -> None:
    """Say which of a relation's values hold now. A relation with one statement needs no rank."""
    current, ended = list[tuple[str, str]](), list[tuple[str, str]]()
    for relation, statements in claims.items():
        if len(statements) == 1 or not any(
            each.qualifiers or each.rank == "preferred" for each in statements
        ):
            continue
        ranks: dict[str, _Rank] = {}
        for each in statements:
            if each.rank != "deprecated" and (value := _value_id(each.mainsnak)):
                rank = _rank(each)
                ranks[value] = max(rank, ranks.get(value, rank))
        if len(set(ranks.values())) > 1:
            best = max(ranks.values())
            current += ((relation, value) for value, rank in ranks.items() if rank == best)
            ended += ((relation, value) for value, rank in ranks.items() if not rank.holds)
    record.current, record.ended = tuple(current), tuple(ended)


def _rank(statement: _Statement) -> _Rank:
    qualifiers = statement.qualifiers or {}
    # An end time of "no value" says that the statement still holds.
    holds = all(snak.snaktype == "novalue" for snak in qualifiers.get(_END_TIME, ()))
    value = statement.mainsnak.datavalue and statement.mainsnak.datavalue.value
    # Only a measure is replaced by a later one. Awards have a point in time too, and all hold.
    is_measure = isinstance(value, _Value) and value.amount
    times = map(_value_id, qualifiers.get(_POINT_IN_TIME, ()) if is_measure else ())
    dates = (each.parts for each in map(parse_literal, times) if isinstance(each, Date))
    return _Rank(statement.rank == "preferred", holds, max(dates, default=()))


def _value_id(snak: _Snak) -> str:
    """Return the id of an item, a date or a quantity, and nothing for any other value."""
    value = snak.datavalue and snak.datavalue.value
    if not isinstance(value, _Value):
        return ""
    if value.time:
        date = _date(value.time, value.precision, value.calendarmodel)
        return date.id if date else ""
    if _AMOUNT.fullmatch(value.amount):
        return Quantity(value.amount, _unit(value.unit)).id
    return f"Q{value.number}" if value.entity_type == "item" and value.number else value.id


@lru_cache(1 << 14)
def _is_relation(relation: str) -> bool:
    parts = relation.split(":", 1)
    return all(part.startswith("P") and STORABLE_ID.fullmatch(part) for part in parts)


@lru_cache(1 << 12)
def _date(time: str, precision: float | None, calendar: str) -> Date | None:
    match = _TIME.fullmatch(time)
    if match is None or precision is None or precision not in range(15):
        return None
    return Date(match[1] + match[2], int(precision), calendar.endswith(_JULIAN))


@lru_cache(1 << 10)
def _unit(url: str) -> str | None:
    identifier = url.rpartition("/")[2]
    return identifier if STORABLE_ITEM.fullmatch(identifier) else None
