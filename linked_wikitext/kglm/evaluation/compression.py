"""Bits per byte of a run on a pretrained backbone, beside those of the backbone alone."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.document import Span
from linked_wikitext.kglm.alignment import in_pieces, with_text
from linked_wikitext.kglm.evaluation.scored_text import read_text
from linked_wikitext.kglm.pretrained.model import ForwardPass, PretrainedKGLM
from linked_wikitext.kglm.pretrained.prefix import Prefix
from linked_wikitext.kglm.pretrained.states import StateFiles
from linked_wikitext.kglm.run import Run
from linked_wikitext.util.progress import track


class Loss(Struct, frozen=True):
    bits_per_byte: float
    ppl: float
    """The perplexity counts the backbone's own pieces."""
    object_loss: float | None
    """This is the loss, in nats, on each first mention of a stated fact's object."""


class Compression(Struct, frozen=True, kw_only=True):
    model: str
    model_name: str
    estimator: str = "bound"
    kind: str = "upper bound"
    """The sum over copies is exact, but other pieces could spell the same text."""
    bits_per_byte: float
    ppl: float
    object_loss: float | None
    backbone: Loss
    documents: int
    tokens: int
    bytes: int
    objects: int
    sample: bool
    data: str
    split: str | None
    graph: str | None
    searches_slice: bool


def measure_compression(
    run: Run, model: PretrainedKGLM, data: Path | None, split: str, states: Path | None = None
) -> Compression:
    records, path = list(map(with_text, read_text(run, data, split))), data or run.data
    backbone, recipe = model.backbone, run.config.recipe
    size = sum(len((record.text or "").encode()) for record in records)
    totals, on_objects, tokens, objects = np.zeros(2), np.zeros(2), 0, 0
    files = StateFiles(backbone, states) if states else None
    with track("Evaluating", size) as advance:
        for record in records:
            text = record.text or ""
            pieces = backbone.tokenizer.encode(text)
            read = files.read(pieces) if files else backbone.read(pieces).states
            forward = ForwardPass(model, Prefix(model.candidates, pieces), read)
            losses = -np.stack([np.log(forward.probabilities), read.log_probs[:-1, -1].cpu()])
            totals, tokens = totals + losses.sum(1), tokens + len(pieces)
            # Annotations only say which of the losses are summed apart.
            for start, end in _objects(record, backbone.tokenizer.offsets(text)):
                start = forward.prefix.detokenizer.with_space(start)
                on_objects, objects = on_objects + losses[:, start:end].sum(1), objects + 1
            advance(len(text.encode()))
    own, bare = (
        Loss(
            total / size / math.log(2),
            math.exp(total / tokens),
            part / objects if objects else None,
        )
        for total, part in zip(totals.tolist(), on_objects.tolist(), strict=True)
    )
    return Compression(
        model=recipe.model,
        model_name=recipe.model_name,
        bits_per_byte=own.bits_per_byte,
        ppl=own.ppl,
        object_loss=own.object_loss,
        backbone=bare,
        documents=len(records),
        tokens=tokens,
        bytes=size,
        objects=objects,
        sample=run.config.sample or not path.exists(),
        data=str(path) if path.exists() else "the sample",
        split=None if path.is_file() else split,
        graph=str(run.graph_folder) if recipe.reads_graph else None,
        searches_slice=run.searches_slice,
    )


def _objects(record: Record, offsets: Sequence[Span]) -> list[Span]:
    mentions, facts = in_pieces(record, offsets)
    first = {each.id: each.span for each in reversed(mentions)}
    return sorted({f.object_span for f in facts if f.object_span == first.get(f.object)})
