import json

import pytest

from linked_wikitext.core.facts import Date, Entity, Quantity
from linked_wikitext.lang.names import label_of
from linked_wikitext.wikidata.entities import UnreadableEntityError, entity_from_json
from tests.wikidata.dump_files import amount, entity, statement, time


def parse(content):
    return entity_from_json(json.dumps(content).encode())


@pytest.mark.parametrize("empty", [[], {}, None, "absent"])
def test_empty_maps_in_every_spelling(empty):
    fields = dict.fromkeys(("labels", "aliases", "claims", "sitelinks"), empty)
    assert parse({"id": "Q1", "type": "item"} | ({} if empty == "absent" else fields)) == Entity(
        "Q1"
    )


def test_a_snak_without_datatype_keeps_its_entity():
    snak = {"snaktype": "value", "property": "P7859", "datavalue": {"type": "string", "value": "x"}}
    found = parse(entity("Q1", "Name", P7859={"mainsnak": snak, "qualifiers": []}, P31="Q5"))
    assert (found.names, found.edges) == (("Name",), (("P31", "Q5"),))


def test_names_come_from_english_and_then_mul():
    def terms(*values):
        return [{"value": value} for value in values]

    labels = {"mul": {"value": "Douglas Adams"}, "ar": {"value": "دوغلاس آدمز"}}
    assert parse({"id": "Q42", "labels": labels}).names == ("Douglas Adams",)
    aliases = {"mul": terms("DNA", "Adams"), "en": terms("Adams"), "de": terms("Herr Adams")}
    found = parse({"id": "Q42", "labels": labels | {"en": {"value": "Doug"}}, "aliases": aliases})
    assert found.names == ("Doug", "Douglas Adams", "Adams", "DNA")


def test_edges_are_distinct_and_lead_to_other_items():
    tails = [
        "Q2",
        "Q2",
        "Q1",
        None,
        {"entity-type": "item", "numeric-id": 3},
        {"id": "Q4"},
        {"entity-type": "property", "numeric-id": 5, "id": "P5"},
        {"entity-type": "lexeme", "numeric-id": 6, "id": "L6"},
        {"latitude": 1.5, "longitude": 2, "precision": None},
    ]
    assert parse(entity("Q1", P1=tails)).edges == (("P1", "Q2"), ("P1", "Q3"), ("P1", "Q4"))


def test_former_values_stay_and_deprecated_ones_go_with_their_qualifiers():
    held = [
        statement("Q2", "preferred"),
        statement("Q3", P580=time("+1990-05-01T00:00:00Z"), P1366="Q9", P1545=None),
        statement("Q4", "deprecated", P1366="Q8"),
        statement(None, P1114=amount("+3")),
    ]
    found = parse(entity("Q1", P39=held))
    assert found.edges == (("P39", "Q2"), ("P39", "Q3"), ("P39:P1366", "Q9"))
    assert found.dates == (("P39:P580", Date("+1990-05-01T00:00:00Z", 11)),)
    assert found.quantities == (("P39:P1114", Quantity("+3")),)


@pytest.mark.parametrize(
    ("value", "stored", "label"),
    [
        (time("+1541-00-00T00:00:00Z", 9), Date("+1541-00-00T00:00:00Z", 9), "1541"),
        (
            time("-0044-03-15T00:00:00Z", calendar="Q1985786"),
            Date("-0044-03-15T00:00:00Z", 11, julian=True),
            "15 March 44 BC",
        ),
        (
            time("+00000001700-02-30T00:00:00Z"),
            Date("+1700-02-30T00:00:00Z", 11),
            "30 February 1700",
        ),
    ],
)
def test_dates(value, stored, label):
    assert parse(entity("Q1", P570=value)).dates == (("P570", stored),)
    assert label_of(None, stored.id) == label


def test_quantities_and_unit_symbols():
    symbols = [{"text": "m", "language": "en"}, {"text": "м", "language": "ru"}]
    found = parse(entity("Q1", P2048=amount("-1.50", "Q11573"), P5061=symbols))
    assert found.quantities == (("P2048", Quantity("-1.50", "Q11573")),)
    assert found.symbols == ("m",)


@pytest.mark.parametrize("number", [str, float])
def test_numbers_that_another_tool_has_rewritten(number):
    tail = {"entity-type": "item", "numeric-id": number(2)}
    found = parse(entity("Q1", P1=[tail, time("+1541-00-00T00:00:00Z", number(9))]))
    assert (found.tails("P1"), found.dates[0][1].id) == (["Q2"], "T::9::+1541-00-00T00:00:00Z")


def test_an_impossible_value_costs_only_itself():
    values = [time("soon"), time("+2000-01-01T00:00:00Z", 99), amount("NaN"), "Q2"]
    assert parse(entity("Q1", P1=values)) == Entity("Q1", edges=(("P1", "Q2"),))


def test_a_lexeme_is_none():
    assert parse({"id": "L42", "type": "lexeme", "lemmas": {}, "claims": {}}) is None


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (b'{"id": "Q1"', "broken JSON"),
        (b'{"title": "A page"}', "not a Wikidata entity"),
        (b'{"id": "Q%d"}' % 10**19, "not a Wikidata id"),
        (json.dumps(entity("Q1", born="Q2")).encode(), "not a property id"),
        (b'{"id": "Q1", "labels": {"en": {"value": "caf\xe9"}}}', "not UTF-8"),
        (b'{"id": "Q1", "x": ' + b"[" * 5_000_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_fault_is_named(raw, reason):
    with pytest.raises(UnreadableEntityError, match=reason):
        entity_from_json(raw)


def test_a_value_is_current_if_it_is_preferred_or_has_not_ended_or_is_the_latest_measure():
    def year(number):
        return time(f"+{number}-00-00T00:00:00Z", 9)

    found = parse(
        entity(
            "Q1",
            P26=[statement("Q2", P582=year(1990)), statement("Q3"), statement("Q4", "deprecated")],
            P36=[statement("Q5"), statement("Q6", "preferred")],
            P166=[statement("Q7", P585=year(1990)), statement("Q8", P585=year(2000))],
            P1082=[
                statement(amount("+9"), P585=year(2020)),
                statement(amount("+7"), P585=year(1900)),
            ],
        )
    )
    assert found.current == (("P26", "Q3"), ("P36", "Q6"), ("P1082", "V::9.0000::1"))
    assert found.ended == (("P26", "Q2"),)
