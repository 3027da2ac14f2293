"""The stores that fitting reads, built once in a scratch folder."""

from collections.abc import Sequence
from pathlib import Path

from linked_wikitext.store.reader import Store, holds_store, open_store
from linked_wikitext.wikidata.build import build_store


def store_of(dumps: Sequence[Path], folder: Path, redirects: Sequence[Path] = ()) -> Store:
    if not holds_store(folder):
        build_store(dumps, folder, redirects=redirects)
    return open_store(folder)


def corpus_store(data: Path, name: str, scratch: Path) -> Store:
    """That of `pages`, or of `leads`, which add their subjects' facts."""
    dumps, redirects = [data / "wikidata" / "graph.json.gz"], []
    if name == "leads":
        dumps.append(data / "leads" / "graph.json.gz")
        redirects.append(data / "leads" / "redirects.tsv")
    return store_of(dumps, scratch / f"{name}-kb", redirects)
