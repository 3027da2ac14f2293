"""KGLM's training speed beside the LSTM's: one pass of `small` over the 720 pages, one thread."""

import os
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.data import SPLITS, data
from benchmarks.dataset_inputs import real_kb, real_pages
from benchmarks.measure import Figure, measure_wt2
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.kglm.presets import PRESETS

_MOST_MEGABYTES = 6_000


def figures(scratch: Path) -> Iterator[Figure]:
    corpus = scratch / "training-corpus"
    inputs = ("--pages", real_pages(scratch), "--splits", data(SPLITS), "--kb", real_kb(scratch))
    measure_wt2("dataset", *inputs, "--out", corpus)
    measure_wt2("embed", corpus, "--dimension", PRESETS["small"].shape.entity_width)
    tokens = sum(len(record.tokens) - 1 for record in read_corpus(corpus, "train"))

    options = ("--preset", "small", "--passes", 1, "--device", "cpu", "--overwrite")
    with patch.dict(os.environ, OMP_NUM_THREADS="1"):
        kglm, lstm = (
            measure_wt2("train", corpus, "--model", model, "--out", scratch / model, *options)
            for model in ("kglm", "awd-lstm")
        )
    speeds = tokens / kglm.cpu, tokens / lstm.cpu
    yield Figure("train, KGLM", speeds[0], "LSTM", speeds[1], "tokens/CPU s", at_least=0.5)
    yield Figure("train, KGLM's memory", kglm.peak_mb, "limit", _MOST_MEGABYTES, "MB", at_most=1)
