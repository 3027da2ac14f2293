"""Reading dates in prose."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from linked_wikitext.core.facts import CENTURY, DAY, DECADE, MONTH, YEAR
from linked_wikitext.lang.en.number_words import ORDINAL, ordinal_value
from linked_wikitext.lang.names import MONTHS
from linked_wikitext.lang.written import Day, WrittenDate

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_MONTH_NAMES = rf"(?:{'|'.join(MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
_MONTH = f"(?ai:{_MONTH_NAMES})"
_SHORT_MONTH = rf"(?ai:{'|'.join(MONTHS)}|Sept|{'|'.join(_MONTH_NUMBERS)})"
_DAY = rf"(?:[0-3]?[0-9](?i:st|nd|rd|th)?|{ORDINAL})"
_BC = r"(?:BCE?|B\.C\.(?:E\.)?)(?!\w)"
_AD = r"(?:AD|CE|A\.D\.|C\.E\.)(?!\w)"
_ERA_NUMBER = r"(?:[0-9]{1,3},[0-9]{3}|[0-9]{1,6})"
_ERA_YEAR = rf"{_ERA_NUMBER} (?:{_BC}|{_AD})"
_YEAR = rf"(?:{_AD} [0-9]{{1,4}}|{_ERA_YEAR}|[0-9]{{3,4}})"
_ANY_YEAR = rf"(?:{_YEAR}|[1-9][0-9]?(?! {_MONTH}))"
_TO = r"(?: ?[–—-] ?| (?:to|and|until|or) )"
_COMMA = r"(?: ?, ?| )"
_END = r"(?![\w%]|[.,:][0-9])"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace(" ", r"\s") + _END)


# A group called `first` is the opening end of a range, which borrows what it leaves out.
_DAY_FIRST = _pattern(
    rf"(?:(?P<first>(?P<day0>{_DAY})(?: (?P<month0>{_MONTH}))?){_TO})?"
    rf"(?P<last>(?P<day>{_DAY}) (?:(?:day )?of )?(?P<month>{_MONTH}){_COMMA}(?P<year>{_ANY_YEAR}))"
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
_BARE_DAY, _BARE_MONTH, _BARE_YEAR = (
    "(?P<day>[0-3]?[0-9])",
    f"(?P<month>{_SHORT_MONTH})",
    "(?P<year>[0-9]{4})",
)
_JOINED = [
    _pattern(rf"(?P<last>{one}(?P<mark>[-/.]?){_BARE_MONTH}(?P=mark){other})")
    for one, other in ((_BARE_DAY, _BARE_YEAR), (_BARE_YEAR, _BARE_DAY))
]
"""`17-Oct-1988`, `17OCT1988` and `1988-Oct-17`."""
_JOINED_MONTH_FIRST = _pattern(
    rf"(?P<last>{_BARE_MONTH}(?P<mark>[-/]){_BARE_DAY}(?P=mark){_BARE_YEAR})"
)
_ISO = _pattern(r"([0-9]{4}) ?([-/.]) ?([01]?[0-9]) ?\2 ?([0-3]?[0-9])")
_NUMERIC = _pattern(r"([0-3]?[0-9])([./-])([0-3]?[0-9])\2([0-9]{4})")
_DECADE = _pattern(rf"([0-9]{{2,3}}0)['’]?s(?: (?P<bc>{_BC}))?")
_CENTURY = _pattern(
    rf"([12]?[0-9](?:st|nd|rd|th)|{ORDINAL})(?: ?- ?| )[Cc]entury(?: (?:(?P<bc>{_BC})|{_AD}))?"
)
_YEAR_RANGE = _pattern(rf"(?P<first>{_ERA_NUMBER}){_TO}(?P<last>{_ERA_YEAR})")
_SHORT_RANGE = _pattern(r"(?P<first>[12][0-9]{3}) ?[–/-] ?(?P<last>[0-9]{2})")
_LONE_YEAR = _pattern(_YEAR)

_NUMBER_START = re.compile(r"[0-9](?<![\w$€£¥#][0-9])(?<![0-9][.,:][0-9])")
_WORD_START = re.compile(rf"\b(?:{_MONTH}|{_AD})")
_ORDINAL_BEFORE = re.compile(rf"\b{ORDINAL}(?:\s(?:day\s)?of)?[\s-]+\Z")
_LONGEST_ORDINAL = 24
_DAY_ENDINGS = ("of", "st", "nd", "rd", "th")
_TELLING_CHARACTERS = 2000
_MONTH_STEMS = [name[:3] for name in MONTHS]
_PART_OF = re.compile(r"\b(?i:mid|early|late)-\Z")
_YEAR_LEAD = re.compile(r"(?:\b(?:[Ii]n|year|[Ss]ince|until|circa|around|ca?\.)\s|[(–]\s?)$")


def find_dates(text: str) -> Iterator[WrittenDate]:
    """Every date in the text, in order and without overlap. Nothing depends on today's date."""
    numbers = {match.start() for match in _NUMBER_START.finditer(text)}
    free_from = 0
    for start in sorted(numbers | _word_starts(text)):
        if start >= free_from:
            dates = _at_number(text, start) if start in numbers else _at_word(text, start)
            if dates:
                # `mid-1930s` is one token.
                is_joined = start in numbers and text[start - 1 : start] == "-"
                if is_joined and (part := _PART_OF.search(text, max(start - 6, free_from), start)):
                    dates[0] = replace(dates[0], start=part.start())
                yield from dates
                free_from = dates[-1].end


