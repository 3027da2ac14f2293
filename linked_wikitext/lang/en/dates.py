"""Reading dates in prose."""

import re
from collections.abc import Iterator

from linked_wikitext.core.facts import CENTURY, DAY, DECADE, MONTH, YEAR
from linked_wikitext.lang.names import MONTHS
from linked_wikitext.lang.written import Day, WrittenDate

_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_ORDINAL_WORDS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth",
    "eighteenth", "nineteenth", "twentieth", "twenty-first",
)  # fmt: skip

_MONTH = rf"(?:{'|'.join(MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th)?"
_BC = r"(?:BCE?|B\.C\.(?:E\.)?)(?!\w)"
_AD = r"(?:AD|CE|A\.D\.|C\.E\.)(?!\w)"
_YEAR = rf"(?:{_AD} [0-9]{{1,4}}|[0-9]{{1,4}} (?:{_BC}|{_AD})|[0-9]{{3,4}})"
_ANY_YEAR = rf"(?:{_YEAR}|[1-9][0-9]?(?! {_MONTH}))"
_TO = r"(?: ?[–—-] ?| (?:to|and|until|or) )"
_COMMA = r"(?: ?, ?| )"
_END = r"(?![\w%]|[.,:][0-9])"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace(" ", r"\s") + _END)


# A group called `first` is the opening end of a range, which borrows what it leaves out.
_DAY_FIRST = _pattern(
    rf"(?:(?P<first>(?P<day0>{_DAY})(?: (?P<month0>{_MONTH}))?){_TO})?"
    rf"(?P<last>(?P<day>{_DAY}) (?:of )?(?P<month>{_MONTH}){_COMMA}(?P<year>{_ANY_YEAR}))"
)
_MONTH_FIRST = _pattern(
    rf"(?P<last>(?P<month>{_MONTH}) (?:the )?(?P<day>{_DAY}){_COMMA}(?P<year>{_ANY_YEAR}))"
)
_MONTH_FIRST_RANGE = _pattern(
    rf"(?P<first>(?P<month0>{_MONTH}) (?P<day0>{_DAY})){_TO}"
    rf"(?P<last>(?:(?P<month>{_MONTH}) )?(?P<day>{_DAY}){_COMMA}(?P<year>{_YEAR}))"
)
_MONTH_AND_YEAR = _pattern(
    rf"(?:(?P<first>(?P<month0>{_MONTH})){_TO})?"
    rf"(?P<last>(?P<month>{_MONTH})(?:{_COMMA}| of )(?P<year>{_YEAR}))"
)
_ISO = _pattern(r"([0-9]{4}) ?([-/]) ?([01][0-9]) ?\2 ?([0-3][0-9])")
_NUMERIC = _pattern(r"([0-3]?[0-9])([./-])([0-3]?[0-9])\2([0-9]{4})")
_DECADE = _pattern(rf"([0-9]{{2,3}}0)['’]?s(?: (?P<bc>{_BC}))?")
_CENTURY = _pattern(
    rf"(?:([12]?[0-9])(?:st|nd|rd|th)|((?i:{'|'.join(reversed(_ORDINAL_WORDS))})))"
    rf"(?: ?- ?| )[Cc]entury(?: (?:(?P<bc>{_BC})|{_AD}))?"
)
_YEAR_RANGE = _pattern(rf"(?P<first>[0-9]{{1,4}}){_TO}(?P<last>[0-9]{{1,4}} (?:{_BC}|{_AD}))")
_SHORT_RANGE = _pattern(r"(?P<first>[12][0-9]{3}) ?[–/-] ?(?P<last>[0-9]{2})")
_LONE_YEAR = _pattern(_YEAR)

_NUMBER_START = re.compile(r"[0-9](?<![\w$€£¥#][0-9])(?<![0-9][.,:][0-9])")
_WORD_START = re.compile(
    rf"\b(?:{_MONTH}|{_AD}|(?i:{'|'.join(reversed(_ORDINAL_WORDS))})(?=[\s-]+[Cc]entury))"
)
_YEAR_LEAD = re.compile(r"(?:\b(?:[Ii]n|year|[Ss]ince|until|circa|around|ca?\.)\s|[(–]\s?)$")


def find_dates(text: str) -> Iterator[WrittenDate]:
    """Every date in the text, in order and without overlap. Nothing depends on today's date."""
    numbers = {match.start() for match in _NUMBER_START.finditer(text)}
    free_from = 0
    for start in sorted(numbers | _word_starts(text)):
        if start >= free_from:
            dates = _at_number(text, start) if start in numbers else _at_word(text, start)
            if dates:
                yield from dates
                free_from = dates[-1].end


