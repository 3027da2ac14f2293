"""What a worker is told about a build."""

from dataclasses import dataclass, field
from pathlib import Path

from linked_wikitext.core.formats import RECORD
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.inputs.reading import EXTRACT_VERSION
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.mentions.find import COREF_VERSION, LINK_VERSION
from linked_wikitext.store.reader import open_store
from linked_wikitext.story.expand import EXPAND_VERSION
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.version import __version__


def current_versions() -> dict[str, str]:
    return {
        "linked-wt2": __version__,
        "record": str(RECORD.version),
        "extract": str(EXTRACT_VERSION),
        "link": str(LINK_VERSION),
        "coref": str(COREF_VERSION),
        "expand": str(EXPAND_VERSION),
    }


def open_knowledge(source: Path | LiveOptions) -> KnowledgeBase:
    if isinstance(source, Path):
        return open_store(source)
    from linked_wikitext.live.knowledge import open_live

    return open_live(source)


@dataclass(frozen=True)
class Job:
    """The knowledge base and the anchors are None until a stage needs them."""

    settings: Settings
    kb_source: Path | LiveOptions | None = None
    kb_digest: str | None = None
    anchors_key: str | None = None
    versions: dict[str, str] = field(default_factory=current_versions)

    def check_versions(self) -> None:
        if self.versions != current_versions():
            raise LinkedWikitextError(
                f"A worker has {current_versions()}, and this build {self.versions}. "
                "Install the same linked-wt2 everywhere, and restart the workers."
            )

    def kb(self) -> KnowledgeBase:
        """Opened once a process."""
        assert self.kb_source is not None
        kb = open_knowledge(self.kb_source)
        if kb.digest != self.kb_digest:
            raise LinkedWikitextError(
                f"A worker finds another knowledge base at {self.kb_source} than the build began "
                "with. Put the same one there on every machine, and restart the workers."
            )
        return kb
