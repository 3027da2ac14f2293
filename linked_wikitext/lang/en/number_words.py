"""Numbers that are spelled out: `twenty-first`, `two and a half million`."""

import re

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FIRST_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

CARDINALS = {word: number for number, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
SCALES = {
    "hundred": 2,
    "thousand": 3,
    "lakh": 5,
    "million": 6,
    "crore": 7,
    "billion": 9,
    "trillion": 12,
}
"""The power of ten that each word stands for."""

_ORDINALS = {word: number for number, word in enumerate(_FIRST_ORDINALS.split(), 1)}
_ORDINALS |= {f"twenty-{word}": 20 + number for word, number in _ORDINALS.items() if number < 10}
_ORDINALS |= {"thirtieth": 30, "thirty-first": 31}
ORDINAL = f"(?ai:{'|'.join(reversed(_ORDINALS))})".replace("-", r"[-\s]")
"""A pattern for the first to the thirty-first."""

_FRACTIONS = {"half a": 0.5, "a quarter of a": 0.25, "three quarters of a": 0.75, "a": 1}
_SMALL = (
    f"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_UNITS.split()[:9])}))?"
    f"|{'|'.join(reversed(_UNITS.split()))})"
)
_SCALE = f"(?:{'|'.join(SCALES)})"
CARDINAL = re.compile(
    rf"(?ai:(?:(?:{'|'.join(_FRACTIONS)})(?= {_SCALE})|{_SMALL}(?: and a half)?)"
    rf"(?: {_SCALE}s?(?: (?:and )?{_SMALL}\b)?){{0,5}})\b".replace(" ", r"\s")
)


def ordinal_value(written: str) -> int:
    """Return the value of `3`, `3rd` or `third`."""
    if written[0].isdigit():
        return int(written.rstrip("stndrhSTNDRH"))
    return _ORDINALS["-".join(written.casefold().split())]


def cardinal_value(written: str) -> float:
    """Return the value of a match of `CARDINAL`."""
    text = " ".join(written.casefold().replace("-", " ").split())
    fraction = next((each for each in _FRACTIONS if text.startswith(f"{each} ")), "")
    total, group = 0.0, float(_FRACTIONS.get(fraction, 0))
    for word in text.removeprefix(fraction).split():
        power = SCALES.get(word.removesuffix("s"))
        if power is None:
            group += CARDINALS.get(word, 0.5 if word == "half" else 0)
        elif power == SCALES["hundred"]:
            group *= 100
        elif group:
            total, group = total + group * 10**power, 0
        else:  # `a thousand million`
            total *= 10**power
    return total + group
