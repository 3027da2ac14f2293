"""Fitting the calibration to the articles that the transformer was not fitted on."""

from collections.abc import Sequence

import msgspec
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from fitting.stated.examples import question_of
from fitting.stated.labelled import Judgment
from linked_wikitext.mentions.choice import FeatureWeights
from linked_wikitext.stated.builtin import CALIBRATION, FOLDER
from linked_wikitext.stated.calibration import crowding_of, features
from linked_wikitext.stated.model import load_model

_LEAST_SCORE = 0.2
"""Only a candidate near or above the threshold can change sides."""


def write_calibration(held_back: Sequence[Judgment]) -> None:
    model, rows = load_model(FOLDER), []
    for judgment in held_back:
        scores = model.probabilities([question_of(judgment, each) for each in judgment.candidates])
        best = judgment.candidates[scores.index(max(scores))]
        if max(scores) >= _LEAST_SCORE:
            found = features(judgment.record, best, crowding_of(judgment.record))
            rows.append((max(scores), found, float(judgment.stated)))
    names = sorted({name for _, found, _ in rows for name in found})
    logits = torch.tensor([score for score, _, _ in rows]).logit(1e-4)
    inputs = torch.tensor([[found.get(name, 0.0) for name in names] for _, found, _ in rows])
    labels = torch.tensor([stated for _, _, stated in rows])
    weights = torch.zeros(len(names), requires_grad=True)
    optimizer = torch.optim.Adam([weights], 0.01)
    for _ in range(3000):
        optimizer.zero_grad()
        torch.autograd.backward(binary_cross_entropy_with_logits(logits + inputs @ weights, labels))
        optimizer.step()
    fitted = {name: round(each, 3) for name, each in zip(names, weights.tolist(), strict=True)}
    stored = FeatureWeights(fitted_on=f"{len(rows)} model-labelled judgments", weights=fitted)
    CALIBRATION.write_bytes(msgspec.json.encode(stored) + b"\n")
