"""Wikipedia text tied to Wikidata. `__all__` is the public API; all else may change."""

from importlib import import_module
from typing import TYPE_CHECKING

from linked_wikitext.errors import LinkedWikitextError
from linked_wikitext.version import __version__

__all__ = [
    "Annotation",
    "KnowledgeBase",
    "LinkedWikitextError",
    "Record",
    "Settings",
    "__version__",
    "annotate_html",
    "annotate_text",
    "label_of",
    "live_kb",
    "open_kb",
    "read_corpus",
    "sample_kb",
]

if TYPE_CHECKING:
    from linked_wikitext.api import annotate_html, annotate_text, live_kb, open_kb, sample_kb
    from linked_wikitext.corpus import Annotation, Record, read_corpus
    from linked_wikitext.knowledge import KnowledgeBase
    from linked_wikitext.names import label_of
    from linked_wikitext.settings import Settings
else:
    _HOMES = {
        "Annotation": "corpus",
        "Record": "corpus",
        "read_corpus": "corpus",
        "KnowledgeBase": "knowledge",
        "label_of": "names",
        "Settings": "settings",
    }

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command line starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return __all__
