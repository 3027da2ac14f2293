"""Which files a store was built from, so that a build from others does not replace it unasked."""

import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from linked_wikitext.store.layout import Origin
from linked_wikitext.store.reader import holds_store, open_store
from linked_wikitext.util.errors import LinkedWikitextError


def origin_of(files: Sequence[Path], name: str | None, licence: str | None) -> Origin:
    """A file is known by a hash of its path, so that a shared store names no folder."""
    sources = (sha256(os.fsencode(file.resolve())).hexdigest()[:16] for file in files)
    listed = ", ".join(os.fsencode(file.name).decode(errors="replace") for file in files)
    return Origin(name or listed, licence, tuple(sources))


def check_replaceable(folder: Path, new: Origin) -> None:
    """The same files, changed or joined by more, may replace their store."""
    if not holds_store(folder):
        return
    try:
        summary = open_store(folder).summary
    except LinkedWikitextError:
        return  # The build mends a damaged store, and refuses what is no store of ours.
    old = summary.origin or Origin()
    if not old.sources or not set(old.sources) <= set(new.sources):
        raise LinkedWikitextError(
            f"{folder} holds a knowledge base of {summary.counts.items:,} items, built from "
            f"{old.name or 'other files'}. Name another folder with --kb, or replace it with "
            "--overwrite."
        )
