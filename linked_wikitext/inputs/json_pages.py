"""The records of JSONL, of a JSON array or of one object, each as a page."""

import io
import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import count

import msgspec

from linked_wikitext.core.document import RawPage
from linked_wikitext.inputs.forms import MAX_PAGE_BYTES, TOO_LARGE, holds_lines, title_in_name
from linked_wikitext.inputs.streams import BUFFER_BYTES, reader
from linked_wikitext.inputs.wikiextractor import is_redirect
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import check_blank_lines, encoding_of

_SPREAD_JSON = re.compile(r"\[|[^\r\n]*[{[,][ \t]*[\r\n]+[ \t\"]")
_BETWEEN_RECORDS = re.compile(r"\s*(?:[,\[]\s*)?")


def json_pages(
    stream: io.BufferedReader, head: bytes, origin: str, name: str | None
) -> Iterator[RawPage]:
    """The content tells which it is, whatever the suffix."""
    encoding = encoding_of(head)
    start = head.decode(encoding, "replace").lstrip()
    is_spread = _SPREAD_JSON.match(start) is not None
    if holds_lines(name or "") and not is_spread:
        yield from _lines(stream, origin, encoding)
        return
    content = stream.read(MAX_PAGE_BYTES + 1)
    if len(content) > MAX_PAGE_BYTES and start.startswith("["):
        yield from _long_array(io.TextIOWrapper(reader(stream, content), encoding), origin)
        return
    title = title_in_name(name) if name else None
    try:
        whole = msgspec.json.decode(content.decode(encoding), type=msgspec.Raw)
        entries = msgspec.json.decode(whole, type=list[msgspec.Raw]) if start[0] == "[" else None
    except (UnicodeError, msgspec.DecodeError, RecursionError):
        if start and not is_spread:
            yield from _lines(reader(stream, content), origin, encoding)
            return
        entries = None
    if entries is None:
        yield RawPage(origin, "json", content, title)
    for number, entry in enumerate(entries or (), 1):
        yield RawPage(f"{origin}, record {number}", "json", bytes(entry))


def _long_array(text: io.TextIOWrapper, origin: str) -> Iterator[RawPage]:
    decode, held, position = json.JSONDecoder().raw_decode, "", 0
    for number in count(1):
        place = f"{origin}, record {number}"
        while True:
            start = _BETWEEN_RECORDS.match(held, position).end()  # type: ignore[union-attr]
            if held.startswith("]", start):
                return
            try:
                position = decode(held, start)[1]
                break
            except (ValueError, RecursionError) as error:
                held, position = held[position:], 0
                # What is held doubles, so that a long record is parsed only a few times.
                if len(held) > MAX_PAGE_BYTES or not (more := text.read(len(held) + (1 << 20))):
                    raise LinkedWikitextError(
                        f"{place} is not valid JSON, is cut short, or is larger than "
                        f"{MAX_PAGE_BYTES >> 20} MiB. Mend it, or put one record on each line."
                    ) from error
                held += more
        yield RawPage(place, "json", held[start:position].encode())


def _lines(stream: io.BufferedReader, origin: str, encoding: str) -> Iterator[RawPage]:
    # Latin-1 passes bytes through, so that a worker decodes them and one bad line stays one.
    wide = encoding != "utf-8-sig"
    text = io.TextIOWrapper(stream, encoding if wide else "latin-1")
    number = last_filled = 0
    while line := text.readline(MAX_PAGE_BYTES + 1):
        number += 1
        place = f"{origin}, line {number}"
        if len(line) > MAX_PAGE_BYTES:
            while line and not line.endswith("\n"):
                line = text.readline(BUFFER_BYTES)
            yield RawPage(place, "json", b"", refusal=TOO_LARGE)
        elif content := line.encode("utf-8" if wide else "latin-1").removeprefix(BOM_UTF8).strip():
            last_filled = number
            if not is_redirect(content):
                yield RawPage(place, "json", content)
        else:
            check_blank_lines(number - last_filled, place)
