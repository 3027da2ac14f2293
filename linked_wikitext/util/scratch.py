"""Tables on disk, for what may not fit in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from linked_wikitext.util.errors import LinkedWikitextError


@contextmanager
def scratch_database(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database with no journal: one that a crash interrupts is made again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -8000;"
            )
            yield database
            database.commit()
    except sqlite3.OperationalError as error:
        raise LinkedWikitextError(
            f"Cannot write {path}: {error}. "
            "Free some disk there and in TMPDIR, and run the build again."
        ) from error
