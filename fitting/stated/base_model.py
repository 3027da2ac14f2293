"""The entailment model that the judge starts from, with its vocabulary cut to fit the package."""

import json
from pathlib import Path
from typing import NamedTuple

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor

NAME = "cross-encoder/nli-deberta-v3-xsmall"
COMMON_PIECES = 48_000
SPECIAL_PIECES, UNKNOWN_PIECE, BYTE_PIECES = 4, 3, 256
LEVELS, STEP = 16, 0.335
"""An embedding keeps four bits of each number. This step is the best one for a normal variable."""

_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"


class BaseModel(NamedTuple):
    tokenizer: Tokenizer
    embeddings: Tensor
    """Whole numbers under `LEVELS`. A layer norm follows them, so they need no scale."""
    weights: dict[str, Tensor]


def load_base_model() -> BaseModel:
    folder = Path(snapshot_download(NAME, allow_patterns=["tokenizer.json", "model.safetensors"]))
    vocabulary = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    # The pieces come in the order of their frequency. Single letters spell the words that are cut.
    kept = [
        number
        for number, (piece, _) in enumerate(vocabulary)
        if (number < COMMON_PIECES or _is_letter(piece))
        and not SPECIAL_PIECES <= number < SPECIAL_PIECES + BYTE_PIECES
    ]
    weights = load_file(folder / "model.safetensors")
    rows = weights.pop(_EMBEDDINGS)[kept].float()
    rows = (rows - rows.mean(1, keepdim=True)) / rows.std(1, keepdim=True)
    embeddings = (rows / STEP + LEVELS // 2).floor().clamp(0, LEVELS - 1).to(torch.uint8)
    pieces = [(vocabulary[number][0], round(vocabulary[number][1], 2)) for number in kept]
    return BaseModel(_tokenizer(pieces), embeddings, weights)


def _is_letter(piece: str) -> bool:
    """Latin, Greek or Cyrillic, or a mark such as a dash or a currency sign."""
    return len(piece) == 1 and (piece < "\u0500" or "\u2000" <= piece < "\u2300")


def _tokenizer(pieces: list[tuple[str, float]]) -> Tokenizer:
    tokenizer = Tokenizer(models.Unigram(pieces, UNKNOWN_PIECE, False))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.NFKC(),
            normalizers.Replace(Regex(r"\p{Cf}"), ""),
            normalizers.Replace(Regex(r"\s+"), " "),
        ]
    )
    # A part of the premise may start inside a word, as `-based` does.
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
    return tokenizer
