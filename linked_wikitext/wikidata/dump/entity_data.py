"""The replies of Special:EntityData and `wbgetentities`, as the lines of a dump."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from linked_wikitext.store.workspace import DumpError

MAX_REPLY_BYTES = 64 << 20
REPLY = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"entities"\s*:\s*\{')

_SPACE = re.compile(r"\s*")


def entity_lines(pieces: Iterable[bytes], path: Path) -> bytes:
    content = bytearray()
    for piece in pieces:
        content += piece
        if len(content) > MAX_REPLY_BYTES:
            raise DumpError(
                f"{path} holds over {MAX_REPLY_BYTES >> 20} MiB of replies. "
                "Split it, or put one entity on each line."
            )
    try:
        entities = [*_entities(content.decode("utf-8-sig").strip())]
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError) as error:
        raise DumpError(
            f"{path} is no whole reply of Special:EntityData ({error}). Download it again."
        ) from error
    return "".join(f"{json.dumps(entity)}\n" for entity in entities).encode()


def _entities(text: str) -> Iterator[object]:
    """Yield the entities of each reply, since a file may hold one reply after another."""
    position = 0
    while position < len(text):
        reply, position = json.JSONDecoder().raw_decode(text, position)
        position = _SPACE.match(text, position).end()  # type: ignore[union-attr]
        yield from reply["entities"].values()
