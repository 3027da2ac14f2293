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
        ("made $4.7B last year", "$4.7B", 4.7e9, "$"),
        ("cost $64MM.", "$64MM", 64e6, "$"),
        ("cost £85m.", "£85m", 85e6, "£"),
        ("is 85m tall", "85m", 85, "m"),
        ("cost €2.5 bn", "€2.5 bn", 2.5e9, "€"),
        ("paid $40k a year", "$40k", 4e4, "$"),
        ("has 2.5M people", "2.5M", 2.5e6, None),
        ("cost Rs. 45 crore", "Rs. 45 crore", 45e7, "₹"),
        ("cost Rs 3 lakhs", "Rs 3 lakhs", 3e5, "₹"),
        ("has 5,12,384 people", "5,12,384", 512384, None),
        ("has two million people", "two million", 2e6, None),
        ("has half a million people", "half a million", 5e5, None),
        ("has two and a half million", "two and a half million", 2.5e6, None),
        (
            "has three hundred and twenty-five thousand",
            "three hundred and twenty-five thousand",
            325e3,
            None,
        ),
        ("is twelve miles long", "twelve miles", 12, "mi"),
        ("is 2½ miles long", "2½ miles", 2.5, "mi"),
        ("is 2 1/2 miles long", "2 1/2 miles", 2.5, "mi"),
        ("a 3-3/4-mile walk", "3-3/4-mile", 3.75, "mi"),
        ("is 2 ½ miles long", "2 ½ miles", 2.5, "mi"),
        ("cost EUR12.4 million", "EUR12.4 million", 12.4e6, "€"),
        ("lies 135 m below sea level", "135 m", -135, "m"),
        ("lies 135 m above sea level", "135 m", 135, "m"),
        ("fell to minus 61.5 °C", "minus 61.5 °C", -61.5, "°C"),
        ("fell to 40 °F below zero", "40 °F", -40, "°F"),
        ("had 500 men", "500", 500, None),
    ],
)
def test_spellings(text, words, amount, unit):
    [written] = find_quantities(text)
    assert text[written.start : written.end] == words
    assert written.amount == pytest.approx(amount)
    assert written.unit is UNIT_BY_SPELLING.get(unit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$30–35 million", [(30e6, "$"), (35e6, "$")]),
        ("$30 -$35M", [(30e6, "$"), (35e6, "$")]),
        ("between 2 and 3 billion euros", [(2e9, "€"), (3e9, "€")]),
        ("500 to 2 million", [(500, None), (2e6, None)]),
        ("10-12 km", [(10, "km"), (12, "km")]),
        ("in 1950 and 2500 km on", [(1950, None), (2500, "km")]),
        ("5 kg and 12 km", [(5, "kg"), (12, "km")]),
        ("28 m (92 ft) below sea level", [(-28, "m"), (-92, "ft")]),
    ],
)
def test_neighbouring_amounts_share_what_only_one_says(text, expected):
    read = [(each.amount, each.unit) for each in find_quantities(text)]
    assert read == [(amount, UNIT_BY_SPELLING.get(unit)) for amount, unit in expected]


@pytest.mark.parametrize(
    "text", ["the 5th B52", "at 10:30", "version 1.2.3", "two men, three days"]
)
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


@given(
    st.lists(
        st.sampled_from(
            [
                *"0123456789 ,.-−$%\n",
                "US",
                "km",
                "ft",
                "in",
                "million",
                "sq",
                " two",
                " minus ",
                "Rs",
                "M",
            ]
        )
    )
)
def test_amounts_come_in_order_and_never_overlap(parts):
    edges = [edge for each in find_quantities("".join(parts)) for edge in (each.start, each.end)]
    assert edges == sorted(edges)
