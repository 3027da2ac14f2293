from linked_wikitext import annotate_text
from linked_wikitext.core.facts import Entity, Quantity
from linked_wikitext.expansion import quantity_facts
from tests.memory_kb import MemoryKB


def test_a_list_of_towns_asks_only_the_towns_that_have_each_amount(monkeypatch):
    towns = [
        Entity(f"Q{n}", (f"Town {n}",), quantities=(("P1082", Quantity(f"+{10_001 + 10 * n}")),))
        for n in range(1, 201)
    ]
    text, links = "", []
    for town in towns:
        links.append({"start": len(text), "end": len(text) + len(town.label), "id": town.id})
        text += f"{town.label} has a population of {int(town.quantities[0][1].amount):,}.\n\n"
    asked, agreeing = [], quantity_facts._agreeing
    monkeypatch.setattr(
        quantity_facts, "_agreeing", lambda *given: asked.append(1) or agreeing(*given)
    )
    record = annotate_text(
        text + "The first had a population of 10,011.", MemoryKB(towns), links=links
    )
    parents = [each.parent_id for each in record.annotations if each.source == "KG"]
    assert parents == [(town.id,) for town in (*towns, towns[0])]
    assert len(asked) < 3 * len(towns)
