"""A vector for each common word, distilled from a sentence encoder that reads the word alone."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from linked_wikitext.stated.builtin.lexicon import SHAPES, Floats

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = 16_000
WIDTH = 64

# A name says little about a relation, so a capitalised token counts for less.
_CAPITALISED_WEIGHT = 0.2
_BATCH = 256


def commonest_words(tokens: Iterable[str]) -> list[str]:
    counts: Counter[str] = Counter()
    for token, count in Counter(tokens).items():
        if token.lower() not in SHAPES and not any(map(str.isdigit, token)) and token.isprintable():
            counts[token.lower()] += round(
                count * (_CAPITALISED_WEIGHT if token[0].isupper() else 1)
            )
    return [*SHAPES, *sorted(counts, key=lambda word: (-counts[word], word))][:WORDS]


@torch.no_grad()
def distil(words: list[str]) -> Floats:
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    parts = []
    for first in range(len(SHAPES), len(words), _BATCH):
        batch = tokenizer(words[first : first + _BATCH], padding=True, return_tensors="pt")
        parts.append((encoder(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(1))
    wide = torch.nn.functional.normalize(torch.cat(parts)).numpy()
    wide -= wide.mean(0)
    narrow = wide @ np.linalg.svd(wide, full_matrices=False)[2][:WIDTH].T
    narrow /= np.linalg.norm(narrow, axis=1, keepdims=True)
    return np.vstack([np.zeros((len(SHAPES), WIDTH)), narrow], dtype=np.float32)
