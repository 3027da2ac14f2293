"""Where facts come from: a store's folder, or the live sites."""

from pathlib import Path

from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.paths import default_kb


def default_source(live: LiveOptions) -> Path | LiveOptions | None:
    """The store that `kb build` made, or else the live sites, if the user has asked for them."""
    if default_kb().exists():
        return default_kb()
    return live if live.contact or live.offline else None


def open_knowledge(source: Path | LiveOptions) -> KnowledgeBase:
    if isinstance(source, Path):
        return open_store(source)
    from linked_wikitext.live.knowledge import open_live

    return open_live(source)
