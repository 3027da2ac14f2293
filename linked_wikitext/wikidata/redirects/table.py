"""The store's table of Wikipedia's redirects, from any mix of files."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

from linked_wikitext.core.titles import normalise_title
from linked_wikitext.store.layout import text_key
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.store.writer import StoreWriter
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import Advance, track
from linked_wikitext.wikidata.redirects.files import (
    Redirect,
    form_of,
    sql_rows,
    tsv_redirects,
    xml_redirects,
)
from linked_wikitext.wikidata.redirects.snapshot import snapshot_redirects
from linked_wikitext.wikidata.redirects.sql import SqlRow

_log = logging.getLogger(__name__)
_BATCH = 4096
_TITLE, _TARGET = b"\0", b"\1"


def write_redirects(
    files: Sequence[Path], writer: StoreWriter, scratch: Path, threads: int
) -> None:
    """Where a title redirects twice, the later file or line wins."""
    sorter = Sorter(scratch / "redirects", BytesCodec())
    forms = {file: form_of(file) for file in files}
    tables = [file for file in forms if forms[file] == "sql"]
    with track("Reading redirects") as advance:
        for rank, (file, form) in enumerate(forms.items()):
            if form == "xml":
                redirects = xml_redirects(file, threads)
            elif form == "tsv":
                redirects = tsv_redirects(file)
            elif form != "sql":
                redirects = snapshot_redirects(file, is_archive=form == "archive")
            elif file == tables[-1]:
                redirects = _joined(tables, scratch, advance)
            else:
                continue
            if not _add_all(sorter, _entries(redirects, rank), advance):
                _log.warning("%s holds no redirect between articles.", file)
    writer.counts.redirects = writer.append("redirects", _latest(sorted_entries(sorter)))


def _entries(redirects: Iterable[Redirect], rank: int) -> Iterator[bytes]:
    for order, redirect in enumerate(redirects, rank << 40):
        title, target = map(normalise_title, redirect)
        if title and target and title != target:
            yield b"%b\0%b%b" % (text_key(title), order.to_bytes(8), target.encode())


def _latest(entries: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
    for key, group in groupby(entries, lambda entry: entry[: entry.index(0)]):
        yield key, max(group)[len(key) + 9 :]


def _add_all(sorter: Sorter[list[bytes]], entries: Iterator[bytes], advance: Advance) -> int:
    count = 0
    while batch := list(islice(entries, _BATCH)):
        sorter.add(batch)
        count += len(batch)
        advance(len(batch))
    return count


def _joined(files: list[Path], scratch: Path, advance: Advance) -> Iterator[Redirect]:
    """`page` has each page's title and `redirect` its target. Sorting by page id pairs them."""
    sorter = Sorter(scratch / "pages", BytesCodec())
    tables: set[str] = set()
    for file in files:
        _add_all(sorter, _page_entries(file, tables), advance)
    if len(tables) == 1:
        (missing,) = {"page", "redirect"} - tables
        raise LinkedWikitextError(
            f"{files[0]} needs the {missing} table too, and no file has rows of it. "
            f"Add the same dump's {missing}.sql with another --redirects."
        )
    for _, group in groupby(sorted_entries(sorter), lambda entry: entry[:8]):
        texts = {entry[8:9]: entry[9:].decode() for entry in group}
        if len(texts) == 2:
            yield texts[_TITLE], texts[_TARGET]


def _page_entries(file: Path, tables: set[str]) -> Iterator[bytes]:
    for row in sql_rows(file):
        tables.add(row.table)
        try:
            if entry := _page_entry(row):
                yield entry
        except UnicodeEncodeError:
            continue  # No link can lead to a title that is not UTF-8.
        except (KeyError, ValueError, OverflowError) as error:
            raise LinkedWikitextError(
                f"{file}, line {row.line}: this row of `{row.table}` is not one of MediaWiki's "
                "page or redirect table. Name page.sql and redirect.sql."
            ) from error


def _page_entry(row: SqlRow) -> bytes | None:
    """An article's title or its target, after its page id. None for every other row."""
    values = row.values
    if row.table == "page":
        page, kind, text = values["page_id"], _TITLE, values["page_title"]
        wanted = values["page_namespace"] == "0" and values.get("page_is_redirect") != "0"
    else:
        page, kind, text = values["rd_from"], _TARGET, values["rd_title"]
        wanted = values["rd_namespace"] == "0" and not values.get("rd_interwiki")
    return int(page or "").to_bytes(8) + kind + text.encode() if wanted and text else None
