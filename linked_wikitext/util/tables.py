"""The rows of a CSV or TSV file, whatever its separator."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise

from linked_wikitext.util.errors import LinkedWikitextError

Row = tuple[int, list[str]]
"""A row is the number of its first line, and its cells."""

SEPARATORS = "\t;,|"
_OPEN_QUOTE = re.compile(r'"(?:[^"]++|"")*+')
_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_TELLING_LINES = 50
_MAX_CELL_CHARACTERS = 32 << 20


def with_separator(
    lines: Iterable[tuple[int, str]], fits: Callable[[list[str]], int]
) -> tuple[str, Iterator[tuple[int, str]]]:
    """The separator under which most of the first lines fit, and all the lines again."""
    lines = iter(lines)
    first = list(islice(lines, _TELLING_LINES))

    def fitting(separator: str) -> int:
        return sum(fits(_cells(line, separator)) for _, line in first)

    return max(SEPARATORS, key=fitting), chain(first, lines)


def quoted_rows(lines: Iterable[tuple[int, str]], separator: str, origin: str) -> Iterator[Row]:
    """Read rows as spreadsheets write them: a quoted cell may hold separators and line breaks."""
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


def tab_rows(lines: Iterable[tuple[int, str]], origin: str) -> Iterator[Row]:
    """TSV has no quoting, but spreadsheets add it. A quote is text where the rows are whole so."""
    pairs, width = pairwise(chain(lines, [(0, "")])), 0
    for (number, line), (_, following) in pairs:
        cells = line.removesuffix("\n").split("\t")
        is_whole = len(cells) == width > 1 and (following.count("\t") + 1 == width or not following)
        if not is_whole and any(map(_OPEN_QUOTE.fullmatch, cells)):
            rest = chain([(number, line)], (this for this, _ in pairs))
            _, cells = next(quoted_rows(rest, "\t", origin), (number, []))
        else:
            cells = [c[1:-1].replace('""', '"') if _QUOTED.fullmatch(c) else c for c in cells]
        if any(map(str.strip, cells)):
            width = max(width, len(cells))
            yield number, cells


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator), [])
    except csv.Error:
        return []
