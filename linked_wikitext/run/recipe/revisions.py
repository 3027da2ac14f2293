"""`revisions.jsonl`: which revision of each page a dataset holds, so that others can rebuild it."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from linked_wikitext.core.formats import REVISION
from linked_wikitext.run.shards.layers import Failure
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.stored import UNREADABLE


class Pin(Struct, frozen=True, kw_only=True):
    name: str
    """The title in the split's list."""
    split: Annotated[str, Meta(pattern=r"^(train|valid|test)\Z")]
    title: str | None = None
    """The page's own title, which differs when it has moved."""
    revision: int | None = None
    failure: Failure | None = None
    """Why the live site gave no usable page. A rebuild repeats this, and does not ask again."""
    version: int = REVISION.version


def read_revisions(path: Path) -> dict[str, Pin]:
    """A file's rows by listed title, in order."""
    revisions: dict[str, Pin] = {}
    for number, line in read_lines(path):
        try:
            row = msgspec.json.decode(line, type=Pin)
            REVISION.check(row.version, f"{path}, line {number}")
            if not (row.revision or row.failure):
                raise ValueError(f"{row.name!r} has no revision, so its page was not Wikipedia's")
            if revisions.setdefault(row.name, row) != row:
                raise ValueError(f"an earlier line says otherwise of {row.name!r}")
        except UNREADABLE as error:
            raise LinkedWikitextError(
                f"{path}, line {number} pins no revision: {error}. {REVISION.remedy}"
            ) from error
    if not revisions:
        raise LinkedWikitextError(f"{path} is empty. {REVISION.remedy}")
    return revisions
