import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.lang.en.quantities import find_quantities
from linked_wikitext.lang.units import UNIT_BY_SPELLING, UNITS, convert


@pytest.mark.parametrize(
    ("text", "words", "amount", "unit"),
    [
        ("had 3,038 people", "3,038", 3038, None),
        ("had 1\u00a0000\u00a0000 people", "1\u00a0000\u00a0000", 1e6, None),
        ("had 3.2 million people", "3.2 million", 3.2e6, None),
        ("made US$75.9 million", "US$75.9 million", 75.9e6, "$"),
        ("cost £5", "£5", 5, "£"),
        ("was 4.5% water", "4.5%", 4.5, "%"),
        ("was 4.5 per cent water", "4.5 per cent", 4.5, "%"),
        ("is 5 ft 11 in tall", "5 ft 11 in", 71, "in"),
        ("a 27.05-mile road", "27.05-mile", 27.05, "mi"),
        ("covers 16 km².", "16 km²", 16, "km2"),
        ("covers 6 square miles", "6 square miles", 6, "sq mi"),
        ("fell to −5 °C", "−5 °C", -5, "°C"),
        ("put 500 in the bank", "500", 500, None),
        ("had 500 men", "500", 500, None),
    ],
)
def test_spellings(text, words, amount, unit):
    [written] = find_quantities(text)
    assert text[written.start : written.end] == words
    assert written.amount == pytest.approx(amount)
    assert written.unit is UNIT_BY_SPELLING.get(unit)


@pytest.mark.parametrize("text", ["the 5th B52", "at 10:30", "version 1.2.3", "for 100M"])
def test_other_digits_are_no_amounts(text):
    assert list(find_quantities(text)) == []


@pytest.mark.parametrize(
    ("text", "amount", "unit", "agrees"),
    [
        ("93 mi", 150, "km", True),
        ("94 mi", 150, "km", False),
        ("150 km", 93, "mi", True),
        ("5 ft 11 in", 1.8, "m", True),
        ("68 °F", 20, "°C", True),
        ("3.2 million km", 3.26e6, "km", False),
        ("100 km", 140, "km", False),
    ],
)
def test_conversion_keeps_to_the_texts_own_rounding(text, amount, unit, agrees):
    [written] = find_quantities(text)
    low, high = written.bounds(UNIT_BY_SPELLING[unit])
    assert (low <= amount <= high) is agrees


def test_units_of_one_measure_convert_there_and_back():
    first = {}
    for unit in UNITS:
        other = first.setdefault(unit.measure, unit)
        assert convert(convert(7.0, unit, other), other, unit) == pytest.approx(7.0)


@given(st.integers(1, 10**12), st.integers(0, 4), st.booleans())
def test_a_number_lies_within_its_own_rounding(number, decimals, grouped):
    amount = number / 10**decimals
    [written] = find_quantities(f"It is {amount:{',' * grouped}.{decimals}f} km long.")
    low, high = written.bounds(UNIT_BY_SPELLING["m"])
    assert low <= amount * 1000 <= high


@given(st.lists(st.sampled_from([*"0123456789 ,.-−$%\n", "US", "km", "ft", "in", "million", "sq"])))
def test_amounts_come_in_order_and_never_overlap(parts):
    edges = [edge for each in find_quantities("".join(parts)) for edge in (each.start, each.end)]
    assert edges == sorted(edges)
