"""All that decides a run's weights."""

import hashlib

from msgspec import Struct

from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.kglm.presets import DEFAULT_BACKBONE, Preset
from linked_wikitext.util.files import file_digest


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

    @property
    def model_name(self) -> str:
        """What results call it. Without weight drop, the baseline is no AWD-LSTM."""
        if self.backbone != "lstm":
            return self.backbone if self.model == "awd-lstm" else f"{self.model} on {self.backbone}"
        baseline = "AWD-LSTM" if self.preset.regularisation.recurrent_weights else "LSTM"
        return baseline if self.model == "awd-lstm" else self.model


def data_digest(dataset: Dataset) -> str:
    """Of the graph and the train split."""
    files = (bytes.fromhex(file_digest(path)) for path in dataset.splits.get("train", ()))
    return hashlib.sha256(dataset.kb.digest.encode() + b"".join(files)).hexdigest()
