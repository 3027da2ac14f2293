"""All that decides a run's weights."""

from msgspec import Struct

from linked_wikitext.kglm.presets import DEFAULT_BACKBONE, Preset


class RunRecipe(Struct, frozen=True, kw_only=True):
    """A run resumes only under the same one. A new field's default must be what old runs did."""

    model: str
    backbone: str = DEFAULT_BACKBONE
    preset: Preset
    seed: int
    new_entities: str
    data_digest: str

    @property
    def reads_graph(self) -> bool:
        return self.model in ("kglm", "entity-copynet")
