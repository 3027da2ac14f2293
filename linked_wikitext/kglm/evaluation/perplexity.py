"""PPL and UPP of a run on some text, by one of the three estimators."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import numpy as np
import torch
from msgspec import Struct

from linked_wikitext.core.corpus import Record
from linked_wikitext.kglm.data.batches import Example, Floats
from linked_wikitext.kglm.data.examples import marked_tokens
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.evaluation.scored_text import count_unknown_types, read_text
from linked_wikitext.kglm.models.joint import joint_scores
from linked_wikitext.kglm.models.language_model import PPL, UPP, LanguageModel
from linked_wikitext.kglm.presets import DEFAULT_BEAM, DEFAULT_SAMPLES
from linked_wikitext.kglm.run import Run
from linked_wikitext.kglm.training.prepare import proposal_of
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track


@dataclass(frozen=True, kw_only=True)
class Method:
    estimator: str = "bound"
    beam: int = DEFAULT_BEAM
    samples: int = DEFAULT_SAMPLES
    seed: int = 0
    batch_size: int = 32


class FigureKind(Enum):
    EXACT = "exact"
    UPPER_BOUND = "upper bound"
    ESTIMATE = "estimate"


class Perplexity(Struct, frozen=True, kw_only=True):
    model: str
    model_name: str
    estimator: str
    kind: FigureKind
    ppl: float
    upp: float
    documents: int
    tokens: int
    unknown_tokens: int
    vocabulary: int
    unknown_types: int
    new_entities: str | None
    """This is `train`, or `corpus` when the held-out annotations helped to choose the set."""
    beam: int | None
    samples: int | None
    """This many samples are drawn for each document, and averaged a document at a time."""
    sample: bool
    data: str
    split: str | None
    graph: str | None
    searches_slice: bool
    """Whether the estimator looks for entities in a slice that held-out annotations helped cut."""


def importance_weights(
    model: LanguageModel,
    proposal: LanguageModel,
    lexicon: Lexicon,
    tokens: Sequence[str],
    method: Method,
) -> Floats:
    """The paper's estimator: log P(x, z) - log q(z | x) for draws z that the text itself seeds."""
    digest = hashlib.sha256("\0".join(tokens).encode()).digest()
    generator = np.random.default_rng([method.seed, int.from_bytes(digest)])
    annotations, log_q = proposal.sample(tokens, lexicon, method.samples, generator)
    words = model.vocabulary.ids(tokens)
    examples = [Example(words, mentions) for mentions in annotations]
    return joint_scores(model, examples, method.batch_size) - log_q[:, None]


def log_mean(log_weights: Floats) -> Floats:
    return np.asarray(np.logaddexp.reduce(log_weights) - math.log(len(log_weights)))


def log_probabilities(
    run: Run, model: LanguageModel, records: Sequence[Record], method: Method, origin: Path
) -> Floats:
    """A row for each document: its log probability for UPP and for PPL."""
    if method.estimator == "joint" or not model.is_latent:
        return joint_scores(model, model.examples(records, origin), method.batch_size)
    lexicon, device = run.lexicon, next(model.parameters()).device
    proposal = proposal_of(run, origin, device) if method.estimator == "importance" else None
    # From here on, only the tokens exist: no estimator below can read an annotation.
    texts = [marked_tokens(record) for record in records]
    rows = []
    with track("Evaluating", sum(map(len, texts))) as advance, torch.no_grad():
        for tokens in texts:
            if proposal is None:
                rows.append(model.bound(tokens, lexicon, method.beam))
            else:
                rows.append(log_mean(importance_weights(model, proposal, lexicon, tokens, method)))
            advance(len(tokens))
    return np.array(rows)


def measure(
    run: Run, data: Path | None, split: str, method: Method, device: torch.device
) -> Perplexity:
    """`data` is other text than the run's dataset, or that dataset whatever has changed in it."""
    records, path, recipe = read_text(run, data, split), data or run.data, run.config.recipe
    model = run.model().to(device)
    model.vocabulary.unknown_types = count_unknown_types(run, records, data)
    estimator = method.estimator if model.is_latent else None
    kinds = {None: FigureKind.EXACT, "importance": FigureKind.ESTIMATE}
    if estimator == "joint" and not any(record.annotations for record in records):
        raise LinkedWikitextError(
            f"{path} has no annotations for `joint` to score. Use --estimator bound."
        )
    totals = log_probabilities(run, model, records, method, path).sum(0)
    words = [model.vocabulary.id(t) for record in records for t in marked_tokens(record)[1:]]
    return Perplexity(
        model=recipe.model,
        model_name=recipe.model_name,
        estimator=method.estimator,
        kind=kinds.get(estimator, FigureKind.UPPER_BOUND),
        ppl=math.exp(-totals[PPL] / len(words)),
        upp=math.exp(-totals[UPP] / len(words)),
        documents=len(records),
        tokens=len(words),
        unknown_tokens=sum(word >= model.vocabulary.size for word in words),
        vocabulary=model.vocabulary.size,
        unknown_types=model.vocabulary.unknown_types,
        new_entities=recipe.new_entities if recipe.reads_graph else None,
        beam=method.beam if estimator == "bound" else None,
        samples=method.samples if estimator == "importance" else None,
        sample=run.config.sample,
        data=str(path),
        split=split if path.is_dir() else None,
        graph=str(run.graph_folder) if recipe.reads_graph else None,
        searches_slice=recipe.reads_graph and estimator != "joint" and run.kb is None,
    )
