"""Fitting the screen to the transformer's answers on the train splits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from random import Random
from typing import NamedTuple

import msgspec

from fitting.mentions.regression import Example, Source, fit
from fitting.stated.real import Corpus
from linked_wikitext.core.corpus import Record
from linked_wikitext.mentions.choice import FeatureWeights
from linked_wikitext.stated.builtin import FOLDER, SCREEN
from linked_wikitext.stated.candidates import CandidateFact, find_candidates
from linked_wikitext.stated.model import load_model
from linked_wikitext.stated.question import ask, predicate_of, relation_words
from linked_wikitext.stated.screen import features, screened
from linked_wikitext.util.pool import available_cores

FEWEST, MOST = 500, 2200
"""How many candidates a relation needs to be screened, and how many of them are asked."""
MOST_LOST = 0.04
"""The share of a relation's stated facts that the screen may reject in unseen pages."""

_PENALTY, _SMALLEST_WEIGHT = 1.5, 0.08
_PART = 1000


class Answered(NamedTuple):
    record: Record
    candidate: CandidateFact
    stated: bool


def answered(corpus: Corpus) -> list[Answered]:
    """A sample of each common relation's candidates, as the exported transformer answers them."""
    by_relation = defaultdict(list)
    for record in corpus.dataset.records("train"):
        for each in find_candidates(record, corpus.graph):
            by_relation[each.relation].append((record, each))
    random = Random(0)
    drawn = [
        pair
        for pairs in by_relation.values()
        if len(pairs) >= FEWEST
        for pair in random.sample(pairs, min(len(pairs) // 2, MOST))
    ]
    questions = [
        ask(record, each, predicate_of(relation_words(corpus.store, each.relation)))
        for record, each in drawn
    ]
    parts = (questions[start : start + _PART] for start in range(0, len(questions), _PART))
    with ThreadPoolExecutor(available_cores()) as threads:
        scores = list(chain.from_iterable(threads.map(load_model(FOLDER).probabilities, parts)))
    return [Answered(*pair, score >= 0.5) for pair, score in zip(drawn, scores, strict=True)]


def write_screen(answers: Sequence[Answered]) -> None:
    screen = FeatureWeights(fitted_on="the transformer's answers", weights=fit_screen(answers))
    SCREEN.write_bytes(msgspec.json.encode(screen, order="deterministic") + b"\n")


def fit_screen(answers: Sequence[Answered]) -> dict[str, float]:
    """A relation is kept if a screen that was fitted to the other pages loses few of its facts."""
    lost, stated, asked = Counter[str](), Counter[str](), Counter[str]()
    for fold in range(3):
        weights = _fit(each for each in answers if len(each.record.tokens) % 3 != fold)
        for record, candidate, is_stated in answers:
            if len(record.tokens) % 3 == fold:
                asked[candidate.relation] += 1
                stated[candidate.relation] += is_stated
                is_rejected = screened(record, candidate, weights) is not None
                lost[candidate.relation] += is_stated and is_rejected
    # Where hardly any candidate is stated, the transformer's few yeses are mostly its errors.
    safe = {each for each in asked if lost[each] <= MOST_LOST * max(stated[each], asked[each] / 4)}
    for each in asked:
        print(f"{each}: {asked[each]} asked, {stated[each]} stated, {lost[each]} of them rejected")
    unsafe = asked.keys() - safe
    return {name: each for name, each in _fit(answers).items() if name.split()[0] not in unsafe}


def _fit(answers: Iterable[Answered]) -> dict[str, float]:
    examples = (
        Example("pages", (tuple(features(record, candidate)),), (stated, not stated))
        for record, candidate, stated in answers
    )
    weights = fit(examples, {"pages": Source(1.0)}, _PENALTY)
    return {name: each for name, each in weights.items() if abs(each) >= _SMALLEST_WEIGHT}
