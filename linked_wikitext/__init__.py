"""Wikipedia text tied to Wikidata. `__all__` is the public API; all else may change."""

from importlib import import_module
from typing import TYPE_CHECKING

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.version import __version__

__all__ = [
    "Annotation",
    "Annotator",
    "CheckResult",
    "Claim",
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
    "check",
    "label_of",
    "live_kb",
    "load_model",
    "open_kb",
    "read_corpus",
    "record_features",
    "sample_kb",
    "train",
]

if TYPE_CHECKING:
    from linked_wikitext.api.annotator import Annotator, annotate_html, annotate_text, check
    from linked_wikitext.api.features import record_features
    from linked_wikitext.api.knowledge import live_kb, open_kb, sample_kb
    from linked_wikitext.api.training import train
    from linked_wikitext.checking.claims import CheckResult, Claim
    from linked_wikitext.core.corpus import Annotation, Fact, Record
    from linked_wikitext.core.knowledge import KnowledgeBase
    from linked_wikitext.core.settings import Settings
    from linked_wikitext.dataset.folder import read_corpus
    from linked_wikitext.kglm.alignment import align
    from linked_wikitext.kglm.api import Model, load_model
    from linked_wikitext.lang.names import label_of
else:
    _HOMES = {
        **dict.fromkeys(["Annotator", "annotate_html", "annotate_text", "check"], "api.annotator"),
        **dict.fromkeys(["CheckResult", "Claim"], "checking.claims"),
        **dict.fromkeys(["live_kb", "open_kb", "sample_kb"], "api.knowledge"),
        **dict.fromkeys(["Annotation", "Fact", "Record"], "core.corpus"),
        "record_features": "api.features",
        "train": "api.training",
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
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
