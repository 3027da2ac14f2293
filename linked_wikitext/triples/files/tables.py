"""Telling a table of triples from one of entities, of edges or of names."""

import logging
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from linked_wikitext.triples.files.entity_table import EntityTable, is_key_heading
from linked_wikitext.triples.files.triple_table import edge_columns, name_triples, row_triples
from linked_wikitext.triples.options import GraphOptions
from linked_wikitext.triples.triple import Triples
from linked_wikitext.util.tables import Row

_log = logging.getLogger(__name__)
_MOST_TITLE_ROWS, _TELLING_ROWS = 5, 50
_WIKIDATA_ID = re.compile(r"[QP][0-9]+")
_LIKE_A_VALUE = re.compile(r"[-+($€£]?[0-9].*|[A-Z]\w*[a-z].*")


def table_triples(
    rows: Iterator[Row],
    path: Path,
    options: GraphOptions,
    database: sqlite3.Connection,
    skipped: Counter[str],
    is_alone: bool,
) -> Triples:
    first = list(islice(rows, _TELLING_ROWS))
    titles = next((n for n, row in enumerate(first[: _MOST_TITLE_ROWS + 1]) if len(row[1]) > 1), 0)
    if not first:
        return iter(())
    header, sample = first[titles][1], [cells for _, cells in first[titles + 1 :]]
    below = chain(first[titles + 1 :], rows)
    is_named = any(each in header for each in (options.id_column, options.name_column))
    if not is_named and (columns := edge_columns(header, is_alone)):
        return row_triples(below, path, columns, len(header))
    if not is_alone and _lists_names([header, *sample]):
        return name_triples(chain(first[titles:], rows))
    if is_named or _heads_entities(header, sample, options):
        return EntityTable(header, path, options, database, skipped).triples(below)
    if len(header) != 3:
        return row_triples(chain(first, rows), path)
    for number, _ in first[:titles]:
        _log.warning("%s, line %d has one cell, and is taken for a title.", path, number)
    return row_triples(chain(first[titles:], rows), path)


def _lists_names(rows: list[list[str]]) -> bool:
    """Say whether each row is an id and then its names, with no header, as Wikidata5M has them."""
    if is_key_heading(rows[0][0]) or len({cells[0] for cells in rows}) < len(rows) / 2:
        return False
    if all(len(cells) == 2 for cells in rows):
        return True
    is_wikidata = all(_WIKIDATA_ID.fullmatch(cells[0]) for cells in rows)
    seconds = [cells[1] for cells in rows if len(cells) > 1]
    is_ragged = len(set(map(len, rows))) > 2 or len(rows[0]) != 3
    return is_wikidata and is_ragged and not any(map(_WIKIDATA_ID.fullmatch, seconds))


def _heads_entities(header: list[str], sample: list[list[str]], options: GraphOptions) -> bool:
    """Three columns are triples unless the first row names them, or the middle has no relation."""
    if len(header) != 3:
        is_told = options.id_column or options.name_column
        is_even = len(header) > 3 and sum(len(cells) == 3 for cells in sample) <= len(sample) / 2
        return bool(is_told) or is_even or any(map(is_key_heading, header))
    middles = [cells[1] for cells in sample if len(cells) > 1]
    if header[1] in middles or any(each[:1].isdigit() for each in header):
        return False
    has_no_relations = sum(bool(_LIKE_A_VALUE.fullmatch(m)) for m in middles) > len(middles) / 2
    if is_key_heading(header[0]):
        return bool(sample) and (has_no_relations or header[0] not in (c[0] for c in sample))
    is_varied = len(set(middles)) > 0.8 * len(middles)
    is_heading = header[0].islower() or any(map(is_key_heading, header[1:]))
    return has_no_relations and (is_heading or (is_varied and middles[0][:1].isdigit()))
