"""Wikipedia text tied to Wikidata. `__all__` is the public API; all else may change."""

from importlib import import_module
from typing import TYPE_CHECKING

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.version import __version__

__all__ = [
    "Annotation",
    "Fact",
    "KnowledgeBase",
    "LinkedWikitextError",
    "Model",
    "Record",
    "Settings",
    "__version__",
    "align",
    "annotate_html",
    "annotate_text",
    "label_of",
    "live_kb",
    "load_model",
    "open_kb",
    "read_corpus",
    "sample_kb",
    "train",
]

if TYPE_CHECKING:
    from linked_wikitext.api import annotate_html, annotate_text, live_kb, open_kb, sample_kb, train
    from linked_wikitext.core.corpus import Annotation, Fact, Record
    from linked_wikitext.core.knowledge import KnowledgeBase
    from linked_wikitext.core.settings import Settings
    from linked_wikitext.dataset.folder import read_corpus
    from linked_wikitext.kglm.alignment import align
    from linked_wikitext.kglm.api import Model, load_model
    from linked_wikitext.lang.names import label_of
else:
    _HOMES = {
        "Annotation": "core.corpus",
        "Fact": "core.corpus",
        "Record": "core.corpus",
        "read_corpus": "dataset.folder",
        "KnowledgeBase": "core.knowledge",
        "label_of": "lang.names",
        "Settings": "core.settings",
        "align": "kglm.alignment",
        **dict.fromkeys(["Model", "load_model"], "kglm.api"),
    }

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command line starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return __all__
