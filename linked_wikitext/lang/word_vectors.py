"""The file of word vectors by which a text's words are compared with a relation's names."""

from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from linked_wikitext.core.formats import WORD_VECTORS
from linked_wikitext.util.paths import PACKAGE_DATA

WORD_VECTORS_FILE = PACKAGE_DATA / "word-vectors.npz"

_STEPS = 127
"""The vectors are stored in whole numbers up to this."""

Floats = NDArray[np.float32]


class _Header(Struct, frozen=True, kw_only=True):
    version: int = WORD_VECTORS.version
    words: list[str]


class WordVectors(NamedTuple):
    words: list[str]
    """The words come commonest first."""
    vectors: Floats

    def save(self, path: Path) -> None:
        header = np.frombuffer(msgspec.json.encode(_Header(words=self.words)), np.uint8)
        np.savez_compressed(
            path, header=header, vectors=(self.vectors * _STEPS).round().astype(np.int8)
        )

    @classmethod
    def load(cls, path: Path) -> "WordVectors":
        try:
            with np.load(path) as file:
                header = WORD_VECTORS.decode(file["header"].tobytes(), _Header, path)
                return cls(header.words, file["vectors"].astype(np.float32) / _STEPS)
        except (OSError, ValueError, EOFError, BadZipFile) as error:
            raise WORD_VECTORS.damaged(path, error) from error
