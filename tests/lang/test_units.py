import json

import pytest

from linked_wikitext.lang.units import SCALES, UNIT_BY_SPELLING, convert, scales_by_pint


def test_the_table_is_what_pint_gives():
    # Releases of pint differ on whether an acre is the US survey's, by four parts in a million.
    assert json.loads(SCALES.read_bytes()) == pytest.approx(scales_by_pint(), rel=1e-5)


@pytest.mark.parametrize(
    ("amount", "source", "target", "result"),
    [
        (1, "mi", "km", 1.609344),
        (2, "km2", "ha", 200),
        (100, "°C", "°F", 212),
        (0, "K", "°C", -273.15),
    ],
)
def test_conversions(amount, source, target, result):
    assert convert(amount, UNIT_BY_SPELLING[source], UNIT_BY_SPELLING[target]) == pytest.approx(
        result
    )