def _word_starts(text: str) -> set[int]:
    """Where a month, an era, or the spelled-out number of a day or a century begins."""
    # `may` and `march` are months only in a text that has no capitals to say so.
    is_lower = text[:_TELLING_CHARACTERS].islower()
    months = map(str.lower, _MONTH_STEMS) if is_lower else _MONTH_STEMS
    starts: set[int] = set()
    for stem in (*months, *map(str.upper, _MONTH_STEMS), "AD", "A.D", "entury"):
        position = text.find(stem)
        while position >= 0:
            is_century = stem == "entury"
            if not is_century and _WORD_START.match(text, position):
                starts.add(position)
            if is_century or (position in starts and text.endswith(_DAY_ENDINGS, 0, position - 1)):
                end = position - 1 if is_century else position
                found = _ORDINAL_BEFORE.search(text, max(end - _LONGEST_ORDINAL, 0), max(end, 0))
                starts.update([found.start()] if found else ())
            position = text.find(stem, position + 1)
    return starts


def _at_word(text: str, start: int) -> list[WrittenDate]:
    for pattern in (
        _MONTH_FIRST_RANGE,
        _MONTH_FIRST,
        _MONTH_AND_YEAR,
        _JOINED_MONTH_FIRST,
        _DAY_FIRST,
    ):
        if match := pattern.match(text, start):
            return _calendar_dates(match)
    if match := _CENTURY.match(text, start):
        return [_century(match)]
    match = _LONE_YEAR.match(text, start)
    return _years((match.span(), _year(match[0]))) if match else []


def _at_number(text: str, start: int) -> list[WrittenDate]:
    for pattern in (_DAY_FIRST, *_JOINED):
        if match := pattern.match(text, start):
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
        first, last = _year(match["first"]), _year(match["last"])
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
    month = _MONTH_NUMBERS[(groups["month"] or groups["month0"])[:3].casefold()]
    ends = [("last", year, month, groups.get("day"))]
    if groups.get("first"):
        opening = _MONTH_NUMBERS[groups["month0"][:3].casefold()] if groups["month0"] else month
        ends.insert(
            0, ("first", year - 1 if opening > month else year, opening, groups.get("day0"))
        )
    return [
        date
        for group, year, month, day in ends
        for date in (
            _full_date(match.span(group), (year, month, ordinal_value(day)))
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
    number = ordinal_value(match[1])
    return WrittenDate(*match.span(), CENTURY, (((-100 if match["bc"] else 100) * number, 0, 0),))


def _year(written: str) -> int:
    number = int("".join(filter(str.isdigit, written)))
    return -number if "B" in written else number
