"""How often each name links to each article in the train split, in a table on disk.

It is SQLite and not LMDB, because a cluster's workers read it over a network file system.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.util.errors import LinkedWikitextError

_CACHED_NAMES = 1 << 14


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


def table_path(work: Path, key: str) -> Path:
    return work / "anchor-table" / f"{key}.sqlite"


def write_table(path: Path, batches: Iterable[list[tuple[str, str, int]]]) -> None:
    """Add up batches of (name key, target, count), and remove the tables of earlier builds."""
    partial = path.with_name(".table.partial")
    with scratch_database(partial) as database:
        # SQLite sorts on disk in runs, where adding to rows in place would seek for each.
        database.execute("CREATE TEMP TABLE counted (name TEXT, target TEXT, count INT)")
        for batch in batches:
            database.executemany("INSERT INTO counted VALUES (?, ?, ?)", batch)
        database.executescript(
            "CREATE TABLE anchors (name TEXT, target TEXT, count INT, PRIMARY KEY (name, target))"
            " WITHOUT ROWID;"
            "INSERT INTO anchors SELECT name, target, sum(count) FROM counted GROUP BY name, target"
        )
    for old in path.parent.glob("*.sqlite"):
        old.unlink()
    partial.replace(path)


@contextmanager
def open_table(path: Path) -> Iterator[AnchorCounts]:
    def damaged(error: sqlite3.Error) -> LinkedWikitextError:
        path.unlink(missing_ok=True)
        return LinkedWikitextError(f"Cannot read {path}: {error}. Run the build again.")

    @lru_cache(_CACHED_NAMES)
    def counts(name: str) -> Mapping[str, int]:
        query = "SELECT target, count FROM anchors WHERE name = ? ORDER BY target"
        try:
            return dict(database.execute(query, (name,)))
        except sqlite3.Error as error:
            raise damaged(error) from error

    try:
        database = sqlite3.connect(f"{path.as_uri()}?immutable=1&mode=ro", uri=True)
    except sqlite3.Error as error:
        raise damaged(error) from error
    with closing(database):
        yield counts
