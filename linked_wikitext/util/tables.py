"""The rows of a CSV or TSV file, whatever its separator."""

import csv
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from linked_wikitext.util.errors import LinkedWikitextError

Row = tuple[int, list[str]]
"""The number of its first line, and its cells."""

SEPARATORS = "\t;,|"
_TELLING_LINES = 50
_MAX_CELL_CHARACTERS = 32 << 20


def with_separator(
    lines: Iterable[tuple[int, str]], fits: Callable[[list[str]], bool]
) -> tuple[str, Iterator[tuple[int, str]]]:
    """The separator under which most of the first lines fit, and all the lines again."""
    lines = iter(lines)
    first = list(islice(lines, _TELLING_LINES))

    def fitting(separator: str) -> int:
        return sum(fits(_cells(line, separator)) for _, line in first)

    return max(SEPARATORS, key=fitting), chain(first, lines)


def quoted_rows(lines: Iterable[tuple[int, str]], separator: str, origin: str) -> Iterator[Row]:
    """As spreadsheets write them: a cell in quotes may hold separators, quotes and line breaks."""
    csv.field_size_limit(_MAX_CELL_CHARACTERS)
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for number, line in lines:
            numbers.append(number)
            yield line

    try:
        for cells in csv.reader(texts(), delimiter=separator, strict=True):
            if any(map(str.strip, cells)):
                yield numbers[0], cells
            numbers.clear()
    except csv.Error as error:
        raise LinkedWikitextError(
            f"{origin}, line {numbers[0]} starts a row that cannot be read ({error}). "
            'Put a cell that holds quotes in quotes, and write each quote inside it as "".'
        ) from error


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator), [])
    except csv.Error:
        return []
