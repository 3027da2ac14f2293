"""Triples in TSV or CSV: a subject, a relation and an object on each row."""

import logging
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from linked_wikitext.triples.triple import Triple
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.tables import Row, quoted_rows, with_separator
from linked_wikitext.util.words import words

_log = logging.getLogger(__name__)
_HEADINGS = (
    words("subject subj s head h source from node1 entity"),
    words("relation predicate pred p property r rel edge label attribute"),
    words("object obj o tail t target to node2 value"),
)
_MOST_TITLE_ROWS = 5


def table_triples(path: Path) -> Iterator[tuple[int, Triple]]:
    rows = _rows(path)
    columns, first = _below_heading(rows, path)
    for number, cells in chain(first, rows):
        if len(cells) != 3 and columns is None:
            raise LinkedWikitextError(
                f"{path}, line {number} has {len(cells)} cell{'s' * (len(cells) != 1)}. Give a "
                "subject, a relation and an object, with the same separator on every line."
            )
        subject, relation, tail = (
            [cells[n] if n < len(cells) else "" for n in columns] if columns else cells
        )
        if not (subject and relation and tail):
            raise LinkedWikitextError(
                f"{path}, line {number} has an empty cell. Fill it in, or remove the line."
            )
        yield number, _triple(subject, relation, tail)


def _triple(subject: str, relation: str, tail: str) -> Triple:
    """An object in quotes is a value. What follows them may be its unit, its type or `@en`."""
    if tail[0] == '"' and (closing := tail.rfind('"')):
        return Triple(
            subject, relation, tail[1:closing], "text", tail[closing + 1 :].strip(" ^()<>")
        )
    return Triple(subject, relation, tail, "cell")


def _rows(path: Path) -> Iterator[Row]:
    """Without comments, the spaces around a cell, or empty cells at the end."""
    separator, lines = with_separator(read_lines(path), lambda cells: len(cells) >= 3)
    lines = (each for each in lines if not each[1].startswith("# "))
    if separator == "\t":
        rows: Iterator[Row] = ((number, _tab_cells(line)) for number, line in lines)
    else:
        rows = quoted_rows(((number, f"{line}\n") for number, line in lines), separator, str(path))
    for number, cells in rows:
        cells = list(map(str.strip, cells))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _tab_cells(line: str) -> list[str]:
    """Quotes mark a value, unless they are a spreadsheet's: doubled, or around the subject too."""
    cells = line.split("\t")
    if '"' not in line:
        return cells
    return [
        cell[1:-1].replace('""', '"')
        if len(cell) > 1 and cell[0] == cell[-1] == '"' and (line[0] == '"' or '""' in cell[1:-1])
        else cell
        for cell in cells
    ]


def _below_heading(rows: Iterator[Row], path: Path) -> tuple[list[int] | None, list[Row]]:
    """The columns that a header names, or else the first row of triples."""
    titles: list[Row] = []
    for number, cells in rows:
        if len(cells) == 1 and len(titles) < _MOST_TITLE_ROWS:
            titles.append((number, cells))
            continue
        if columns := _columns([cell.lower() for cell in cells]):
            return columns, []
        if len(cells) != 3:
            return None, [*titles, (number, cells)]
        for title, _ in titles:
            _log.warning("%s, line %d has one cell, and is taken for a title.", path, title)
        return None, [(number, cells)]
    return None, titles


def _columns(headings: list[str]) -> list[int] | None:
    found = [[n for n, each in enumerate(headings) if each in known] for known in _HEADINGS]
    return [numbers[0] for numbers in found] if all(found) else None
