"""Opening a knowledge base from Python."""

from os import PathLike

from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.paths import default_kb


def open_kb(path: str | PathLike[str] | None = None) -> KnowledgeBase:
    """The knowledge base in a folder: by default, the one that `linked-wt2 kb build` made."""
    return open_store(default_kb() if path is None else path)


def sample_kb() -> KnowledgeBase:
    """The few hundred entities of the sample that ships with the package."""
    return open_store(sample_kb_path())


def live_kb(contact: str | None = None, *, offline: bool = False) -> KnowledgeBase:
    """Live Wikidata, through the cache. `contact` defaults to `LINKED_WT2_CONTACT`."""
    from linked_wikitext.live.knowledge import open_live

    return open_live(LiveOptions.from_environment(contact, offline))
