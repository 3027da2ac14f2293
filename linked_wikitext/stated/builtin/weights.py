"""The file that holds the built-in judge's words and weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import msgspec
import numpy as np
from msgspec import Struct

from linked_wikitext.core.formats import JUDGE_WEIGHTS
from linked_wikitext.stated.builtin.lexicon import Floats, Lexicon
from linked_wikitext.stated.builtin.network import Network
from linked_wikitext.util.paths import PACKAGE_DATA

WEIGHTS = PACKAGE_DATA / "judge.npz"
VECTOR_STEPS = 127
"""Word vectors are stored in whole numbers up to this."""


class WeightsHeader(Struct, frozen=True, kw_only=True):
    version: int = JUDGE_WEIGHTS.version
    fitted_on: str
    relations: list[str]
    """Those of Wikidata that have weights of their own. Any other is known by its names alone."""
    words: list[str]


class Fitted(NamedTuple):
    lexicon: Lexicon
    network: Network
    relations: dict[str, int]


def save(path: Path, header: WeightsHeader, vectors: Floats, weights: Mapping[str, Floats]) -> None:
    arrays = {name: array.astype(np.float16) for name, array in weights.items()}
    arrays["vectors"] = (vectors * VECTOR_STEPS).round().astype(np.int8)
    arrays["header"] = np.frombuffer(msgspec.json.encode(header), np.uint8)
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load(path: Path) -> Fitted:
    try:
        with np.load(path) as file:
            header = JUDGE_WEIGHTS.decode(file["header"].tobytes(), WeightsHeader, path)
            weights = {name: file[name].astype(np.float32) for name in file}
    except (OSError, ValueError, BadZipFile) as error:
        raise JUDGE_WEIGHTS.damaged(path, error) from error
    vectors = weights["vectors"] / VECTOR_STEPS
    numbers = {relation: number for number, relation in enumerate(header.relations)}
    return Fitted(Lexicon(header.words, vectors), Network(weights, vectors), numbers)
