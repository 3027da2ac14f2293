"""What a worker is told about a build."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.formats import RECORD
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.anchor_table import AnchorTable
from linked_wikitext.expansion.expand import EXPAND_VERSION
from linked_wikitext.inputs.reading import EXTRACT_VERSION
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.run.knowledge_source import open_knowledge
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.version import __version__


def current_versions(settings: Settings) -> dict[str, str]:
    engines = settings.engines()
    return {
        "linked-wt2": __version__,
        "record": str(RECORD.version),
        "extract": str(EXTRACT_VERSION),
        "link": engines["linker"].key,
        "coref": engines["coref"].key,
        "expand": str(EXPAND_VERSION),
        "judge": engines["judge"].key,
    }


@dataclass(frozen=True)
class Job:
    """The knowledge base and the anchors are None until a stage needs them."""

    settings: Settings
    versions: dict[str, str] = field(hash=False)
    kb_source: Path | LiveOptions | None = None
    kb_digest: str | None = None
    anchors: Path | None = None
    anchors_key: str | None = None

    @classmethod
    def of(cls, settings: Settings) -> "Job":
        return cls(settings, current_versions(settings))

    def check_versions(self) -> None:
        if self.versions != (own := current_versions(self.settings)):
            raise LinkedWikitextError(
                f"A worker has {own}, and this build {self.versions}. "
                "Install the same linked-wt2 everywhere, and restart the workers."
            )

    def kb(self) -> KnowledgeBase:
        """The knowledge base is opened once in each process."""
        assert self.kb_source is not None
        kb = open_knowledge(self.kb_source)
        if kb.digest != self.kb_digest:
            raise LinkedWikitextError(
                f"A worker finds another knowledge base at {self.kb_source} than the build began "
                "with. Put the same one there on every machine, and restart the workers."
            )
        return kb

    def annotator(self) -> DocumentAnnotator:
        """A worker keeps one from shard to shard, for what it has worked out about entities."""
        return _annotator(self)


@lru_cache(maxsize=1)
def _annotator(job: Job) -> DocumentAnnotator:
    return DocumentAnnotator(
        job.kb(), job.settings, AnchorTable(job.anchors) if job.anchors else None
    )
