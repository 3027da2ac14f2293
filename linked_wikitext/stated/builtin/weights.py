"""The file that holds the built-in judge's words and weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import msgspec
import numpy as np
from msgspec import Struct

from linked_wikitext.core.formats import JUDGE_WEIGHTS
from linked_wikitext.stated.builtin.lexicon import Floats
from linked_wikitext.util.paths import PACKAGE_DATA

WEIGHTS = PACKAGE_DATA / "judge.npz"
VECTOR_STEPS = 127
"""Word vectors are stored in whole numbers up to this."""


class WeightsHeader(Struct, frozen=True, kw_only=True):
    version: int = JUDGE_WEIGHTS.version
    fitted_on: str
    relations: list[str]
    """Those of Wikidata that have weights of their own. Any other is known by its names alone."""
    needing_cues: list[str]
    """Those that join many mentions and are hardly ever stated, such as `shares border with`."""
    words: list[str]


class Weights(NamedTuple):
    header: WeightsHeader
    vectors: Floats
    arrays: Mapping[str, Floats]

    def save(self, path: Path) -> None:
        arrays = {name: array.astype(np.float16) for name, array in self.arrays.items()}
        arrays["vectors"] = (self.vectors * VECTOR_STEPS).round().astype(np.int8)
        arrays["header"] = np.frombuffer(msgspec.json.encode(self.header), np.uint8)
        np.savez_compressed(path, **arrays)  # type: ignore[arg-type]

    @classmethod
    def load(cls, path: Path) -> "Weights":
        try:
            with np.load(path) as file:
                header = JUDGE_WEIGHTS.decode(file["header"].tobytes(), WeightsHeader, path)
                arrays = {name: file[name].astype(np.float32) for name in file}
        except (OSError, ValueError, EOFError, BadZipFile) as error:
            raise JUDGE_WEIGHTS.damaged(path, error) from error
        return cls(header, arrays["vectors"] / VECTOR_STEPS, arrays)