def _word_starts(text: str) -> set[int]:
    """Where a month, an era or a spelled-out century begins."""
    starts: set[int] = set()
    for stem in (*_MONTH_NUMBERS, "AD", "A.D", "entury"):
        position = text.find(stem)
        while position >= 0:
            if stem == "entury":
                found = _WORD_START.finditer(text, max(position - 16, 0), position + 6)
                starts.update(match.start() for match in found)
            elif _WORD_START.match(text, position):
                starts.add(position)
            position = text.find(stem, position + 1)
    return starts


def _at_word(text: str, start: int) -> list[WrittenDate]:
    for pattern in (_MONTH_FIRST_RANGE, _MONTH_FIRST, _MONTH_AND_YEAR):
        if match := pattern.match(text, start):
            return _calendar_dates(match)
    if match := _CENTURY.match(text, start):
        return [_century(match)]
    match = _LONE_YEAR.match(text, start)
    return _years((match.span(), _year(match[0]))) if match else []


def _at_number(text: str, start: int) -> list[WrittenDate]:
    if match := _DAY_FIRST.match(text, start):
        return _calendar_dates(match)
    if match := _ISO.match(text, start):
        return _full_date(match.span(), (int(match[1]), int(match[3]), int(match[4])))
    if match := _NUMERIC.match(text, start):
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        return _full_date(match.span(), (year, other, one), (year, one, other))
    if match := _DECADE.match(text, start):
        year = -int(match[1]) if match["bc"] else int(match[1])
        return [WrittenDate(*match.span(), DECADE, ((year, 0, 0),))]
    if match := _CENTURY.match(text, start):
        return [_century(match)]
    if match := _YEAR_RANGE.match(text, start):
        first, last = int(match["first"]), _year(match["last"])
        return _years(
            (match.span("first"), -first if last < 0 else first), (match.span("last"), last)
        )
    if match := _SHORT_RANGE.match(text, start):
        first = int(match["first"])
        last = first + (int(match["last"]) - first) % 100
        return _years((match.span("first"), first), (match.span("last"), last))
    match = _LONE_YEAR.match(text, start)
    return _years((match.span(), _year(match[0]))) if match and _is_year(match) else []


def _is_year(match: re.Match[str]) -> bool:
    """Whether a bare number is a year. One of three digits needs a word or a mark that says so."""
    if not match[0].isdigit():
        return True
    if len(match[0]) == 4:
        return 1000 <= int(match[0]) <= 2100
    before = match.string[max(match.start() - 8, 0) : match.start()]
    return _YEAR_LEAD.search(before) is not None


def _calendar_dates(match: re.Match[str]) -> list[WrittenDate]:
    groups = match.groupdict()
    year = _year(groups["year"])
    month = _MONTH_NUMBERS[(groups["month"] or groups["month0"])[:3]]
    ends = [("last", year, month, groups.get("day"))]
    if groups.get("first"):
        opening = _MONTH_NUMBERS[groups["month0"][:3]] if groups["month0"] else month
        ends.insert(0, ("first", year - (opening > month), opening, groups.get("day0")))
    return [
        date
        for group, year, month, day in ends
        for date in (
            _full_date(match.span(group), (year, month, int(day.rstrip("stndrh"))))
            if day
            else [WrittenDate(*match.span(group), MONTH, ((year, month, 0),))]
        )
    ]


def _full_date(span: tuple[int, int], *readings: Day) -> list[WrittenDate]:
    possible = tuple(
        day for day in dict.fromkeys(readings) if 0 < day[1] <= 12 and 0 < day[2] <= 31
    )
    return [WrittenDate(*span, DAY, possible)] if possible else []


def _years(*years: tuple[tuple[int, int], int]) -> list[WrittenDate]:
    return [WrittenDate(*span, YEAR, ((year, 0, 0),)) for span, year in years if year]


def _century(match: re.Match[str]) -> WrittenDate:
    number = int(match[1]) if match[1] else _ORDINAL_WORDS.index(match[2].casefold()) + 1
    return WrittenDate(*match.span(), CENTURY, (((-100 if match["bc"] else 100) * number, 0, 0),))


def _year(written: str) -> int:
    number = int("".join(filter(str.isdigit, written)))
    return -number if "B" in written else number
