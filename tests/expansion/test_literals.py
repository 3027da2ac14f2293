import pytest

from linked_wikitext.core.facts import Entity, kind_of
from tests.memory_kb import MemoryKB
from tests.world import annotate, item


def facts(text, title=None, **settings):
    record = annotate(text, title, **settings)
    return [
        (record.text_of(each.span), *each.relation)
        for each in record.annotations
        if kind_of(each.id) != "entity"
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[Ada Lovelace]] was born on December 10, 1815.", [("December 10, 1815", "P569")]),
        (
            "[[Ada Lovelace]] was born in 1815 and died in 1852.",
            [("1815", "P569"), ("1852", "P570")],
        ),
        ("[[Ada Lovelace]] (1815–1852) wrote.", [("1815", "P569"), ("1852", "P570")]),
        ("[[Ada Lovelace]] (1852–1815) wrote.", []),
        ("[[Ada Lovelace]] died in 1815.", []),
        ("[[Ada Lovelace]] died on 10 December 1815.", []),
        ("[[Ada Lovelace]] saw a comet in 1852.", []),
        ("[[Ada Lovelace]] wrote. A king died in 1852.", []),
        ("[[Ada Lovelace]] was born in the 1810s.", [("1810s", "P569")]),
        ("In 1815, [[Ada Lovelace]] was born.", []),
        ("[[York]] is old. In 1541, [[York]] was founded.", [("1541", "P571")]),
        ("[[York]] saw the founding of [[London]] in 1541.", []),
        ("[[York]] burned in 1541, long after it was founded.", []),
        ("[[York]] was founded by [[Lord Byron]] (1541).", []),
        ("We saw [[Jaws (film)|Jaws]] in 1975.", [("1975", "P577")]),
        ("[[London]] had a heat wave in 1976.", []),
        ("[[York]] was founded in 1541.", [("1541", "P571")]),
        ("[[York]] was founded on 1 January 1541.", []),
        ("[[Julius Caesar]] was killed on 15 March 44 BC.", [("15 March 44 BC", "P570")]),
        ("[[Isaac Newton]] was born on 4 January 1643.", [("4 January 1643", "P569")]),
        ("We saw [[Jaws (film)|Jaws]] (1975).", [("1975", "P577")]),
        ("[[Ada Lovelace]] was born in [[Kursk|1815]].", []),
    ],
)
def test_a_date_goes_to_the_fact_that_the_sentence_is_about(text, expected):
    assert facts(text) == expected


def test_the_subject_need_not_be_nearby_but_must_be_inside_the_window():
    text = "Ada Lovelace wrote. " + "Rain fell. " * 20 + "Death came in 1852."
    assert facts(text, "Ada Lovelace") == [("1852", "P570")]
    assert facts(text, "Ada Lovelace", window=10) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The [[River Ouse]] runs 93 mi (150 km).", [("93 mi", "P2043"), ("150 km", "P2043")]),
        ("The [[River Ouse]] has 150 bridges.", []),
        ("The [[River Ouse]] drains 150 km².", []),
        ("[[London]] has a population of 3.2 million.", [("3.2 million", "P1082")]),
        ("[[London]] has 3,214,000 of them.", [("3,214,000", "P1082")]),
        ("[[London]] sold 3.2 million tickets.", []),
        ("[[London]] saw GDP growth of 4.5%.", [("4.5%", "P2219")]),
        ("[[London]] spent 4.5% of its GDP.", []),
        ("[[London]] saw GDP growth of 5%.", []),
        ("[[London]] grew by 4.5%.", []),
        ("[[Ada Lovelace]] was 5 ft 11 in tall.", [("5 ft 11 in", "P2048")]),
        ("[[Ada Lovelace]] had 3 children.", []),
        ("[[Jaws (film)|Jaws]] grossed $476.5 million.", [("$476.5 million", "P2142")]),
        ("[[Jaws (film)|Jaws]] grossed £476.5 million.", []),
    ],
)
def test_an_amount_needs_its_unit_or_its_words(text, expected):
    assert facts(text) == expected


def test_a_unit_outside_our_table_matches_by_its_own_names():
    star = item("Q1", "Vega", amounts=[("P2583", "+7.68", "Q12129")])
    kb = MemoryKB([star, Entity("Q12129", ("parsec",), symbols=("pc",))])
    assert facts("[[Vega]] lies 7.7 parsecs away.", kb=kb) == [("7.7 parsecs", "P2583")]
    assert facts("[[Vega]] lies 7.7 furlongs away.", kb=kb) == []


@pytest.mark.parametrize(
    ("written", "amount", "unit"),
    [("$40K", "+40000", "Q4917"), ("EUR12.4 million", "+12400000", "Q4916")],
)
def test_money_that_looks_like_a_name_is_still_money(written, amount, unit):
    kb = MemoryKB(
        [item("Q1", "Dust", amounts=[("P2130", amount, unit)]), item("P2130", "cost", title=None)]
    )
    assert facts(f"[[Dust]] cost {written}.", kb=kb) == [(written, "P2130")]
    assert facts(f"[[Dust]] cost {written} to make.", kb=kb) == [(written, "P2130")]
