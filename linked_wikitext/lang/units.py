"""The units that we recognise in prose. pint converts between them; it never reads the text."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from linked_wikitext.util.paths import PACKAGE_DATA

SCALES = PACKAGE_DATA / "unit_scales.json"
"""pint worked these scales out beforehand, because loading it takes most of a second."""


@dataclass(frozen=True, slots=True)
class Unit:
    ids: tuple[str, ...]
    """These are the unit's items in Wikidata."""
    measure: str
    """Units of one measure convert into each other."""
    expression: str
    """What pint calls it."""
    spellings: tuple[str, ...]
    symbol: str
    """The usual one, if it has any."""


# items | measure | pint | words, which also take a plural | symbols
_TABLE = """
Q11573 | length | meter | metre, meter | m
Q828224 | length | kilometer | kilometre, kilometer | km
Q174728 | length | centimeter | centimetre, centimeter | cm
Q174789 | length | millimeter | millimetre, millimeter | mm
Q253276 | length | mile | mile, statute mile | mi
Q93318 | length | nautical_mile | nautical mile | nmi
Q3710 | length | foot | foot, feet | ft
Q218593 | length | inch | inch, inches | in
Q482798 | length | yard | yard | yd
Q712226 | area | kilometer**2 | square kilometre, square kilometer | km2, km², sq km, square km
Q25343 | area | meter**2 | square metre, square meter | m2, m², sq m
Q232291 | area | mile**2 | square mile | sq mi, sqmi, mi2, mi²
Q857027 | area | foot**2 | square foot, square feet | sq ft, sqft, ft2, ft²
Q35852 | area | hectare | hectare | ha
Q81292 | area | acre | acre |
Q25517 | volume | meter**3 | cubic metre, cubic meter | m3, m³
Q4243638 | volume | kilometer**3 | cubic kilometre, cubic kilometer | km3, km³
Q1545979 | volume | foot**3 | cubic foot, cubic feet | cu ft
Q11582 | volume | liter | litre, liter | L
Q794261 | flow | meter**3/second | cubic metres per second, cubic meters per second | m3/s, m³/s
| flow | foot**3/second | cubic feet per second | cu ft/s
Q11570 | mass | kilogram | kilogram, kilo | kg
Q41803 | mass | gram | gram | g
Q191118 | mass | metric_ton | tonne, metric ton | t
Q667419 | mass | long_ton | long ton |
Q469356 | mass | short_ton | short ton |
Q100995 | mass | pound | pound | lb, lbs
Q48013 | mass | ounce | ounce | oz
Q11574 | time | second | second | sec
Q7727 | time | minute | minute | min
Q25235 | time | hour | hour | h, hr
Q573 | time | day | day |
Q577 Q24564698 Q1092296 | years | year | year |
Q180154 | speed | kilometer/hour | kilometres per hour, kilometers per hour | km/h
Q211256 | speed | mile/hour | miles per hour | mph
Q182429 | speed | meter/second | metres per second, meters per second | m/s
Q128822 | speed | knot | knot | kn
Q25267 | temperature | degC | degrees Celsius | °C, ° C
Q42289 | temperature | degF | degrees Fahrenheit | °F, ° F
Q11579 | temperature | kelvin | kelvin | K
Q25236 | power | watt | watt | W
Q3320608 | power | kilowatt | kilowatt | kW
Q6982035 | power | megawatt | megawatt | MW
Q11229 | percent | | percent, per cent | %
Q4917 | US dollars | | dollar, US dollar, U.S. dollar | $, US$, USD
Q4916 | euros | | euro | €, EUR
Q25224 | sterling | | pounds sterling | £, GBP
Q8146 | yen | | yen | ¥, JP¥, JPY
Q39099 | renminbi | | yuan | CN¥, RMB, CNY
Q80524 | rupees | | rupee | ₹, INR, Rs, Rs.
Q1104069 | Canadian dollars | | Canadian dollar | C$, CA$, CAD
Q259502 | Australian dollars | | Australian dollar | A$, AU$, AUD
Q25344 | Swiss francs | | Swiss franc | CHF
"""


def _unit(row: str) -> Unit:
    ids, measure, expression, names, symbols = (cell.strip() for cell in row.split("|"))
    spellings = [*names.split(", "), *(f"{name}s" for name in names.split(", "))]
    signs = symbols.split(", ")
    return Unit(
        tuple(ids.split()), measure, expression, (*spellings, *filter(None, signs)), signs[0]
    )


UNITS = tuple(map(_unit, _TABLE.strip().splitlines()))
UNIT_BY_ID = {identifier: unit for unit in UNITS for identifier in unit.ids}
UNIT_BY_SPELLING = {spelling: unit for unit in UNITS for spelling in unit.spellings}


def convert(amount: float, source: Unit, target: Unit) -> float:
    """The amount in another unit of the same measure."""
    if source is target:
        return amount
    scale, offset = _conversion(source.expression, target.expression)
    return amount * scale + offset


@cache
def _conversion(source: str, target: str) -> tuple[float, float]:
    scales = json.loads(SCALES.read_bytes())
    if source in scales and target in scales:
        return scales[source] / scales[target], 0.0
    zero, one = (_registry().Quantity(amount, source).m_as(target) for amount in (0.0, 1.0))
    return one - zero, zero


def scales_by_pint() -> dict[str, float]:
    """What `SCALES` holds: each unit in base units, unless its zero is not theirs."""
    amounts = {
        unit.expression: [
            _registry().Quantity(n, unit.expression).to_base_units().m for n in (0.0, 1.0)
        ]
        for unit in UNITS
        if unit.expression
    }
    return {name: float(f"{one:.14g}") for name, (zero, one) in amounts.items() if not zero}


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
