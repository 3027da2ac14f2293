"""A vector for each common word: `python -m fitting.word_vectors DATA SCRATCH`.

They are distilled from a sentence encoder that reads the word alone.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

import click
import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from fitting.stated.labelled import read_judgments
from fitting.stated.real import CORPORA, build_corpus
from linked_wikitext.lang.word_vectors import WORD_VECTORS_FILE, Floats, WordVectors

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = 16_000
WIDTH = 64
RESERVED = ("@@word", "@@Name", "@@year", "@@number", "@@mark", "@@start@@", "@@end@@")
"""The first entries, whose vectors are zero. A word's weight comes from its rank after them."""

# A name says little about a relation, so a capitalised token counts for less.
_CAPITALISED_WEIGHT = 0.2
_BATCH = 256


def commonest_words(tokens: Iterable[str]) -> list[str]:
    counts: Counter[str] = Counter()
    for token, count in Counter(tokens).items():
        if (
            token.lower() not in RESERVED
            and not any(map(str.isdigit, token))
            and token.isprintable()
        ):
            counts[token.lower()] += round(
                count * (_CAPITALISED_WEIGHT if token[0].isupper() else 1)
            )
    return [*RESERVED, *sorted(counts, key=lambda word: (-counts[word], word))][:WORDS]


@torch.no_grad()
def distil(words: list[str]) -> Floats:
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    parts = []
    for first in range(len(RESERVED), len(words), _BATCH):
        batch = tokenizer(words[first : first + _BATCH], padding=True, return_tensors="pt")
        parts.append((encoder(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(1))
    wide = torch.nn.functional.normalize(torch.cat(parts)).numpy()
    wide -= wide.mean(0)
    narrow = wide @ np.linalg.svd(wide, full_matrices=False)[2][:WIDTH].T
    narrow /= np.linalg.norm(narrow, axis=1, keepdims=True)
    return np.vstack([np.zeros((len(RESERVED), WIDTH)), narrow], dtype=np.float32)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("scratch", type=click.Path(file_okay=False, path_type=Path))
def main(data: Path, scratch: Path) -> None:
    corpora = [build_corpus(data, name, scratch) for name in CORPORA]
    records = [each.record for each in read_judgments(data, "extra", scratch)]
    records += (record for corpus in corpora for record in corpus.dataset.records("train"))
    tokens = [token for record in records for token in record.tokens]
    for entity in takewhile(lambda each: each.id[0] == "P", corpora[0].store.entities()):
        tokens += re.findall("[a-z]+", " ".join(entity.names)) * 3
    words = commonest_words(tokens)
    WordVectors(words, distil(words)).save(WORD_VECTORS_FILE)


if __name__ == "__main__":
    main()
