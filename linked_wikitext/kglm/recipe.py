"""All that decides a run's weights."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.kglm.presets import (
    DEFAULT_BACKBONE,
    DEFAULT_PIECES,
    HEAD_PRESETS,
    MODELS,
    NEW_ENTITY_SETS,
    NO_GRAPH,
    PRESETS,
    Preset,
)
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import file_digest


class RunRecipe(Struct, frozen=True, kw_only=True):
    """A run resumes only under the same recipe. A new field's default must be what old runs did."""

    model: str
    backbone: str = DEFAULT_BACKBONE
    preset: Preset
    seed: int
    new_entities: str
    data_digest: str
    pieces: int | None = None
    """At most this many pieces are trained on. A word-level run has neither this nor the digest."""
    backbone_digest: str | None = None

    @property
    def is_pretrained(self) -> bool:
        return self.pieces is not None

    @property
    def reads_graph(self) -> bool:
        return self.model in ("kglm", "entity-copynet")

    @property
    def model_name(self) -> str:
        """Results call the model by this name. Without weight drop, the baseline is no AWD-LSTM."""
        if self.is_pretrained:
            return f"{NO_GRAPH if self.model == 'awd-lstm' else self.model} on {self.backbone}"
        baseline = "AWD-LSTM" if self.preset.regularisation.recurrent_weights else "LSTM"
        return baseline if self.model == "awd-lstm" else self.model


def make_recipe(
    dataset: Dataset,
    model: str,
    backbone: str,
    preset: str | None,
    passes: int | None,
    pieces: int | None,
    seed: int,
    new_entities: str = NEW_ENTITY_SETS[0],
) -> RunRecipe:
    """Any backbone but `lstm` is a pretrained one: a name on the hub, or a folder."""
    is_pretrained = backbone != DEFAULT_BACKBONE
    presets = HEAD_PRESETS if is_pretrained else PRESETS
    preset = preset or ("tiny" if dataset.manifest.sample else "small")
    allowed: dict[str, tuple[str, Collection[str]]] = {
        "model": (model, ("kglm", NO_GRAPH) if is_pretrained else (*MODELS, NO_GRAPH)),
        "preset": (preset, presets),
        "new-entities": (new_entities, NEW_ENTITY_SETS[: 1 if is_pretrained else None]),
    }
    for option, (given, choices) in allowed.items():
        if given not in choices:
            raise LinkedWikitextError(
                f"--{option} {given} does not go with the backbone {backbone}. "
                f"Make it {' or '.join(choices)}."
            )
    if pieces and not is_pretrained:
        raise LinkedWikitextError(
            "--pieces is for a pretrained backbone. Name one with --backbone."
        )
    if any(count is not None and count < 1 for count in (passes, pieces)):
        raise LinkedWikitextError("The passes and the pieces are counts. Give 1 or more.")
    is_folder = is_pretrained and Path(backbone).is_dir()
    return RunRecipe(
        model="awd-lstm" if model == NO_GRAPH else model,
        backbone=str(Path(backbone).resolve()) if is_folder else backbone,
        preset=replace(presets[preset], passes=passes or presets[preset].passes),
        seed=seed,
        new_entities=new_entities,
        data_digest=data_digest(dataset),
        pieces=(pieces or DEFAULT_PIECES) if is_pretrained else None,
    )


def data_digest(dataset: Dataset) -> str:
    """Return a digest of the graph and the train split."""
    files = (bytes.fromhex(file_digest(path)) for path in dataset.splits.get("train", ()))
    return hashlib.sha256(dataset.kb.digest.encode() + b"".join(files)).hexdigest()
