"""The choices that change a corpus. A dataset's manifest records them."""

from dataclasses import dataclass

from linked_wikitext.core.engines import REGISTRIES, Engine, engine_class
from linked_wikitext.util.errors import LinkedWikitextError


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to annotate. The defaults are the ones behind the published figures."""

    linker: str = "builtin"
    """Who proposes unlinked names: `builtin`, `stanza` or `none`."""
    coref: str = "builtin"
    """Who resolves pronouns and nominals: `builtin`, `stanza` or `none`."""
    threshold: float = 0.5
    """The lowest score at which a linker's mention is kept."""
    window: int | None = None
    """How many tokens back a parent may lie. None admits every entity mentioned so far."""
    max_incoming: int = 100
    """The most edges of one relation that may arrive at an entity and be followed backwards."""
    judge: str = "builtin"
    """Who says which edges the text states: `builtin` or `none`."""
    fact_threshold: float = 0.5
    """The lowest score at which an edge is listed as stated."""

    def __post_init__(self) -> None:
        checks = (
            *(
                (name, getattr(self, name) in engines, f"one of {', '.join(engines)}")
                for name, engines in REGISTRIES.items()
            ),
            ("threshold", 0 <= self.threshold <= 1, "a number from 0 to 1"),
            ("fact_threshold", 0 <= self.fact_threshold <= 1, "a number from 0 to 1"),
            ("window", self.window is None or self.window > 0, "1 or more"),
            ("max_incoming", self.max_incoming >= 0, "0 or more"),
        )
        for name, holds, wanted in checks:
            if not holds:
                raise LinkedWikitextError(
                    f"The setting {name} is {getattr(self, name)!r}. Make it {wanted}."
                )

    def engines(self) -> dict[str, type[Engine]]:
        """The chosen engine of each kind, by its setting."""
        return {name: engine_class(name, getattr(self, name)) for name in REGISTRIES}

    def check_engines(self) -> None:
        for engine in self.engines().values():
            engine.check()
